import { selectForward } from '#shared/math/forwardSelection';
import { applyLinear, classify, fitDiscriminant, fitLeastSquares } from '#shared/math/linearModels';
import { applyRadialSvr, fitRadialSvr } from '#shared/math/radialSvr';
import { seededRandom } from '#shared/math/random';
import { applyTree, fitPrunedTree, growTree, pruneTree } from '#shared/math/regressionTree';
import { mean, meanBy, minBy, range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import reference from './learners.json';

const { trainX, trainY, testX, predictions } = reference;
const close = (values: number[], digits = 6) => values.map((v) => expect.closeTo(v, digits));

/** A constant, a copy, a sum of two others, and units that differ by a factor of 10¹². */
const awkward = (x: number[]) => [0.1, x[0] * 1e6, x[1] * 1e-6, ...x.slice(2), x[2], x[3] + x[4]];

describe.each([
  ['plain features', (x: number[]) => x],
  ['constant, collinear and badly scaled features', awkward],
])('scikit-learn on %s', (_, shape) => {
  const [train, others] = [trainX.map(shape), testX.map(shape)];

  test('LinearRegression', () => {
    const model = fitLeastSquares(train, trainY);
    expect(others.map((x) => applyLinear(model, x))).toEqual(close(predictions.leastSquares));
  });

  test('LinearDiscriminantAnalysis', () => {
    const model = fitDiscriminant(train, trainY);
    expect(others.map((x) => classify(model, x))).toEqual(predictions.linearDiscriminant);
  });

  test('DecisionTreeRegressor', () => {
    const tree = growTree(
      train.map((x) => x.slice(0, 7)),
      trainY,
      2,
    );
    expect(others.map((x) => applyTree(tree, x))).toEqual(
      close(predictions['regressionTree maxDepth=2']),
    );
  });
});

test('scikit-learn: NuSVR', () => {
  const model = fitRadialSvr(trainX, trainY, 0.2, { cost: 1, nu: 0.5, tolerance: 1e-8 });
  expect(testX.map((x) => applyRadialSvr(model, x))).toEqual(
    close(predictions['nuSvr rbf gamma=0.2 C=1 nu=0.5'], 4),
  );
});

test.each([
  [0.005, 14, 0.054895833],
  [0.01, 7, 0.108603701],
  [0.02, 5, 0.141508353],
])('scikit-learn: ccp_alpha=%f leaves %i leaves', (price, leaves, error) => {
  const tree = pruneTree(growTree(trainX, trainY), price);
  expect(tree.filter((node) => !node.split)).toHaveLength(leaves);
  expect(mean(trainX.map((x, i) => (applyTree(tree, x) - trainY[i]) ** 2))).toBeCloseTo(error, 8);
});

const random = seededRandom(1);
const noise = range(300).map(() => range(12).map(() => random() - 0.5));

test('pruning keeps a real step and drops the noise around it', () => {
  const targets = noise.map((x) => (x[3] > 0 ? 4 : 2) + random());
  const tree = fitPrunedTree(noise, targets, seededRandom(2));
  expect(tree.map((node) => node.split?.feature)).toEqual([3, undefined, undefined]);
});

test('least squares fits exactly where features outnumber items', () => {
  const model = fitLeastSquares(noise.slice(0, 4), [1, 4, 2, 3]);
  expect(noise.slice(0, 4).map((x) => applyLinear(model, x))).toEqual(close([1, 4, 2, 3]));
});

describe('forward selection', () => {
  const targets = noise.map((x) => 3 * x[7] - 2 * x[2] + x[5] + random() / 2);

  test('chooses as refitting without each item in turn would', () => {
    const rows = noise.slice(0, 40);
    const error = (columns: number[]) =>
      meanBy(range(rows.length), (out) => {
        const points = rows.map((x) => columns.map((j) => x[j]));
        const without = <T>(list: T[]) => list.filter((_, i) => i !== out);
        const model = fitLeastSquares(without(points), without(targets.slice(0, 40)));
        return (applyLinear(model, points[out]) - targets[out]) ** 2;
      });
    const chosen = selectForward(rows, targets.slice(0, 40));
    expect(chosen.length).toBeGreaterThanOrEqual(3);
    chosen.forEach((column, step) => {
      const before = chosen.slice(0, step);
      const left = range(12).filter((j) => !before.includes(j));
      expect(column).toBe(minBy(left, (j) => error([...before, j])));
    });
  });

  test('passes over noise, constants and copies', () => {
    const rows = noise.map((x) => [...x, 1, x[7]]);
    expect(selectForward(rows, targets)).toEqual([7, 2, 5]);
  });

  test('chooses nothing where all scores are equal', () => {
    expect(selectForward(noise, Array(300).fill(0.1))).toEqual([]);
  });
});
