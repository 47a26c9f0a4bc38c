import { loadSystem } from '#shared/learning/registry';
import { FEATURE_SETS, LEARNER_IDS, styleSystemName } from '#shared/learning/style/variants';
import { seededRandom, shuffled } from '#shared/math/random';
import { mean, range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { ellipse, lacks } from '../support/data';
import { contextWith } from '../support/learning';

const SYSTEMS = LEARNER_IDS.map((learner) => styleSystemName(learner, 'selected'));
const EVERY_VARIANT = LEARNER_IDS.flatMap((l) => FEATURE_SETS.map((f) => styleSystemName(l, f)));

const essayOf = (text: string) => ({ text, layout: [], labels: { outline: '', sentences: [] } });

/** The higher an essay's level, from 0 to 3, the more of its words are learned late. */
const random = seededRandom(1);
const EASY = 'dog run big the and we go home play sun good day'.split(' ');
const HARD = 'ambiguous scrutiny eloquent paradigm tenacity nuance rhetoric pragmatic'.split(' ');
const levels = range(80).map((i) => i % 4);
const essays = levels.map((level) =>
  essayOf(
    range(40)
      .map((i) => shuffled(i < level * 10 ? HARD : EASY, random)[0])
      .join(' '),
  ),
);
const [training, others] = [range(60), range(60, 80)];

async function fit(name: string, scores: number[], given = {}, rows = training, all = essays) {
  const context = contextWith({ scale: { min: 0, max: 3, step: 1 }, ...given });
  const learner = await (await loadSystem(name)).prepare(all, context);
  return learner.fit({ rows, scores: rows.map((row) => scores[row]) });
}
const raws = (estimates) => estimates.map(({ raw }) => raw);

describe.each(SYSTEMS)('%s', (name) => {
  test.each([1, 20])('learns on a scale from 0 to 3 × %i', async (factor) => {
    const scale = { min: 0, max: 3 * factor, step: 1 };
    const fitted = await fit(
      name,
      levels.map((level) => level * factor),
      { scale },
    );
    const found = raws(await fitted.predict(others)).map((raw) => Math.round(raw / factor));
    expect(found).toEqual(others.map((row) => levels[row]));
  });

  test('a saved model carries its rated norms with it', async () => {
    // These ages alone tell the levels apart the wrong way round from the stand-in's.
    const age = Object.fromEntries([...EASY.map((w) => [w, 12]), ...HARD.map((w) => [w, 3])]);
    const variant = `${name}-maturity`;
    const fitted = await fit(variant, levels, { norms: { age } });
    const bare = contextWith({ scale: { min: 0, max: 3, step: 1 } });
    const scorer = await (
      await loadSystem(variant)
    ).load(structuredClone(await fitted.save()), bare);
    expect(await scorer.score(essays.slice(60))).toEqual(await fitted.predict(others));
  });

  test('the essays outside the training part change nothing that is learned', async () => {
    const changed = essays.map((essay, i) => (i < 60 ? essay : essayOf('@PERSON1 '.repeat(i))));
    const [a, b] = await Promise.all(
      [essays, changed].map((all) => fit(name, levels, {}, training, all)),
    );
    expect(await b.save()).toEqual(await a.save());
  });
});

test.each(EVERY_VARIANT)('%s copes with few, equal and empty essays', async (name) => {
  const blank = essays.map(() => essayOf(''));
  for (const rows of [[0], [0, 3], range(5)])
    for (const all of [essays, blank])
      for (const raw of raws(await (await fit(name, levels, {}, rows, all)).predict(others)))
        expect(raw >= 0 && raw <= 3).toBe(true);
  const level = await fit(name, Array(80).fill(2));
  expect(raws(await level.predict([70]))).toEqual([expect.closeTo(2)]);
});

describe.skipIf(lacks('ellipse-train.jsonl'))('on ELLIPSE cohesion', () => {
  let corpus;
  async function s3(name: string, order = (scores: number[]) => scores) {
    corpus ??= ellipse(500);
    const scores = order(corpus.map((essay) => essay.scores.cohesion.final));
    const given = { scale: { min: 1, max: 5, step: 0.5 } };
    const errors: number[] = [];
    for (const fold of range(5)) {
      const part = (held: boolean) => range(500).filter((row) => (row % 5 === fold) === held);
      const fitted = await fit(name, scores, given, part(false), corpus);
      const found = raws(await fitted.predict(part(true)));
      errors.push(...part(true).map((row, i) => (found[i] - scores[row]) ** 2));
    }
    return mean(errors);
  }

  test.each(['style-linear', 'style-svr', 'style-tree'])('%s beats Avg', async (name) => {
    expect(await s3(name)).toBeLessThan(0.97 * (await s3('Avg')));
  });

  test.each(SYSTEMS)('%s finds nothing in shuffled scores', async (name) => {
    const overShuffles = async (system: string) =>
      mean(
        await Promise.all(
          range(4).map((seed) => s3(system, (all) => shuffled(all, seededRandom(seed)))),
        ),
      );
    expect(await overShuffles(name)).toBeGreaterThanOrEqual(0.99 * (await overShuffles('Avg')));
  });
});
