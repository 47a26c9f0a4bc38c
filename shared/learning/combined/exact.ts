import { dot, invertedFactor, times, transposeTimes } from '../../math/dense';
import { padded, Workspace } from '../../math/workspace';
import type { KernelWeights, Problem, Solution } from './kernels';
import { summedCapacity, summedKernel, type Cosines } from './matrices';

/** With A⁻¹ = U Uᵀ, the leave-one-out errors need no refitting: each is its αᵢ over (A⁻¹)ᵢᵢ. */
export function solveExactly(problem: Problem, weights: KernelWeights, cosines: Cosines): Solution {
  const size = problem.targets.length;
  const space = new Workspace(summedCapacity(size) + padded(size) * (padded(size) + 3));
  const matrix = summedKernel(space, problem, weights, cosines);
  for (let i = 0; i < size; i++) matrix.values[i * (matrix.stride + 1)] += weights.noise;
  const upper = space.matrix(size);
  invertedFactor(space, matrix, upper);

  const [targets, halfway, solved] = [space.floats(size), space.floats(size), space.floats(size)];
  targets.set(problem.targets);
  transposeTimes(space, upper, targets, halfway);
  times(space, upper, halfway, solved);
  const alpha = solved.slice(0, size);
  const heldOutErrors = alpha.map((value, i) => {
    const row = upper.values.subarray(i * upper.stride, (i + 1) * upper.stride);
    return value / dot(space, row, row);
  });
  return { weights, alpha, heldOutErrors };
}
