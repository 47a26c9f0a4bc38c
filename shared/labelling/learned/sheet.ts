import { extend } from '../../math/hash';

const shapeHash = (kind: number, a: number, b: number, c: number) =>
  (extend(extend(extend(extend(77, kind), a), b), c) >> 2) & ~1;

/** An essay's features, unit by unit, each of a numbered kind. A feature is a hash, so a labeller holds no text. */
export class Sheet {
  readonly starts = [0];
  readonly hashes: number[] = [];
  readonly values: number[] = [];
  /** For each feature, what to tell people if it decides the label. */
  readonly clues: number[] = [];
  readonly steps: number[] = [];

  constructor(private readonly shapeValue: number) {}

  /** A feature of the essay's shape, which is worth learning from a single essay. */
  shape(clue: number, kind: number, a = 0, b = 0, c = 0): void {
    this.add(clue, shapeHash(kind, a, b, c), this.shapeValue);
  }

  /** A feature of its shape that has a size. */
  measure(clue: number, kind: number, a: number, b: number, size: number): void {
    this.add(clue, shapeHash(kind, a, b, 0), 0.5 * size);
  }

  /** A feature of its wording, which is kept only if several essays have it. */
  wording(clue: number, kind: number, hash: number, value: number): void {
    this.add(clue, (extend(extend(77, kind), hash) >> 2) | 1, value);
  }

  endUnit(firstTable: number, secondTable: number): void {
    this.starts.push(this.hashes.length);
    this.steps.push(firstTable, secondTable);
  }

  private add(clue: number, hash: number, value: number): void {
    this.hashes.push(hash);
    this.values.push(value);
    this.clues.push(clue);
  }
}

export const isWording = (hash: number): boolean => (hash & 1) === 1;
