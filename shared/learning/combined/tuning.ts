/** Weighs the kernels by how likely they make the training scores. */
import { clamp } from 'es-toolkit';
import { Matrix as SmallMatrix, solve } from 'ml-matrix';
import { addSymmetric, dot, invert, symmetricTimes, traceOfProduct } from '../../math/dense';
import { padded, Workspace } from '../../math/workspace';
import { KERNELS, PRIOR, ridgeFor, type KernelWeights, type Problem } from './kernels';
import { kernelMatrices, kernelsCapacity, type Cosines } from './matrices';

const PARTS = [...KERNELS, 'noise'] as const;

/** In natural logs. After a step shorter than `FAR`, another would hardly change a prediction. */
const [FAR, LARGEST_STEP] = [1, 1.5];
/** A weight that has fallen this low may fall further without effect. */
const NEGLIGIBLE = 0.005;
const MAX_ROUNDS = 3;
/** Keeps the matrix well within what single precision can invert. */
const LEAST_NOISE = 0.02;

/** `problem` may be a sample of the training essays, whose number is `essays`. */
export function tunedWeights(
  problem: Omit<Problem, 'sets'>,
  cosines: Cosines,
  essays: number,
): KernelWeights {
  const size = problem.targets.length;
  const side = padded(size);
  const space = new Workspace(kernelsCapacity(size) + side * (2 * side + 2 * PARTS.length));
  const kernels = kernelMatrices(space, problem, cosines);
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
    traces.push(problem.targets.reduce((total, _, i) => total + inverse.values[diagonal(i)], 0));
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
    return step.some((change, k) => Math.abs(change) > FAR && weights[k] > NEGLIGIBLE);
  }

  let round = 0;
  do refit();
  while (improve() && ++round < MAX_ROUNDS);
  const errors = alpha.slice(0, size).map((value, i) => value / inverse.values[diagonal(i)]);
  weights[noise] = Math.max(weights[noise], ridgeFor(errors, essays));
  return Object.fromEntries(PARTS.map((part, k) => [part, weights[k]])) as KernelWeights;
}
