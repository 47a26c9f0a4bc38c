/**
 * The kernel (z · z′)² on the measures' standard scores, by which one measure changes what another
 * is worth. Its primal weights are a symmetric matrix with a row for each measure.
 */
import { dot, times } from '../../math/dense';
import { addressOf, padded, type Matrix, type Workspace } from '../../math/workspace';
import { MEASURES } from './measures';

const SIDE = MEASURES.length;
const PAIR_STRIDE = padded(SIDE);
/** Gives a usual essay a kernel value near 1 with itself. */
export const PAIR_SCALE = 1 / SIDE ** 2;

/** Room for `Pairs` in a workspace. */
export const pairsCapacity = (essays: number): number =>
  (padded(essays) + 2 * PAIR_STRIDE + 8) * PAIR_STRIDE;

export class Pairs {
  readonly scores: Matrix;
  readonly weights: Matrix;
  private readonly rows: Float32Array[];
  private readonly product: Float32Array;

  constructor(
    private readonly space: Workspace,
    scores: readonly Float32Array[],
  ) {
    this.scores = space.matrix(scores.length, SIDE);
    this.weights = space.matrix(SIDE);
    this.product = space.floats(SIDE);
    this.rows = scores.map((row, i) => {
      const own = this.scores.values.subarray(i * PAIR_STRIDE, (i + 1) * PAIR_STRIDE);
      own.set(row);
      return own;
    });
  }

  /** Sets the weights that these dual coefficients stand for. */
  weigh(alpha: Float32Array, factor: number): void {
    this.weights.values.fill(0);
    this.rows.forEach((z, i) => {
      const own = factor * PAIR_SCALE * alpha[i];
      for (let at = 0; own && at < SIDE; at++)
        this.space.loops.addScaled(
          addressOf(this.weights, at),
          z.byteOffset,
          own * z[at],
          z.byteLength,
        );
    });
  }

  /** What the weights make of an essay. */
  valueOf(essay: number): number {
    times(this.space, this.weights, this.rows[essay], this.product);
    return dot(this.space, this.rows[essay], this.product);
  }
}

/** Each measure's half of every product that it is in. */
export const pairEffects = (weights: Float32Array, scores: Float32Array): Float32Array =>
  scores.map((own, row) => {
    let total = 0;
    for (let at = 0; at < SIDE; at++) total += weights[row * PAIR_STRIDE + at] * scores[at];
    return own * total;
  });
