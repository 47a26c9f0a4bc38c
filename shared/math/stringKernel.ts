const DECAY = 0.5;

/**
 * The string kernel of Lodhi et al. (2002) with K = 3 and λ = 0.5 is the dot product of these
 * weights: for each subsequence of three symbols, the sum of λ^(length spanned) over its places.
 */
export function tripleWeights(sequence: string): Map<string, number> {
  // Beginnings of one and two symbols, weighted by their span up to the current place.
  const singles = new Map<string, number>();
  const doubles = new Map<string, number>();
  const triples = new Map<string, number>();
  const add = (to: Map<string, number>, key: string, weight: number) =>
    to.set(key, (to.get(key) ?? 0) + weight);
  for (let at = 0; at < sequence.length; at++) {
    const symbol = sequence[at];
    for (const open of [singles, doubles])
      for (const [key, weight] of open) open.set(key, weight * DECAY);
    for (const [key, weight] of doubles) add(triples, key + symbol, weight);
    for (const [key, weight] of singles) add(doubles, key + symbol, weight);
    add(singles, symbol, DECAY);
  }
  return triples;
}

/** The string kernel between listed sequences, scaled so that each has 1 with itself. */
export class StringKernel {
  private readonly vectors: Map<string, number>[];
  private readonly holders = new Map<string, { indices: number[]; weights: number[] }>();

  constructor(sequences: readonly string[]) {
    this.vectors = sequences.map(tripleWeights);
    this.vectors.forEach((vector, index) => {
      const norm = Math.hypot(...vector.values());
      for (const [triple, weight] of vector) {
        vector.set(triple, weight / norm);
        if (!this.holders.has(triple)) this.holders.set(triple, { indices: [], weights: [] });
        this.holders.get(triple)!.indices.push(index);
        this.holders.get(triple)!.weights.push(weight / norm);
      }
    });
  }

  /** A sequence of fewer than three symbols has 0 with every sequence, itself included. */
  row(index: number): Float32Array {
    const row = new Float32Array(this.vectors.length);
    for (const [triple, weight] of this.vectors[index]) {
      const { indices, weights } = this.holders.get(triple)!;
      for (let at = 0; at < indices.length; at++) row[indices[at]] += weight * weights[at];
    }
    return row;
  }
}
