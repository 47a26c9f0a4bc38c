import { averages, weightedAverages } from '#shared/learning/organization/averages';
import { fitNeighbours, NEIGHBOURS } from '#shared/learning/organization/neighbours';
import { corpusWith } from '#shared/learning/organization/sequences';
import { mostTelling } from '#shared/learning/organization/subsequences';
import { ORGANIZATION_SYSTEMS } from '#shared/learning/organization/variants';
import { loadSystem } from '#shared/learning/registry';
import { align } from '#shared/math/alignment';
import { seededRandom, shuffled } from '#shared/math/random';
import { meanBy, range, sumBy } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { contextWith } from '../support/learning';
import { labelled, plantedEssays, SCALE } from '../support/outlines';

const trainingOn = (essays, rows = [...essays.keys()]) => ({
  rows,
  scores: rows.map((row) => essays[row].gold),
});

async function fitAndPredict(name, training, tested, scale = SCALE) {
  const system = await loadSystem(name);
  const learner = await system.prepare([...training, ...tested], contextWith({ scale }));
  const fitted = await learner.fit(trainingOn(training));
  const estimates = await fitted.predict(range(training.length, training.length + tested.length));
  return { system, fitted, raw: estimates.map(({ raw }) => raw) };
}

const expectClose = (actual, expected, digits) =>
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, digits)));

describe('neighbours', () => {
  test('tied medians and modes favour neither side', () => {
    expect(averages([1, 1, 4, 2])).toEqual([2, 1.5, 1]);
    expect(averages([1, 1, 3, 3, 4])).toEqual([2.4, 3, 2]);
    expect(weightedAverages([1, 2, 4], [0.5, 0, 1.5])).toEqual([3.25, 4, 4]);
  });

  test('those tied for the last places share them', async () => {
    const copies = (count, outline, gold) =>
      range(count).map(() => ({ ...labelled(outline), gold }));
    // 10 exact matches, then 15 places for 30 essays one step away; the far ones get none.
    const training = [
      copies(10, 'IBC', 4),
      copies(24, 'IBBC', 2),
      copies(6, 'IBRC', 3),
      copies(9, 'R', 1),
    ].flat();
    const by = async (name) => (await fitAndPredict(name, training, [labelled('IBC')])).raw[0];
    expect(await by('Hp-mean')).toBeCloseTo((10 * 4 + 12 * 2 + 3 * 3) / 25, 12);
    expect(await by('Hp-median')).toBe(3);
    expect(await by('Hp-mode')).toBe(2);
  });

  test('a training essay’s estimate is that of a plain search among the other essays’ paragraphs', () => {
    const essays = plantedEssays(400);
    // So few of the corpus that the first shortlists run out.
    const training = trainingOn(essays, range(30));
    const { leftOut } = fitNeighbours.sentence(training, corpusWith(essays));
    for (const row of training.rows) {
      const pool = training.rows
        .filter((other) => other !== row)
        .flatMap((other) =>
          essays[other].labels.sentences.map((labels) => ({ labels, gold: essays[other].gold })),
        );
      const expected = meanBy(essays[row].labels.sentences, (own) => {
        const scored = pool.map(({ labels, gold }) => ({ gold, score: align(own, labels).score }));
        const last = scored.sort((a, b) => b.score - a.score)[NEIGHBOURS - 1].score;
        const sure = scored.filter(({ score }) => score > last);
        const tied = meanBy(
          scored.filter(({ score }) => score === last),
          ({ gold }) => gold,
        );
        return (sumBy(sure, ({ gold }) => gold) + tied * (NEIGHBOURS - sure.length)) / NEIGHBOURS;
      });
      expect(leftOut[row][0]).toBeCloseTo(expected, 10);
    }
  });
});

test('subsequences may skip labels, stay inside a paragraph and come from training essays only', () => {
  const essays = [
    { ...labelled('B', ['MES']), gold: 4 },
    { ...labelled('BB', ['ME', 'ES']), gold: 1 },
    { ...labelled('B', ['U']), gold: 1 },
  ];
  const found = mostTelling(corpusWith(essays).sentence, trainingOn(essays, [0, 1]), SCALE, 100);
  expect(found.map(({ labels, gain }) => `${labels} ${gain}`)).toEqual([
    'MS 1',
    'MES 1',
    'E 0',
    'M 0',
    'S 0',
    'ES 0',
    'ME 0',
  ]);
});

describe.each(['Length', ...ORGANIZATION_SYSTEMS.map(({ name }) => name)])('%s', (name) => {
  const training = plantedEssays(120);
  const tested = [...plantedEssays(30, 2), labelled(''), labelled('I'), labelled('IBR'.repeat(15))];

  test('scores from its saved model as it does in a fold, whatever else is being tested', async () => {
    const { system, fitted, raw } = await fitAndPredict(name, training, tested);
    const saved = JSON.stringify(await fitted.save());
    expect(saved).not.toContain('Zq');
    expect(raw.every((value) => value >= SCALE.min && value <= SCALE.max)).toBe(true);
    const scorer = await system.load(JSON.parse(saved), contextWith({ scale: SCALE }));
    expectClose(
      (await scorer.score(tested)).map((estimate) => estimate.raw),
      raw,
      5,
    );
    expectClose((await fitAndPredict(name, training, tested.slice(0, 5))).raw, raw.slice(0, 5), 5);
  });
});

describe('Rlsa', () => {
  const training = plantedEssays(200);
  const tested = plantedEssays(60, 2);

  test('finds what was planted', async () => {
    const error = async (name) => {
      const { raw } = await fitAndPredict(name, training, tested);
      return meanBy([...tested.entries()], ([at, { gold }]) => (gold - raw[at]) ** 2);
    };
    // The noise alone gives 0.0625.
    expect(await error('Rlsa')).toBeLessThan(0.12);
    expect(await error('Avg')).toBeGreaterThan(0.4);
  });

  test('does not depend on the order of the essays or on the size of the scale', async () => {
    const { raw } = await fitAndPredict('Rlsa', training, tested);
    expectClose(
      (await fitAndPredict('Rlsa', shuffled(training, seededRandom(1)), tested)).raw,
      raw,
      1,
    );
    const stretched = training.map((essay) => ({ ...essay, gold: (essay.gold - 1) * 20 }));
    const long = await fitAndPredict('Rlsa', stretched, tested, { min: 0, max: 60, step: 1 });
    expectClose(
      long.raw.map((value) => value / 20 + 1),
      raw,
      1,
    );
  });

  test('still learns from the sentences when no essay has paragraph breaks', async () => {
    const unbroken = (essay) => ({
      ...labelled('I', [essay.labels.sentences.join('')]),
      gold: essay.labels.sentences.join('').includes('S') ? 3.5 : 2,
    });
    const others = tested.map(unbroken);
    const { raw } = await fitAndPredict('Rlsa', training.map(unbroken), others);
    expect(raw.map((value) => (value > 2.75 ? 3.5 : 2))).toEqual(others.map(({ gold }) => gold));
  });

  test('gives the one score that it has seen', async () => {
    const flat = training.map((essay) => ({ ...essay, gold: 3 }));
    expectClose(
      (await fitAndPredict('Rlsa', flat, tested)).raw,
      tested.map(() => 3),
      9,
    );
  });
});
