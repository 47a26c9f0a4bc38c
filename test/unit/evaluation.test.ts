import { segment } from '#shared/text/segment';
import { gradedEssays } from '../support/graded';
import { backwardElimination } from '#shared/learning/evaluation/elimination';
import { evaluate } from '#shared/learning/evaluation/evaluate';
import { figuresOf } from '#shared/learning/evaluation/figures';
import { DEFAULT_LIMITS, fitnessOf, prmse } from '#shared/learning/evaluation/fitness';
import { defaultSplit, foldsOf } from '#shared/learning/evaluation/splits';
import { scoreEssays } from '#shared/learning/model';
import { trainModel } from '#shared/learning/train';
import { seededRandom } from '#shared/math/random';
import { meanBy, range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { contextWith } from '../support/learning';
import { labelled, plantedEssays, SCALE } from '../support/outlines';

const setting = contextWith({ scale: SCALE });
const essays = plantedEssays(150);
const LONG = { min: 0, max: 60, step: 1 };
const twoSets = [
  { set: 'A', scale: SCALE, essays: essays.map((essay) => ({ ...essay, set: 'A' })) },
  {
    set: 'B',
    scale: LONG,
    essays: plantedEssays(80, 2).map((essay) => ({ ...essay, set: 'B', gold: essay.gold * 15 })),
  },
];

describe('splits', () => {
  const prints = (count) => range(count).map((at) => ({ fingerprint: `text ${at}` }));

  test('folds are even, and stay as they are when essays are added', () => {
    const [before, after] = [500, 5000].map((count) => foldsOf('folds', prints(count), 1));
    expect(after.map(({ test }) => test.filter((row) => row < 500))).toEqual(
      before.map(({ test }) => test),
    );
    for (const { test } of after) expect(Math.abs(test.length - 1000)).toBeLessThan(90);
    expect(foldsOf('folds', prints(500), 2)).not.toEqual(before);
  });

  test('the hold-out tests three essays in ten', () => {
    const [{ train, test }, ...others] = foldsOf('holdout', prints(5000), 1);
    expect([others.length, train.length + test.length]).toEqual([0, 5000]);
    expect(test.length / 5000).toBeCloseTo(0.3, 1);
  });

  test.each(['folds', 'given', 'holdout', 'prompt'])(
    '%s never trains on a copy of a test essay',
    (split) => {
      const twice = [...prints(50), ...prints(50)].map((essay, at) => ({
        ...essay,
        fold: at % 7,
        prompt: `${at % 3}`,
      }));
      for (const { train, test } of foldsOf(split, twice, 1))
        expect(train.filter((row) => test.some((other) => other % 50 === row % 50))).toEqual([]);
    },
  );

  test('given folds are used as given, and an essay without one joins its copy', () => {
    const given = [
      ...prints(6).map((essay, at) => ({ ...essay, fold: at < 3 ? 7 : 2 })),
      ...prints(1),
    ];
    expect(defaultSplit([given])).toBe('given');
    expect(foldsOf('given', given, 1).map(({ name, test }) => [name, test])).toEqual([
      [2, [3, 4, 5]],
      [7, [0, 1, 2, 6]],
    ]);
    expect(defaultSplit([prints(9)])).toBe('folds');
    expect(() => foldsOf('prompt', prints(9), 1)).toThrow('fewer than two prompts');
    expect(() =>
      foldsOf(
        'folds',
        range(30).flatMap(() => prints(1)),
        1,
      ),
    ).toThrow('too few different');
  });
});

test('S1 is measured on rounded scores, S2 and S3 on exact ones', () => {
  const outcomes = {
    scale: SCALE,
    gold: [2, 3.25, 4, 1],
    raw: [2.2, 3, 3, 1.5],
    score: [2, 3, 3, 1.5],
  };
  const { s1, s2, s3 } = figuresOf([outcomes]);
  expect(s1).toBe(0.5);
  expect(s2).toBeCloseTo((0.2 + 0.25 + 1 + 0.5) / 4, 12);
  expect(s3).toBeCloseTo((0.04 + 0.0625 + 1 + 0.25) / 4, 12);
});

describe('an evaluation', () => {
  test('never lets a test essay’s score reach its prediction', async () => {
    const systems = ['Avg', 'Length', 'Hp', 'Hs', 'Rlsa'];
    const inFoldZero = async (of) => {
      const { predictions } = await evaluate(
        [{ scale: SCALE, essays: of }],
        { systems, split: 'given' },
        setting,
      );
      return systems.map((name) => predictions.systems[name].raw.slice(0, 50));
    };
    const given = essays.map((essay, at) => ({ ...essay, fold: at % 3 }));
    const changed = given.map((essay) => (essay.fold ? essay : { ...essay, gold: 5 - essay.gold }));
    expect(await inFoldZero(changed)).toEqual(await inFoldZero(given));
  });

  test('trains and measures sets apart, and takes the mean of their QWKs', async () => {
    const experiment = { systems: ['Avg', 'Rlsa'], split: 'folds', curve: true };
    const shares = [];
    const { results } = await evaluate(twoSets, experiment, {
      ...setting,
      progress: (share) => shares.push(share),
    });
    const alone = await evaluate([twoSets[1]], experiment, setting);
    const { n, sets, qwk, intervals, curve } = results.systems[1];
    expect(n).toBe(230);
    expect(sets[1]).toMatchObject({ set: 'B', scale: LONG, s3: alone.results.systems[1].s3 });
    expect(qwk).toBeCloseTo((sets[0].qwk + sets[1].qwk) / 2, 12);
    expect(intervals.qwk.low < qwk && qwk < intervals.qwk.high).toBe(true);
    expect(curve.map(({ size }) => size)).toEqual([23, 46, 92]);
    expect(curve[2].s3).toBeLessThan(curve[0].s3);
    expect(results.comparisons).toMatchObject([
      { a: 'Rlsa', b: 'Avg', s3: { p: expect.closeTo(0, 4) } },
    ]);
    expect(shares).toEqual([...shares].sort((a, b) => a - b));
  });
});

test('backward elimination drops the group that is missed least', () => {
  const errors = { Rl: 1, 'Rl-np': 3, 'Rl-ns': 2, 'Rl-ps': 4, 'Rl-n': 5, 'Rl-p': 0, 'Rl-s': 6 };
  const results = Object.entries(errors).map(([system, s3]) => ({ system, s3 }));
  expect(backwardElimination(results, 's3').map(({ groups, error }) => groups + error)).toEqual([
    'nps1',
    'ns2',
    'n5',
  ]);
  expect(backwardElimination(results.slice(0, 1), 's3')).toBeUndefined();
});

describe('fitness for use', () => {
  test('PRMSE recovers the accuracy against true scores that nobody saw', () => {
    const random = seededRandom(3);
    const noise = (variance) => (random() - 0.5) * Math.sqrt(12 * variance);
    const truth = range(20_000).map(() => noise(1));
    const ratings = truth.map((value, at) => range(1 + (at % 3)).map(() => value + noise(0.5)));
    expect(
      prmse(
        ratings,
        truth.map((value) => value + noise(0.2)),
      ),
    ).toBeCloseTo(0.8, 1);
    // Rater error 1/2, true variance 7/4, error against the true score 0.
    expect(
      prmse(
        [
          [1, 2],
          [3, 4],
        ],
        [2, 3],
      ),
    ).toBeCloseTo(1, 12);
    expect(prmse([[1], [2]], [1, 2])).toBeNull();
  });

  test('flags a lenient system and the subgroup that it favours', () => {
    const gold = range(40).map((at) => 1 + (at % 5) / 2);
    const score = gold.map((value, at) => value + (at < 10 ? 1 : 0));
    const tested = gold.map((value, at) => ({
      key: `${at}`,
      part: 0,
      fold: 0,
      gold: value,
      ratings: [value, value],
    }));
    const predictions = {
      parts: [{ scale: SCALE }],
      essays: tested,
      pairs: tested,
      systems: { X: { raw: score, score } },
    };
    const groupOf = (key) => (key < 10 ? 'a' : key < 37 ? 'b' : 'c');
    const [{ checks, subgroups, ungrouped }] = fitnessOf(predictions, 'X', DEFAULT_LIMITS, groupOf);
    expect(checks.filter(({ flagged }) => flagged).map(({ name }) => name)).toEqual([
      'qwkBelowHumans',
      'rBelowHumans',
      'difference',
    ]);
    expect(checks[4].value).toBeCloseTo(0.25 / Math.sqrt((0.5 * 40) / 39), 12);
    expect(subgroups[0]).toMatchObject({
      value: 'a',
      n: 10,
      meanGold: 2,
      meanScore: 3,
      flagged: true,
    });
    expect(subgroups[0].difference).toBeCloseTo(0.75 / Math.sqrt((0.6875 * 40) / 39), 12);
    expect(ungrouped).toBe(3);
  });
});

describe('a trained model', () => {
  test('has intervals that cover nine unseen essays in ten', async () => {
    const model = await trainModel('Rlsa', [{ scale: SCALE, essays: plantedEssays(400) }], setting);
    const unseen = plantedEssays(600, 5);
    const scored = await scoreEssays(model, [...unseen, labelled('')], setting);
    const covered = meanBy([...unseen.entries()], ([at, { gold }]) =>
      Number(scored[at].low <= gold && gold <= scored[at].high),
    );
    expect(covered).toBeGreaterThan(0.85);
    expect(covered).toBeLessThan(0.96);
    expect(scored.at(-1).flags).toEqual(['empty']);
  });

  test('scores each set on its own scale, and refuses a set that it does not know', async () => {
    const model = await trainModel('Rsa', twoSets, setting);
    const of = (set) => ({ ...labelled('IBBC'), set });
    const [b, a] = await scoreEssays(model, [of('b'), of('A')], setting);
    expect([a.score >= 3 && a.score <= 4, b.score >= 45]).toEqual([true, true]);
    await expect(scoreEssays(model, [of('C')], setting)).rejects.toThrow('“A” and “B”');
  });

  test('scores unchecked essays by the labels that serve them best', async () => {
    // The suggestions swap I and C, so what corrected labels teach is wrong for them.
    const swapped = ({ outline, sentences }) => ({
      outline: outline.replace(/[IC]/g, (label) => (label === 'I' ? 'C' : 'I')),
      sentences,
    });
    const corrected = essays.map((essay) => ({ ...essay, unchecked: swapped(essay.labels) }));
    const model = await trainModel('Rsa', [{ scale: SCALE, essays: corrected }], setting);
    const scored = await scoreEssays(
      model,
      [labelled('CBBI'), { ...labelled('IBBC'), checked: true }],
      setting,
    );
    expect(scored.map(({ score }) => score)).toEqual([3.5, 3.5]);
  });

  test('the default scorer learns from a few good labels, and does not trust suggestions so', async () => {
    // Only the labels tell the score, and the suggestions are right by chance alone.
    const few = (seed: number, size: number) =>
      gradedEssays(size, seed).map(({ text }, at) => {
        const layout = segment(text);
        const labelling = (isGood: boolean) => ({
          outline: layout.map((_, p) => (!isGood ? 'B' : p ? 'C' : 'I')).join(''),
          sentences: layout.map(({ length }) => (isGood ? 'M' : 'S').repeat(length)),
        });
        const [labels, unchecked] = [at % 2, at % 4 > 1].map((isGood) => labelling(!!isGood));
        const about = { key: text, fingerprint: text, ratings: [], gold: at % 2 ? 3.5 : 1.5 };
        return { ...about, text, layout, labels, unchecked };
      });
    const model = await trainModel('combined', [{ scale: SCALE, essays: few(1, 32) }], setting);
    const tested = few(2, 40);
    async function s3(essays) {
      const scored = await scoreEssays(model, essays, setting);
      return meanBy(range(tested.length), (at) => (scored[at].raw - tested[at].gold) ** 2);
    }
    // Guessing the mean gives 1, and believing the suggestions 2.
    expect(await s3(tested.map((essay) => ({ ...essay, checked: true })))).toBeLessThan(0.1);
    expect(await s3(tested.map((essay) => ({ ...essay, labels: essay.unchecked })))).toBeLessThan(
      1.4,
    );
  });
});
