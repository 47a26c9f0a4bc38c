import { expect, test } from 'vitest';
import { PAIR_STATISTICS, pairStatistics, pairTable } from '#shared/agreement/pairs';
import { bootstrap, wilson } from '#shared/math/intervals';
import reference from './agreement.json';

const { scale, twoRaters } = reference;
const table = pairTable(
  scale,
  twoRaters.ratings.map((row) => row[0]),
  twoRaters.ratings.map((row) => row[1]),
);

test.each(PAIR_STATISTICS)('%s matches scikit-learn and SciPy', (name) => {
  expect(pairStatistics(table)[name]).toBeCloseTo(twoRaters[name], 9);
});

test('Wilson intervals match Newcombe 1998', () => {
  expect(wilson(81 / 263, 263)).toEqual({
    low: expect.closeTo(0.2553, 4),
    high: expect.closeTo(0.3662, 4),
  });
  expect(wilson(0, 20)).toEqual({ low: 0, high: expect.closeTo(0.1611, 4) });
});

test('the bootstrap of a share is near its normal interval', () => {
  const { exact } = bootstrap(table.cells, (counts) => pairStatistics({ ...table, counts }));
  const reach = 1.96 * Math.sqrt((0.4 * 0.6) / 60);
  expect(Math.abs(exact.low - (0.4 - reach))).toBeLessThan(0.02);
  expect(Math.abs(exact.high - (0.4 + reach))).toBeLessThan(0.02);
});
