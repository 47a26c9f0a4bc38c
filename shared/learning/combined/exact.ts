/** The exact solution, with the kernels weighed by how likely they make the training scores. */
import { clamp } from 'es-toolkit';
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
import { PAIR_SCALE, Pairs, pairsCapacity } from './pairs';
import {
  COLUMN_SHARES,
  KERNELS,
  ridgeFor,
  type KernelWeights,
  type Problem,
  type Solution,
} from './kernels';

/** Packed cosines among some essays, and the place there of each essay of the problem, ascending. */
export interface Cosines {
  tables: Record<Channel, Float32Array>;
  places: readonly number[];
}

/** Where the search starts, and how far in natural logs each weight is expected to lie from it. */
const PRIOR: Record<keyof KernelWeights, [weight: number, spread: number]> = {
  letters: [0.2, 0.7],
  skeleton: [0.25, 0.7],
  classes: [0.12, 0.7],
  labels: [0.01, 1.5],
  length: [0.03, 1.2],
  measures: [0.07, 0.7],
  bends: [0.04, 0.7],
  pairs: [0.04, 0.7],
  noise: [0.2, 0.8],
};
const PARTS = [...KERNELS, 'noise'] as const;

/** In natural logs. After a step shorter than `FAR`, another would hardly change a prediction. */
const [FAR, LARGEST_STEP] = [1, 1.5];
const MAX_ROUNDS = 3;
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

function pairKernel(space: Workspace, scores: Problem['scores']): Matrix {
  const kernel = space.matrix(scores.length);
  rowProducts(space, new Pairs(space, scores).scores, kernel);
  const { values, stride } = kernel;
  for (let i = 0; i < scores.length; i++)
    for (let at = i * stride; at <= i * stride + i; at++) values[at] *= PAIR_SCALE * values[at];
  return kernel;
}

export function solveExactly(
  problem: Omit<Problem, 'sets'>,
  { tables, places }: Cosines,
): Solution {
  const size = problem.targets.length;
  const side = padded(size);
  const space = new Workspace(
    side * ((KERNELS.length + 2) * side + 2 * COLUMNS) + pairsCapacity(size),
  );
  const kernels = [
    ...CHANNELS.map((channel) => channelKernel(space, tables[channel], places)),
    ...CURVE_KERNELS.map((name) => curveKernel(space, problem.columns, name)),
    pairKernel(space, problem.scores),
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

  /** Returns whether the weights moved far. */
  function improve(): boolean {
    const step = nextStep().map((change) => clamp(change, -LARGEST_STEP, LARGEST_STEP));
    step.forEach((change, k) => (weights[k] *= Math.exp(change)));
    weights[noise] = Math.max(weights[noise], LEAST_NOISE);
    return step.some((change) => Math.abs(change) > FAR);
  }
  const heldOutErrors = () =>
    alpha.slice(0, size).map((value, i) => value / inverse.values[diagonal(i)]);

  let round = 0;
  do refit();
  while (improve() && ++round < MAX_ROUNDS);
  weights[noise] = Math.max(weights[noise], ridgeFor(heldOutErrors(), size));
  refit();

  return {
    weights: Object.fromEntries(PARTS.map((part, k) => [part, weights[k]])) as KernelWeights,
    alpha: alpha.slice(0, size),
    heldOutErrors: heldOutErrors(),
  };
}
