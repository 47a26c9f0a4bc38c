import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { groupBy, sum } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { everyone } from '#shared/agreement/comparisons';
import { labelFigures } from '#shared/agreement/figures';
import { formatValue } from '#shared/agreement/metrics';
import { PAIR_STATISTICS, pairStatistics, pairTable } from '#shared/agreement/pairs';
import { scoreAgreement } from '#shared/agreement/scores';
import { DEFAULT_SCALE } from '#shared/domain/scale';
import { wilson } from '#shared/math/intervals';
import { DATA, lacks } from '../support/data';
import { fromColumns, fromRows, madeUpLabels } from '../support/ratings';
import reference from './agreement.json';

const measure = (essays, scale = DEFAULT_SCALE) => scoreAgreement({ scale, essays });

function expectValues({ overall }, expected, digits) {
  for (const [name, value] of Object.entries<number>(expected))
    expect(overall.statistics[name].value, name).toBeCloseTo(value, digits);
}

describe('scikit-learn, SciPy and R', () => {
  test.each(PAIR_STATISTICS)('%s of two readers', (name) => {
    const { ratings } = reference.twoRaters;
    const table = pairTable(
      reference.scale,
      ratings.map((row) => row[0]),
      ratings.map((row) => row[1]),
    );
    expect(pairStatistics(table)[name]).toBeCloseTo(reference.twoRaters[name], 9);
    expectValues(measure(fromRows(ratings)), { [name]: reference.twoRaters[name] }, 9);
  });

  test.each(['twoRaters', 'fourRaters', 'sparseSixRaters'])('alpha of %s', (name) => {
    const { nominal, ordinal, interval } = reference[name].krippendorffAlpha;
    const expected = { alphaNominal: nominal, alphaOrdinal: ordinal, alphaInterval: interval };
    expectValues(measure(fromRows(reference[name].ratings)), expected, 9);
  });

  test.each(['twoRaters', 'fourRaters'])('Fleiss’ kappa and ICC(2,1) of %s', (name) => {
    const { ratings, fleissKappa, icc } = reference[name];
    expectValues(measure(fromRows(ratings)), { fleissKappa, icc: icc.ICC2 }, 9);
  });

  test('ICC(1) once the table is sparse', () => {
    const { ratings, icc } = reference.fourRaters;
    const staggered = ratings.map((row, at) => (at % 2 ? [null, ...row] : row));
    expectValues(measure(fromRows(staggered)), { icc: icc.ICC1 }, 9);
  });

  test('Rasch severities follow TAM’s, and find the planted ones', () => {
    const {
      ratings,
      raschSeverityLogitsMarginalML: tam,
      plantedSeverityInPoints,
    } = reference.sparseSixRaters;
    const { profiles } = measure(fromRows(ratings));
    const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
    for (const ours of [
      profiles.map(({ logits }) => logits),
      profiles.map(({ severity }) => severity.value),
    ]) {
      // Both average zero, so their cosine is their correlation.
      expect(sum(ours)).toBeCloseTo(0, 9);
      expect(dot(ours, tam) / Math.sqrt(dot(ours, ours) * dot(tam, tam))).toBeGreaterThan(0.99);
    }
    profiles.forEach(({ severity }, at) =>
      expect(Math.abs(severity.value - plantedSeverityInPoints[at])).toBeLessThan(0.1),
    );
  });
});

