import { meanBy, range, sumBy } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fairScores } from '#shared/agreement/fairScores';
import { NO_LABEL } from '#shared/domain/marks';
import { labelFindings } from '#shared/agreement/findings';
import { labelAgreement } from '#shared/agreement/labels';
import { pairStatistics, pairTable } from '#shared/agreement/pairs';
import { analyseReaders, scoreAgreement } from '#shared/agreement/scores';
import { DEFAULT_SCALE as scale, scalePoints } from '#shared/domain/scale';
import {
  coverage,
  fromColumns,
  fromRows,
  madeUpLabels,
  simulatedScores,
  soundTeam,
  troubledTeam,
} from '../support/ratings';

const measure = (essays, more = {}) => scoreAgreement({ scale, essays, ...more });
const named = ({ concerns }) => concerns.map(({ reader, kind }) => `${reader} ${kind}`);
const tables = fc.array(
  fc.array(fc.option(fc.constantFrom(...scalePoints(scale))), { minLength: 4, maxLength: 4 }),
  { maxLength: 12 },
);
const scored = (rows) => fromRows(rows).filter(({ reads }) => reads.length > 0);
const quickly = { seed: 1, numRuns: 60 };

const fairOf = (essays) =>
  new Map(
    fairScores({ scale, essays: essays.map((essay) => ({ ...essay, scale })) }).map(
      ({ id, fair }) => [id, fair],
    ),
  );

describe('figures', () => {
  test('each is a number inside its interval, or has a reason', () => {
    fc.assert(
      fc.property(tables, (rows) => {
        const { overall, by, profiles } = measure(scored(rows));
        const estimates = [overall, ...by.readers, ...by.pairs].flatMap(({ statistics }) =>
          Object.values(statistics),
        );
        for (const { value, low, high, reason } of [
          ...estimates,
          ...profiles.map(({ severity }) => severity),
        ]) {
          if (value === null) expect(reason).toBeTruthy();
          else
            expect(
              [value, low ?? 0, high ?? 0].every(Number.isFinite) &&
                (low ?? value) <= value &&
                value <= (high ?? value),
            ).toBe(true);
        }
        for (const [, fair = 1] of fairOf(scored(rows))) expect(fair >= 1 && fair <= 4).toBe(true);
      }),
      quickly,
    );
  });

  test('several readers are pooled in both orders', () => {
    fc.assert(
      fc.property(tables, (rows) => {
        const essays = fromRows([[1, 2, 4], ...rows]);
        const pairs = essays.flatMap(({ reads }) =>
          reads.flatMap((a) => reads.filter((b) => b !== a).map((b) => [a.score, b.score])),
        );
        const pooled = pairStatistics(
          pairTable(
            scale,
            pairs.map(([a]) => a),
            pairs.map(([, b]) => b),
          ),
        );
        const { overall, matrix } = measure(essays);
        for (const [name, value] of Object.entries(pooled))
          expect(overall.statistics[name].value).toBeCloseTo(value, 9);
        expect(sumBy(matrix.cells.flat(), ({ count }) => count)).toBe(pairs.length / 2);
      }),
      quickly,
    );
  });

  test('the order of reads changes nothing, and the seed changes only intervals', () => {
    const essays = simulatedScores(1, 80, soundTeam(3));
    const reversed = essays.map((essay) => ({ ...essay, reads: [...essay.reads].reverse() }));
    expect(measure(reversed)).toEqual(measure(essays));
    const [first, second] = [1, 2].map((seed) => measure(essays, { seed }).overall.statistics.qwk);
    expect(second.value).toBe(first.value);
    expect(second.low).not.toBe(first.low);
  });

  test.each([
    ['essays', 200, 1000],
    ['groups of essays', 700, 200],
  ])('intervals from resampling %s cover about 95%', (_, essays, resamples) => {
    for (const share of Object.values(coverage(200, essays, resamples))) {
      expect(share).toBeGreaterThan(0.9);
      expect(share).toBeLessThan(0.99);
    }
  });

  test('matrix cells know their essays, and a long scale is banded', () => {
    const { matrix } = measure(fromColumns([1, 1, 2], [1.5, 1.5, 1]));
    expect(matrix.sides).toEqual(['A', 'B']);
    expect([matrix.cells[0][1], matrix.cells[2][0]]).toEqual([
      { count: 2, essays: ['e1', 'e2'] },
      { count: 1, essays: ['e3'] },
    ]);
    const long = measure(fromColumns([4, 60], [5, 59]), {
      scale: { min: 0, max: 60, step: 1 },
    }).matrix;
    expect([long.headings[0], long.headings.at(-1)]).toEqual(['0–4', '60']);
    expect(long.cells[12][11].essays).toEqual(['e2']);
  });
});

