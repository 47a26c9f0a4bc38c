import { COLUMN_KERNELS, CURVE_KERNELS } from './curves';
import { CHANNELS, type Channel } from './grams';

export const KERNELS = [...CHANNELS, ...CURVE_KERNELS, 'pairs'] as const;
type KernelName = (typeof KERNELS)[number];

/** Variances, where the scores' own is 1. `noise` is the ridge. */
export type KernelWeights = Record<KernelName | 'noise', number>;

/** Where the search starts, and how far in natural logs each weight is expected to lie from it. */
export const PRIOR: Record<keyof KernelWeights, [weight: number, spread: number]> = {
  letters: [0.2, 0.7],
  skeleton: [0.25, 0.7],
  classes: [0.12, 0.7],
  // The rules' labels are worth next to nothing, and people's can be worth more than all the rest.
  labels: [0.01, 3],
  length: [0.03, 1.2],
  measures: [0.07, 0.7],
  bends: [0.04, 0.7],
  pairs: [0.04, 0.7],
  noise: [0.2, 0.8],
};

/** Ridge regression on the weighted sum of the kernels and a constant kernel of 1. */
export interface Problem {
  /** By essay. */
  sets: Record<Channel, readonly Uint32Array[]>;
  /** By essay, each column with a mean of zero. */
  columns: readonly Float32Array[];
  /** By essay, the measures' standard scores. */
  scores: readonly Float32Array[];
  targets: readonly number[];
}

/**
 * Likelihood takes most of the noise for the signal of rare n-grams, and the more essays there are,
 * the more such n-grams get fitted. So the ridge is set from the held-out error, and grows.
 */
export function ridgeFor(heldOutErrors: Float32Array, essays: number): number {
  const squares = heldOutErrors.reduce((total, error) => total + error * error, 0);
  return (squares / heldOutErrors.length) * Math.sqrt(essays / 1200);
}

export interface Solution {
  weights: KernelWeights;
  /** The dual coefficients, by essay. */
  alpha: Float32Array;
  /** Each target less what a fit without that essay makes of it. */
  heldOutErrors: Float32Array;
}

/** A kernel's weight is shared among its columns. */
const COLUMN_SHARES = COLUMN_KERNELS.map(
  (kernel) => 1 / COLUMN_KERNELS.filter((other) => other === kernel).length,
);

export const columnVariances = (weights: Partial<KernelWeights>): number[] =>
  COLUMN_KERNELS.map((kernel, column) => (weights[kernel] ?? 0) * COLUMN_SHARES[column]);
