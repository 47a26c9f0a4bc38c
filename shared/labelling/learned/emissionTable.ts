/** A chain's weights for each feature, kept where the SIMD loops can reach them. */
import { oncePer } from '../../domain/oncePer';
import { padded, Workspace, type Matrix } from '../../math/workspace';

/** The features of unit `u` are those from `starts[u]` up to `starts[u + 1]`. */
export interface Features {
  starts: Int32Array;
  /** Rows of the weights. */
  features: Int32Array;
  values: Float32Array;
}

/** How many of a unit's features the loops take at a time. */
const BATCH = 1024;

export class EmissionTable {
  private readonly loops: Workspace['loops'];
  private readonly weights: Matrix;
  /** One row, for a unit's scores or slopes. */
  private readonly unit: Matrix;
  /** For each row, the squares of all its slopes so far. */
  private readonly squares: Matrix;
  private readonly rows: Uint32Array;
  private readonly factors: Float32Array;
  /** Their byte addresses, which are slow to ask of the arrays. */
  private readonly lists: [rows: number, factors: number];

  constructor(
    rows: number,
    readonly size: number,
  ) {
    const workspace = new Workspace((padded(rows) + 4) * (padded(size) + 4) + 2 * BATCH);
    this.loops = workspace.loops;
    this.weights = workspace.matrix(rows, size);
    this.unit = workspace.matrix(1, size);
    this.squares = workspace.matrix(1, rows);
    this.rows = workspace.integers(BATCH);
    this.factors = workspace.floats(BATCH);
    this.lists = [this.rows.byteOffset, this.factors.byteOffset];
  }

  /** From `size` numbers for each feature, as a labeller stores them. */
  static from(stored: Float32Array, size: number): EmissionTable {
    const table = new EmissionTable(stored.length / size, size);
    const { rows, stride, values } = table.weights;
    for (let row = 0; row < rows; row++)
      values.set(stored.subarray(row * size, (row + 1) * size), row * stride);
    return table;
  }

  toStore(): Float32Array {
    const { rows, stride, values } = this.weights;
    const stored = new Float32Array(rows * this.size);
    for (let row = 0; row < rows; row++)
      stored.set(values.subarray(row * stride, row * stride + this.size), row * this.size);
    return stored;
  }

  /** What a unit's features add up to for each label. The next call overwrites it. */
  scoresOf(all: Features, unit: number): Float32Array {
    const { address, stride } = this.weights;
    const [rows, factors] = this.lists;
    this.unit.values.fill(0);
    this.inBatches(all, unit, (length) =>
      this.loops.addRows(address, 4 * stride, rows, factors, length, this.unit.address),
    );
    return this.unit.values.subarray(0, this.size);
  }

  /** A step of AdaGrad for a unit's features, with one step size for all the labels of each. */
  learn(all: Features, unit: number, slopes: Float64Array, rate: number): void {
    const { address, stride } = this.weights;
    const [rows, factors] = this.lists;
    const [along, squares] = [this.unit.address, this.squares.address];
    this.unit.values.set(slopes);
    this.inBatches(all, unit, (length) =>
      this.loops.adaGrad(address, 4 * stride, rows, factors, length, along, squares, rate),
    );
  }

  private inBatches(
    { starts, features, values }: Features,
    unit: number,
    run: (bytes: number) => void,
  ): void {
    for (let from = starts[unit]; from < starts[unit + 1]; from += BATCH) {
      const to = Math.min(from + BATCH, starts[unit + 1]);
      this.rows.set(features.subarray(from, to));
      this.factors.set(values.subarray(from, to));
      run(4 * (to - from));
    }
  }
}

export const tableOf = oncePer(EmissionTable.from);