describe('Gwet 2014, as worked in the vignettes of irrCAC', () => {
  const abstractors = [
    [1, 1, 13],
    [2, 2, 20],
    [2, 3, 7],
    [3, 2, 4],
    [3, 3, 56],
  ].flatMap(([a, b, times]) => Array(times).fill([a, b]));

  test('AC2 of two abstractors', () => {
    const agreement = measure(fromRows(abstractors), { min: 1, max: 3, step: 1 });
    expectValues(agreement, { gwetAc2: 0.9402369, qwk: 0.8921569, alphaInterval: 0.8926487 }, 6);
  });

  test('AC2 of four raters with gaps', () => {
    const _ = null;
    const essays = fromColumns(
      [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
      [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, _],
      [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, 3],
      [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
    );
    const gwetAc2 = (0.9753788 - 0.7137044) / (1 - 0.7137044);
    expectValues(measure(essays, { min: 1, max: 5, step: 1 }), { gwetAc2 }, 6);
  });

  test('the same abstractors, read as labels', () => {
    const essays = fromRows(abstractors).map(({ id, reads }) => ({
      id,
      reads: reads.map(({ reader, score }) => ({ reader, labels: String(score) })),
    }));
    const overall = labelFigures(everyone(essays), madeUpLabels('123'));
    const expected = {
      exact: 0.89,
      kappa: 0.7964094,
      fleissKappa: 0.7962397,
      alphaNominal: 0.7972585,
      gwetAc1: 0.8493305,
    };
    expectValues({ overall }, expected, 6);
  });
});

test('Wilson intervals match Newcombe 1998', () => {
  expect(wilson(81 / 263, 263)).toEqual({
    low: expect.closeTo(0.2553, 4),
    high: expect.closeTo(0.3662, 4),
  });
  expect(wilson(0, 20)).toEqual({ low: 0, high: expect.closeTo(0.1611, 4) });
});

describe('faults reported against other tools', () => {
  test('half points are not rounded', () => {
    const agreement = measure(fromColumns([1.5, 2.5, 3.5, 2], [2, 2, 4, 2.5]));
    expectValues(agreement, { exact: 0, kappa: -0.231, qwk: 0.805 }, 3);
  });

  test('unused scale points count', () => {
    expectValues(measure(fromColumns([1, 1.5, 4, 4, 1], [1.5, 1, 4, 1.5, 1])), { qwk: 0.611 }, 3);
  });

  test('without variation kappa is undefined, and says why', () => {
    const { statistics } = measure(fromColumns([3, 3, 3], [3, 3, 3])).overall;
    expect(statistics.exact.value).toBe(1);
    for (const name of [
      'kappa',
      'linearKappa',
      'qwk',
      'pearson',
      'alphaOrdinal',
      'fleissKappa',
      'icc',
    ])
      expect(statistics[name]).toMatchObject({
        value: null,
        reason: expect.stringContaining('no variation'),
      });
  });

  test('a missing score is not a label', () => {
    const agreement = measure(
      fromRows([
        [2, 2, null],
        [3, null, 3],
        [null, 4, 4],
      ]),
    );
    expectValues(agreement, { alphaNominal: 1, alphaOrdinal: 1, alphaInterval: 1 }, 9);
  });

  test('a dominant score gives a kappa of plain zero, and an explanation', () => {
    const agreement = measure(fromColumns([...Array(9).fill(3), 2.5], Array(10).fill(3)));
    const { exact, kappa } = agreement.overall.statistics;
    expect([exact.value, kappa.value]).toEqual([0.9, 0]);
    expect(formatValue('kappa', kappa.value)).toBe('0.00');
    expect(agreement.findings.find(({ kind }) => kind === 'dominant').text).toContain(
      '95% of all scores are 3',
    );
  });

  test('negative values stay negative', () => {
    expectValues(
      measure(fromColumns([2, 3], [3, 2])),
      { kappa: -1, alphaInterval: -0.5, alphaNominal: -0.5 },
      9,
    );
  });

  test('essays may have unequal numbers of readers', () => {
    const agreement = measure(fromRows([[2, 2.5], [3, 3, 3.5], [1, 1.5], [4, 3.5], [2]]));
    expectValues(agreement, { alphaInterval: 0.889 }, 3);
    expect(agreement.overall.essays).toEqual(['e1', 'e2', 'e3', 'e4']);
    expect(agreement.scored).toBe(5);
  });

  test('nothing shared is never perfect agreement', () => {
    const agreement = measure(
      fromRows([
        [3, null],
        [null, 3],
      ]),
    );
    for (const estimate of Object.values(agreement.overall.statistics))
      expect(estimate).toMatchObject({
        value: null,
        reason: expect.stringContaining('no shared essays'),
      });
    expect(agreement.findings[0].text).toContain('no shared essays');
  });

  const icle = 'icle-organization-scores.csv';
  test.skipIf(lacks(icle))('Persing, Davis and Ng 2010', () => {
    const rows = readFileSync(resolve(DATA, icle), 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    const essays = Object.entries(
      groupBy(
        rows.filter(([, rater]) => /^rater[12]$/.test(rater)),
        ([id]) => id,
      ),
    ).map(([id, scores]) => ({
      id,
      reads: scores.map(([, reader, score]) => ({ reader, score: Number(score) })),
    }));
    const agreement = measure(essays);
    expect(agreement.overall.essays).toHaveLength(846);
    const expected = {
      exact: 0.29,
      withinHalf: 0.71,
      withinOne: 0.934,
      mae: 0.54,
      mse: 0.501,
      qwk: 0.353,
    };
    expectValues(agreement, expected, 3);
  });
});
