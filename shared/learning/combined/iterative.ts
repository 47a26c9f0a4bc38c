/**
 * Conjugate gradients for corpora too large for a matrix of all pairs: time and memory grow with
 * the number of essays. The four SIMD lanes solve four problems in one pass over the n-grams: the
 * whole corpus, and the corpus without each of its thirds, which gives the held-out errors.
 */
import { CholeskyDecomposition, Matrix as SmallMatrix } from 'ml-matrix';
import { addScaled, dot, rowProducts, times, transposeTimes } from '../../math/dense';
import { memberWeight } from '../../math/setKernel';
import { padded, Workspace, type Matrix } from '../../math/workspace';
import { COLUMNS } from './curves';
import { BUCKETS, CHANNELS } from './grams';
import { columnVariances, type KernelWeights, type Problem, type Solution } from './kernels';
import { Pairs, pairsCapacity } from './pairs';

const LANES = [0, 1, 2, 3];
const MOST_BUCKETS = Math.max(...Object.values(BUCKETS));
const WIDTH = COLUMNS + 1;
/** Of the residual's length. What is left then moves a score by about a thousandth of a point. */
const TOLERANCE = 0.004;
const MAX_ROUNDS = 100;

const laneWithout = (essay: number) => 1 + (essay % 3);

/** The columns and a constant, scaled so that their kernel is the plain product. */
function design(space: Workspace, { columns }: Problem, weights: KernelWeights): Matrix {
  const scales = columnVariances(weights).map(Math.sqrt);
  const x = space.matrix(columns.length, WIDTH);
  columns.forEach((row, i) => {
    for (let at = 0; at < COLUMNS; at++) x.values[i * x.stride + at] = scales[at] * row[at];
    x.values[i * x.stride + COLUMNS] = 1;
  });
  return x;
}

/** For each lane, XᵀX over its essays plus `ridge`, factored. */
function factors(space: Workspace, x: Matrix, ridge: number): CholeskyDecomposition[] {
  const third = space.matrix(WIDTH, Math.ceil(x.rows / 3));
  const product = space.matrix(WIDTH);
  const sums = LANES.map(() => SmallMatrix.eye(WIDTH, WIDTH, ridge));
  for (let first = 0; first < 3; first++) {
    third.values.fill(0);
    for (let i = first, to = 0; i < x.rows; i += 3, to++)
      for (let at = 0; at < WIDTH; at++)
        third.values[at * third.stride + to] = x.values[i * x.stride + at];
    rowProducts(space, third, product);
    const whole = SmallMatrix.zeros(WIDTH, WIDTH);
    for (let i = 0; i < WIDTH; i++)
      for (let j = 0; j <= i; j++) {
        const value = product.values[i * product.stride + j];
        whole.set(i, j, value).set(j, i, value);
      }
    for (const lane of LANES) if (lane !== laneWithout(first)) sums[lane].add(whole);
  }
  return sums.map((sum) => new CholeskyDecomposition(sum));
}

export function solveIteratively(
  problem: Problem,
  weights: KernelWeights,
  progress: (share: number) => void,
): Solution {
  const size = problem.targets.length;
  const space = new Workspace(
    5 * MOST_BUCKETS + (padded(size) + 2 * WIDTH) * (2 * WIDTH + 32) + pairsCapacity(size),
  );
  const { loops, scratch } = space;
  const x = design(space, problem, weights);
  const pairs = new Pairs(space, problem.scores);
  const table = space.floats(4 * MOST_BUCKETS);
  const members = space.integers(MOST_BUCKETS);
  const reduced = space.floats(WIDTH);
  const vectors = () => LANES.map(() => space.floats(size));
  const [alpha, residual, eased, direction, product] = Array.from({ length: 5 }, vectors);

  function multiply(from: Float32Array[]): void {
    for (const lane of LANES) {
      transposeTimes(space, x, from[lane], reduced);
      times(space, x, reduced, product[lane]);
      addScaled(space, product[lane], from[lane], weights.noise);
      pairs.weigh(from[lane], weights.pairs);
      for (let i = 0; i < size; i++) product[lane][i] += pairs.valueOf(i);
    }
    for (const channel of CHANNELS) {
      table.fill(0, 0, 4 * BUCKETS[channel]);
      problem.sets[channel].forEach((set, i) => {
        members.set(set);
        for (const lane of LANES) scratch[lane] = from[lane][i] * memberWeight(set);
        loops.scatter(table.byteOffset, members.byteOffset, set.byteLength, scratch.byteOffset);
      });
      problem.sets[channel].forEach((set, i) => {
        members.set(set);
        loops.gather(table.byteOffset, members.byteOffset, set.byteLength, scratch.byteOffset);
        for (const lane of LANES)
          product[lane][i] += weights[channel] * memberWeight(set) * scratch[lane];
      });
    }
  }

  function leaveOut(vector: Float32Array, lane: number): void {
    if (lane) for (let i = lane - 1; i < size; i += 3) vector[i] = 0;
  }

  // The columns hold the largest eigenvalues. Woodbury's identity takes them out of the way.
  const ridge = CHANNELS.reduce((total, channel) => total + weights[channel], weights.noise);
  const factored = factors(space, x, ridge);
  function precondition(lane: number): number {
    transposeTimes(space, x, residual[lane], reduced);
    const right = SmallMatrix.columnVector(Array.from(reduced.subarray(0, WIDTH)));
    reduced.set(factored[lane].solve(right).neg().to1DArray());
    times(space, x, reduced, eased[lane]);
    addScaled(space, eased[lane], residual[lane], 1);
    leaveOut(eased[lane], lane);
    return dot(space, residual[lane], eased[lane]);
  }

  const left = LANES.map((lane) => {
    residual[lane].set(problem.targets);
    leaveOut(residual[lane], lane);
    const length = precondition(lane);
    direction[lane].set(eased[lane]);
    return length;
  });
  const enough = left[0] * TOLERANCE ** 2;
  for (let round = 0; round < MAX_ROUNDS && left[0] > enough; round++) {
    progress(Math.max(0, 1 - Math.log(left[0] / enough) / Math.log(TOLERANCE ** -2)));
    multiply(direction);
    for (const lane of LANES) {
      if (left[lane] <= enough / 100) continue;
      leaveOut(product[lane], lane);
      const step = left[lane] / dot(space, direction[lane], product[lane]);
      addScaled(space, alpha[lane], direction[lane], step);
      addScaled(space, residual[lane], product[lane], -step);
      const next = precondition(lane);
      addScaled(space, eased[lane], direction[lane], next / left[lane]);
      direction[lane].set(eased[lane]);
      left[lane] = next;
    }
  }

  multiply(alpha);
  const heldOutErrors = Float32Array.from(
    problem.targets,
    (target, i) => target - product[laneWithout(i)][i],
  );
  return { weights, alpha: alpha[0].slice(0, size), heldOutErrors };
}
