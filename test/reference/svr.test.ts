import { KernelColumns } from '#shared/math/kernelColumns';
import { seededRandom } from '#shared/math/random';
import { solveSvr } from '#shared/math/svr';
import { sum } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { predictions, testX, trainX, trainY } from './learners.json';

const pairwiseKernel = (size: number, value: (a: number, b: number) => number) => ({
  size,
  diagonal: (item) => value(item, item),
  column(item, into) {
    for (let other = 0; other < size; other++) into[other] = value(item, other);
  },
});

const linear = (a, b) => sum(a.map((value, i) => value * b[i]));
const rbf = (a, b) => Math.exp(-0.2 * sum(a.map((value, i) => (value - b[i]) ** 2)));
const columns = (kernel, bytes?) =>
  new KernelColumns(
    pairwiseKernel(trainX.length, (a, b) => kernel(trainX[a], trainX[b])),
    bytes,
  );

describe('support vector regression', () => {
  test.each([
    ['epsilonSvr linear C=1 epsilon=0.1', linear, { cost: 1, epsilon: 0.1 }],
    ['epsilonSvr rbf gamma=0.2 C=4 epsilon=0.1', rbf, { cost: 4, epsilon: 0.1 }],
    ['nuSvr rbf gamma=0.2 C=1 nu=0.5', rbf, { cost: 1, nu: 0.5 }],
  ])('predicts as LIBSVM does: %s', (name, kernel, options) => {
    const { weights, bias } = solveSvr(columns(kernel), trainY, { ...options, tolerance: 1e-8 });
    testX.forEach((x, i) => {
      const predicted = bias + sum(trainX.map((row, j) => weights[j] * kernel(row, x)));
      expect(predicted).toBeCloseTo(predictions[name][i], 4);
    });
  });

  test('finds the same solution when only two columns fit in the cache', () => {
    const options = { cost: 4, epsilon: 0.1 };
    expect(solveSvr(columns(rbf, 1), trainY, options)).toEqual(
      solveSvr(columns(rbf), trainY, options),
    );
  });

  test.each([{ epsilon: 0.1 }, { nu: 0.5 }])('ends on an indefinite kernel with %o', (tube) => {
    const random = seededRandom(1);
    const noise = trainY.map(() => trainY.map(() => random()));
    const kernel = pairwiseKernel(trainY.length, (a, b) => noise[a][b] + noise[b][a]);
    const { weights, bias } = solveSvr(new KernelColumns(kernel), trainY, { cost: 2, ...tube });
    expect(Number.isFinite(bias)).toBe(true);
    expect(sum([...weights])).toBeCloseTo(0, 8);
    expect(Math.max(...weights.map(Math.abs))).toBe(2);
  });

  test.each([{ epsilon: 0.1 }, { nu: 0.5 }])('predicts a constant target with %o', (tube) => {
    const constant = trainY.map(() => 3);
    expect(solveSvr(columns(rbf), constant, { cost: 1, ...tube }).bias).toBeCloseTo(3, 8);
  });
});