describe('breakdowns', () => {
  const essays = fromRows([
    [2, 2, 3],
    [3, null, 3],
    [null, 1, 2],
    [4, 4, null],
  ]);
  const exact = (rows) => rows.map(({ statistics }) => statistics.exact.value);

  test('by reader and by pair', () => {
    const { by } = measure(essays);
    expect(exact(by.readers)).toEqual([0.75, 0.5, 0.25]);
    expect(by.pairs.map(({ pair, essays }) => [pair.join(''), essays.join()])).toEqual([
      ['AB', 'e1,e4'],
      ['AC', 'e1,e2'],
      ['BC', 'e1,e3'],
    ]);
    expect(exact(by.pairs)).toEqual([1, 0.5, 0]);
  });

  test('by set', () => {
    const { by } = measure(
      essays.map((essay, at) => ({ ...essay, set: at % 2 ? '__proto__' : undefined })),
    );
    expect(by.sets.map(({ set }) => set)).toEqual(['', '__proto__']);
    expect(exact(by.sets)).toEqual([0.25, 1]);
  });

  test('over time, unless the reads were imported', () => {
    const rows = fromRows(range(40).map((at) => (at < 20 ? [2, 3] : [3, 3])));
    const timed = rows.map((essay, at) => ({
      ...essay,
      reads: essay.reads.map((read) => ({ ...read, time: 100 + at })),
    }));
    const { periods } = measure(timed).by;
    expect(periods.map(({ from, to }) => [from, to])).toEqual([
      [100, 119],
      [120, 139],
    ]);
    expect(exact(periods)).toEqual([0, 1]);
    expect(measure(rows).by.periods).toEqual([]);
  });
});

describe('labels', () => {
  const labels = madeUpLabels('XYZ');
  const read = (reader, text, suggested?) => ({
    reader,
    suggested,
    labels: text.replaceAll('-', NO_LABEL),
  });
  const labelled = (essays) =>
    labelAgreement({
      kind: 'sentence',
      labels,
      essays: essays.map((reads, at) => ({ id: `e${at}`, reads })),
    });

  test('suggestions left alone are not agreement', () => {
    const { overall, unitsLeftOut } = labelled([
      [read('A', 'XY--X'), read('B', 'XX---')],
      [read('A', '--'), read('B', '--')],
    ]);
    expect(overall).toMatchObject({
      essays: ['e0'],
      units: 2,
      statistics: { exact: { value: 0.5 } },
    });
    expect(unitsLeftOut).toBe(5);
  });

  test('each label has an F1', () => {
    const agreement = labelled([[read('A', 'XXXY'), read('B', 'XXYY')]]);
    expect(agreement.labels.map(({ f1 }) => f1.value)).toEqual([0.8, expect.closeTo(2 / 3), null]);
    expect(agreement.labels.map(({ chosen }) => chosen)).toEqual([5, 3, 0]);
  });

  test('a verdict takes ten sentences, and names the labels that are confused', () => {
    const essay = [read('A', 'XXXY'), read('B', 'XXYY')];
    expect(labelFindings(labelled([essay, essay]))[0].text).toMatch(/^Too few sentences/);
    const enough = labelled([essay, essay, essay]);
    expect(labelFindings(enough)[0].advice).toContain('Label X and Label Y');
  });

  test('essays are resampled, not sentences', () => {
    const essays = range(10).map((at) => [
      read('A', 'X'.repeat(100)),
      read('B', (at % 2 ? 'X' : 'Y').repeat(100)),
    ]);
    const { low, high } = labelled(essays).overall.statistics.exact;
    expect(high - low).toBeGreaterThan(0.5);
  });

  test('agreement that rests on suggestions is pointed out', () => {
    const agreement = labelled([
      ...range(5).map(() => [read('A', 'XYZ', true), read('B', 'XYZ', true)]),
      ...range(5).map(() => [read('A', 'XYZ', false), read('B', 'XZY', false)]),
      [read('A', 'XYZ', false), read('B', 'XYY', true)],
    ]);
    expect(agreement.by.suggestions.map(({ shown, units }) => [shown, units])).toEqual([
      ['both', 15],
      ['one', 3],
      ['neither', 15],
    ]);
    expect(labelFindings(agreement).map(({ kind }) => kind)).toContain('suggestions');
  });
});

