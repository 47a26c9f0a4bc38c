/** Needleman–Wunsch alignment with 1 for a match and −1 for a mismatch or a gap. */

/** Two sequences side by side, as places in each. A gap is null. */
export type AlignedPair = [first: number | null, second: number | null];

/** The best score, and one alignment that reaches it. */
export function align(a: string, b: string): { score: number; pairs: AlignedPair[] } {
  const width = b.length + 1;
  const best = new Int32Array((a.length + 1) * width);
  const at = (i: number, j: number) => best[i * width + j];
  const paired = (i: number, j: number) => at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 1 : -1);
  for (let i = 0; i <= a.length; i++)
    for (let j = 0; j <= b.length; j++)
      best[i * width + j] =
        i && j ? Math.max(paired(i, j), at(i - 1, j) - 1, at(i, j - 1) - 1) : -i - j;

  const pairs: AlignedPair[] = [];
  for (let i = a.length, j = b.length; i || j;) {
    if (i && j && at(i, j) === paired(i, j)) pairs.push([--i, --j]);
    else if (i && at(i, j) === at(i - 1, j) - 1) pairs.push([--i, null]);
    else pairs.push([null, --j]);
  }
  return { score: at(a.length, b.length), pairs: pairs.reverse() };
}

const BLOCK = 30;

/**
 * Aligns one sequence with many at once. They are held as a prefix tree, so a shared beginning is
 * aligned once, and each node of the tree is a whole row of the table in a few bit operations.
 *
 * Adding both lengths to a score leaves 3 for a match, 1 for a mismatch and 0 for a gap. Then
 * neighbouring cells differ by 0 to 3, which three bit masks hold: "at least 1, 2 and 3".
 */
export class Aligner {
  private readonly symbols = new Map<string, number>();
  /** The tree in depth-first order. Node 0 is the empty sequence. */
  private readonly nodeSymbol: Int32Array;
  private readonly nodeDepth: Int32Array;
  private readonly ends: Int32Array;
  /** For each node, how much its row rises over its parent's at the end of the last block. */
  private readonly rises: Uint8Array;
  private readonly totals: Int32Array;
  /** The three masks and the total of each node on the current path. */
  private readonly path: Int32Array;

  constructor(readonly sequences: readonly string[]) {
    const symbol = [0];
    const depth = [0];
    this.ends = new Int32Array(sequences.length);
    let previous = '';
    let longest = 0;
    for (const index of [...sequences.keys()].sort((a, b) =>
      sequences[a] < sequences[b] ? -1 : 1,
    )) {
      const sequence = sequences[index];
      let shared = 0;
      while (shared < previous.length && previous[shared] === sequence[shared]) shared++;
      for (let at = shared; at < sequence.length; at++) {
        if (!this.symbols.has(sequence[at])) this.symbols.set(sequence[at], this.symbols.size);
        symbol.push(this.symbols.get(sequence[at])!);
        depth.push(at + 1);
      }
      this.ends[index] = symbol.length - 1;
      previous = sequence;
      longest = Math.max(longest, sequence.length);
    }
    this.nodeSymbol = Int32Array.from(symbol);
    this.nodeDepth = Int32Array.from(depth);
    this.rises = new Uint8Array(symbol.length);
    this.totals = new Int32Array(symbol.length);
    this.path = new Int32Array(4 * (longest + 1));
  }

  /** The score of `query` with each sequence. */
  scores(query: string, into: Int32Array = new Int32Array(this.ends.length)): Int32Array {
    const { ends, totals, nodeDepth } = this;
    this.rises.fill(0);
    if (!query) totals.fill(0);
    for (let start = 0; start < query.length; start += BLOCK)
      this.sweep(query.slice(start, start + BLOCK));
    for (let index = 0; index < ends.length; index++)
      into[index] = totals[ends[index]] - nodeDepth[ends[index]] - query.length;
    return into;
  }

  private sweep(block: string): void {
    const { nodeSymbol, nodeDepth, rises, totals, path } = this;
    const matches = new Int32Array(this.symbols.size);
    for (let at = 0; at < block.length; at++) {
      const symbol = this.symbols.get(block[at]);
      if (symbol !== undefined) matches[symbol] |= 1 << at;
    }
    const end = block.length;
    for (let node = 1; node < nodeSymbol.length; node++) {
      const here = nodeDepth[node] << 2;
      const match = matches[nodeSymbol[node]];
      const entering = rises[node];
      // `along`: the parent row's steps. `rise`: this row over it, one cell to the left.
      const along1 = path[here - 4];
      const along2 = path[here - 3];
      const along3 = path[here - 2];
      const level = ~along1;
      // A rise runs on for as long as the parent row is level, as a carry does in an addition.
      const starts3 = level & match;
      const rise3 = (level + starts3 + ((entering + 1) >> 2)) ^ level ^ starts3;
      const offer3 = match | rise3;
      const starts2 = ~along2 & offer3;
      const passes2 = level | starts2;
      const rise2 = (passes2 + starts2 + (entering >> 1)) ^ passes2 ^ starts2;
      const offer2 = match | rise2;
      const rise1 =
        ((level | (~along2 & offer2) | (~along3 & offer3)) << 1) | ((entering + 3) >> 2);
      const gain2 = offer2 | along2;
      const gain3 = offer3 | along3;
      path[here] = ~rise1 | (gain2 & ~rise2) | (gain3 & ~rise3);
      path[here + 1] = (gain2 & ~rise1) | (gain3 & ~rise2);
      path[here + 2] = gain3 & ~rise1;
      const leaving = ((rise1 >> end) & 1) + ((rise2 >> end) & 1) + ((rise3 >> end) & 1);
      rises[node] = leaving;
      totals[node] = path[here + 3] = path[here - 1] + leaving;
    }
  }
}
