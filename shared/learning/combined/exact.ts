/** The exact solution, with the kernels weighed by how likely they make the training scores. */
import { Matrix as SmallMatrix, solve } from 'ml-matrix';
import {
  addSymmetric,
  dot,
  invert,
  rowProducts,
  symmetricTimes,
  traceOfProduct,
} from '../../math/dense';
import { rowStart } from '../../math/set-kernel';
import { padded, Workspace, type Matrix } from '../../math/workspace';
import { COLUMN_KERNELS, COLUMNS, CURVE_KERNELS, type CurveKernel } from './curves';
import { CHANNELS, type Channel } from './grams';
import { COLUMN_SHARES, KERNELS, type KernelWeights, type Problem, type Solution } from './kernels';

/** Packed cosines among some essays, and the place there of each essay of the problem, ascending. */
export interface Cosines {
  tables: Record<Channel, Float32Array>;
  places: readonly number[];
}

/** Where the search starts, and how far in natural logs each weight is expected to lie from it. */
const PRIOR: Record<keyof KernelWeights, [weight: number, spread: number]> = {
  letters: [0.25, 0.7],
  skeleton: [0.25, 0.7],
  classes: [0.12, 0.7],
  labels: [0.015, 1.5],
  length: [0.05, 1.2],
  measures: [0.14, 0.7],
  bends: [0.08, 0.7],
  noise: [0.3, 0.8],
};
const PARTS = [...KERNELS, 'noise'] as const;

const MAX_STEPS = 2;
/** In natural logs. A smaller step would not change the predictions enough to pay for itself. */
const [SMALLEST_STEP, LARGEST_STEP] = [0.35, 1.5];
/** Keeps the matrix well within what single precision can invert. */
const LEAST_NOISE = 0.02;

function channelKernel(space: Workspace, table: Float32Array, places: readonly number[]): Matrix {
  const kernel = space.matrix(places.length);
  const { values, stride } = kernel;
  const columns = Int32Array.from(places);
  for (let i = 0; i < columns.length; i++) {
    const start = rowStart(columns[i]);
    for (let j = 0; j <= i; j++) values[i * stride + j] = table[start + columns[j]];
  }
  return kernel;
}

function curveKernel(space: Workspace, columns: Problem['columns'], name: CurveKernel): Matrix {
  const own = [...COLUMN_KERNELS.keys()].filter((column) => COLUMN_KERNELS[column] === name);
  const factor = Math.sqrt(COLUMN_SHARES[own[0]]);
  const x = space.matrix(columns.length, own.length);
  columns.forEach((row, i) => {
    for (let at = 0; at < own.length; at++) x.values[i * x.stride + at] = factor * row[own[at]];
  });
  const kernel = space.matrix(columns.length);
  rowProducts(space, x, kernel);
  return kernel;
}

export function solveExactly(
  problem: Omit<Problem, 'sets'>,
  { tables, places }: Cosines,
): Solution {
  const size = problem.targets.length;
  const side = padded(size);
  const space = new Workspace(side * ((KERNELS.length + 2) * side + 2 * COLUMNS));
  const kernels = [
    ...CHANNELS.map((channel) => channelKernel(space, tables[channel], places)),
    ...CURVE_KERNELS.map((name) => curveKernel(space, problem.columns, name)),
  ];
  const [inverse, spare] = [space.matrix(size), space.matrix(size)];
  const [targets, alpha, solved] = [space.floats(size), space.floats(size), space.floats(size)];
  const moved = [...kernels.map(() => space.floats(size)), alpha];
  targets.set(problem.targets);
  const diagonal = (i: number) => i * (inverse.stride + 1);
  const weights = PARTS.map((part) => PRIOR[part][0]);
  const noise = kernels.length;

  function refit(): void {
    for (let i = 0; i < size; i++) {
      inverse.values.fill(1, i * inverse.stride, diagonal(i) + 1);
      inverse.values[diagonal(i)] += weights[noise];
    }
    kernels.forEach((kernel, k) => addSymmetric(space, inverse, kernel, weights[k]));
    invert(space, inverse, spare);
    symmetricTimes(space, inverse, targets, alpha);
  }

  /** A Newton step on the log weights, with average information (Gilmour et al. 1995) as curvature. */
  function nextStep(): number[] {
    kernels.forEach((kernel, k) => symmetricTimes(space, kernel, alpha, moved[k]));
    const traces = kernels.map((kernel) => traceOfProduct(space, inverse, kernel));
    traces.push(places.reduce((total, _, i) => total + inverse.values[diagonal(i)], 0));
    const firmness = PARTS.map((part) => PRIOR[part][1] ** -2);
    const slope = PARTS.map(
      (part, k) =>
        (weights[k] * (dot(space, alpha, moved[k]) - traces[k])) / 2 -
        firmness[k] * Math.log(weights[k] / PRIOR[part][0]),
    );
    const curvature = PARTS.map((_, k) => {
      symmetricTimes(space, inverse, moved[k], solved);
      return moved.map(
        (other, l) =>
          (weights[k] * weights[l] * dot(space, other, solved)) / 2 + (k === l ? firmness[k] : 0),
      );
    });
    return solve(new SmallMatrix(curvature), SmallMatrix.columnVector(slope)).to1DArray();
  }

  refit();
  for (let round = 0; round < MAX_STEPS; round++) {
    const step = nextStep();
    const longest = Math.max(...step.map(Math.abs));
    if (longest < SMALLEST_STEP) break;
    step.forEach((change, k) => {
      weights[k] *= Math.exp(Math.min(Math.max(change, -LARGEST_STEP), LARGEST_STEP));
    });
    weights[noise] = Math.max(weights[noise], LEAST_NOISE);
    refit();
  }

  const coefficients = alpha.slice(0, size);
  return {
    weights: Object.fromEntries(PARTS.map((part, k) => [part, weights[k]])) as KernelWeights,
    alpha: coefficients,
    heldOutErrors: coefficients.map((value, i) => value / inverse.values[diagonal(i)]),
  };
}