describe('readers', () => {
  const analyse = (essays, more = {}) => analyseReaders({ scale, essays, ...more });

  test.each([scale, { min: 0, max: 60, step: 1 }])(
    'harsh, noisy and drifting readers are named on %o',
    (scale) => {
      const found = named(analyse(simulatedScores(1, 600, troubledTeam(), scale), { scale }));
      expect(found).toEqual(
        expect.arrayContaining(['Grader 1 harsh', 'Grader 2 erratic', 'Grader 3 drift']),
      );
      expect(found.filter((concern) => !/^Grader [123] /.test(concern))).toEqual([]);
    },
  );

  test('a sound team is rarely accused', () => {
    const accused = range(30).filter(
      (seed) => named(analyse(simulatedScores(seed, 600, soundTeam()))).length > 0,
    );
    expect(accused.length).toBeLessThanOrEqual(3);
  });

  test('the interval of severity covers about 95%', () => {
    const severities = range(40).flatMap((seed) =>
      analyse(simulatedScores(seed, 200, soundTeam(5))).profiles.map(({ severity }) => severity),
    );
    const covered = meanBy(severities, ({ low, high }) => Number(low < 0 && high > 0));
    expect(covered).toBeGreaterThan(0.9);
    expect(covered).toBeLessThan(0.99);
  });

  test('narrow use of the scale, haste and missed check essays are named', () => {
    const essays = simulatedScores(2, 300, [{ reach: 0.4 }, ...soundTeam(4)]);
    for (const { reads } of essays)
      for (const read of reads) read.activeMs = read.reader === 'Grader 2' ? 20_000 : 120_000;
    const reads = range(8).flatMap((at) => [
      { essay: `c${at}`, reader: 'Grader 3', score: 1.5, known: 3 },
      { essay: `c${at}`, reader: 'Grader 4', score: at ? 2.5 : 1, known: 3 },
    ]);
    const analysis = analyse(essays, { checks: { reads, rule: { withinSteps: 1, share: 0.8 } } });
    expect(named(analysis)).toEqual(['Grader 1 narrow', 'Grader 2 fast', 'Grader 3 checks']);
    expect(analysis.profiles[1].pace).toMatchObject({ seconds: 20, wordsPerMinute: 900 });
    expect(analysis.profiles[3].checks).toMatchObject({
      close: { value: 0.875 },
      meanGap: -0.6875,
    });
  });

  test('fair scores give back what a harsh reader took', () => {
    const essays = simulatedScores(3, 400, [{ harshness: 0.5 }, {}, { harshness: -0.5 }]);
    const lone = ['Grader 1', 'Grader 2', 'Grader 3'].map((reader) => ({
      id: reader,
      reads: [{ reader, score: 2.5 }],
    }));
    const found = fairOf([...essays, ...lone]);
    [3, 2.5, 2].forEach((fair, at) =>
      expect(Math.abs(found.get(lone[at].id) - fair)).toBeLessThan(0.1),
    );
  });

  test('two readers’ gap is told once', () => {
    const findings = measure(simulatedScores(4, 200, [{ harshness: 0.5 }, {}])).findings;
    expect(findings.filter(({ reader }) => reader).map(({ text }) => text)).toEqual([
      'Grader 1 scores 0.5 lower than Grader 2.',
    ]);
  });

  test('severity needs one network', () => {
    const agreement = measure(
      fromRows([
        [2, 3],
        [3, 4],
        [null, null, 1, 2],
        [null, null, 3, 3],
      ]),
    );
    expect(agreement.networks).toEqual([
      ['A', 'B'],
      ['C', 'D'],
    ]);
    expect(agreement.profiles.map(({ severity }) => severity.value)).toEqual([
      null,
      null,
      null,
      null,
    ]);
    expect(agreement.findings.find(({ kind }) => kind === 'unlinked').text).toContain(
      'A and B; C and D',
    );
  });

  test('perfect agreement has no severity to speak of', () => {
    const scores = range(60).map((at) => 1 + (at % 7) / 2);
    const { profiles, concerns } = analyse(fromColumns(scores, scores, scores));
    for (const { severity } of profiles) expect(severity.value).toBeCloseTo(0, 6);
    expect(concerns).toEqual([]);
    expect(fairOf(fromColumns(scores, scores, scores)).get('e3')).toBeCloseTo(2, 3);
  });
});
