import { KernelColumns } from './kernelColumns';
import type { Rows } from './standardise';
import { solveSvr, type SvrOptions } from './svr';

/** Support vector regression with the kernel exp(−gamma × squared distance). */
export interface RadialSvr {
  gamma: number;
  bias: number;
  weights: Float64Array;
  /** The support vectors, end to end. */
  vectors: Float64Array;
}

function packed(rows: Rows, width: number): Float64Array {
  const values = new Float64Array(rows.length * width);
  rows.forEach((row, i) => values.set(row, i * width));
  return values;
}

function similarities(
  row: Float64Array,
  vectors: Float64Array,
  gamma: number,
  into: Float32Array | Float64Array,
): void {
  for (let i = 0, at = 0; i < into.length; i++) {
    let distance = 0;
    for (let j = 0; j < row.length; j++, at++) {
      const gap = row[j] - vectors[at];
      distance += gap * gap;
    }
    into[i] = Math.exp(-gamma * distance);
  }
}

export function fitRadialSvr(
  rows: Rows,
  targets: readonly number[],
  gamma: number,
  options: SvrOptions,
): RadialSvr {
  const width = rows[0].length;
  const all = packed(rows, width);
  const kernel = new KernelColumns({
    size: rows.length,
    diagonal: () => 1,
    column: (item, into) =>
      similarities(all.subarray(item * width, (item + 1) * width), all, gamma, into),
  });
  const { weights, bias } = solveSvr(kernel, targets, options);
  const supports = rows.filter((_, i) => weights[i] !== 0);
  return { gamma, bias, weights: weights.filter(Boolean), vectors: packed(supports, width) };
}

export function applyRadialSvr(model: RadialSvr, row: ArrayLike<number>): number {
  const { gamma, bias, weights, vectors } = model;
  const near = new Float64Array(weights.length);
  similarities(Float64Array.from(row), vectors, gamma, near);
  return near.reduce((total, similarity, i) => total + similarity * weights[i], bias);
}
