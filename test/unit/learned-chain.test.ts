import { probabilitiesAmong, probabilitiesOf } from '#shared/labelling/learned/chain';
import { EmissionTable } from '#shared/labelling/learned/emissionTable';
import { fitLabeller, predictLabels } from '#shared/labelling/learned/labeller';
import { teach } from '#shared/labelling/learned/trial';
import { suggestLabels } from '#shared/labelling/suggest';
import { seededRandom, shuffled } from '#shared/math/random';
import { segment } from '#shared/text/segment';
import { meanBy, range, sum } from 'es-toolkit';
import { expect, test } from 'vitest';
import { characterFigures, GROUND, persuade, taughtOn } from '../../bench/support/persuade';
import { lacks } from '../support/data';
import { lettersOf, taughtEssays } from '../support/taught';

const examples = (size: number, options = {}) =>
  taughtEssays(size, options).map(({ text, spans, paragraphSpans }) => ({
    text,
    layout: segment(text),
    gold: { sentence: [...lettersOf(spans)], paragraph: [...lettersOf(paragraphSpans)] },
  }));

test('probabilities equal those from listing every path', () => {
  const random = seededRandom(3);
  const numbers = (length: number) => Float32Array.from({ length }, () => 4 * random() - 2);
  const weights = { size: 3, emissions: numbers(12), transitions: numbers(27) };
  const steps = Int32Array.of(0, 1, 0, 2, 1, 2, 0, 1);
  const sequence = {
    starts: Int32Array.of(0, 1, 2, 3, 4),
    features: Int32Array.of(0, 1, 2, 3),
    values: Float32Array.of(1, 1, 1, 1),
    steps,
    favoured: Int32Array.of(-1, -1, -1, -1),
  };
  const found = probabilitiesOf(weights, sequence);
  const paths = range(81).map((code) => range(4).map((unit) => Math.floor(code / 3 ** unit) % 3));
  const step = (table, from, to) => weights.transitions[9 * table + 3 * from + to];
  const weightOf = (path: number[]) =>
    Math.exp(
      sum(path.map((label, unit) => weights.emissions[3 * unit + label])) +
        sum(range(2, 8).map((at) => step(steps[at], path[(at >> 1) - 1], path[at >> 1]))),
    );
  found.forEach((probability, at) => {
    const fitting = paths.filter((path) => path[Math.floor(at / 3)] === at % 3);
    expect(probability).toBeCloseTo(sum(fitting.map(weightOf)) / sum(paths.map(weightOf)), 6);
  });

  // A path is 50 times as likely for each other unit on which it agrees with people.
  const gold = Int32Array.of(2, -1, 0, 1);
  probabilitiesAmong(weights, { ...sequence, gold }).forEach((probability, at) => {
    const own = Math.floor(at / 3);
    const heeding = (path: number[]) =>
      weightOf(path) *
      50 ** path.filter((label, unit) => unit !== own && label === gold[unit]).length;
    const fitting = paths.filter((path) => path[own] === at % 3);
    expect(probability).toBeCloseTo(sum(fitting.map(heeding)) / sum(paths.map(heeding)), 6);
  });
});

test('without labels it is the rules', () => {
  const [essay] = examples(1);
  const blank = { ...essay, gold: { sentence: [], paragraph: [] } };
  expect(predictLabels(fitLabeller([blank], GROUND), essay).labels).toEqual(suggestLabels(essay));
});

test('it learns a scheme of sentences and paragraphs that the rules do not know', () => {
  const ground = { ...GROUND, labels: { sentence: 'EPTHMSCROUA', paragraph: 'IBCRN' } };
  const { labeller } = teach(examples(12, { own: true }), ground);
  for (const essay of examples(10, { own: true, seed: 2 })) {
    const { labels, sentence } = predictLabels(labeller, essay);
    expect(labels.outline).toBe(essay.gold.paragraph.join(''));
    expect(labels.sentences.join('')).toBe(essay.gold.sentence.join(''));
    expect(sum(Object.values(sentence[0].probabilities))).toBeCloseTo(1);
    // Nobody has used U, and it is still possible.
    expect(sentence[0].probabilities.U).toBeGreaterThan(0);
  }
});

test('an unlabelled sentence is not a negative example', () => {
  const sparse = examples(30).map((essay, at) => ({
    ...essay,
    gold: {
      ...essay.gold,
      sentence: essay.gold.sentence.map((label) => (label !== 'H' || at < 6 ? label : undefined)),
    },
  }));
  const [essay] = examples(1, { seed: 2 });
  const { probabilities } = predictLabels(fitLabeller(sparse, GROUND), essay).sentence[1];
  expect(probabilities.H).toBeGreaterThan(0.5);
});

test('the rules stay where they are as good, and where people only ever correct', () => {
  const agreeing = examples(8).map((essay) => {
    const { sentences, outline } = suggestLabels(essay);
    return { ...essay, gold: { sentence: [...sentences.join('')], paragraph: [...outline] } };
  });
  const same = teach(agreeing, GROUND);
  expect([same.trials.sentence.verdict, same.labeller.sentence]).toEqual(['behind', undefined]);

  const correcting = agreeing.map(({ gold, ...essay }) => ({
    ...essay,
    gold: { sentence: gold.sentence.map((_, at) => (at === 2 ? 'U' : undefined)), paragraph: [] },
    passed: { sentence: gold.sentence.map((id, at) => (at === 2 ? undefined : id)), paragraph: [] },
  }));
  expect(teach(correcting, GROUND).trials.sentence.verdict).toBe('oneSided');
});

test.skipIf(lacks('persuade-train.jsonl'))(
  '25 essays of PERSUADE reach the targets',
  () => {
    const all = persuade();
    const draws = range(5).map((seed) => {
      const essays = shuffled(all, seededRandom(seed));
      return characterFigures(taughtOn(essays.slice(0, 25), essays.slice(25, 175)));
    });
    expect(meanBy(draws, (draw) => draw.accuracy)).toBeGreaterThanOrEqual(0.75);
    expect(meanBy(draws, (draw) => draw.macroF1)).toBeGreaterThanOrEqual(0.38);
  },
  60_000,
);

test('a unit with thousands of features is scored and taught by them all', () => {
  const [size, rows] = [5, 2500];
  const random = seededRandom(5);
  const stored = Float32Array.from({ length: rows * size }, () => random() - 0.5);
  const values = Float32Array.from({ length: rows }, random);
  const unit = { starts: Int32Array.of(0, rows), features: Int32Array.from(range(rows)), values };
  const table = EmissionTable.from(stored, size);
  table.scoresOf(unit, 0).forEach((score, label) => {
    const plain = sum(range(rows).map((row) => values[row] * stored[row * size + label]));
    expect(score).toBeCloseTo(plain, 3);
  });

  const slopes = Float64Array.of(0.6, 0, 0, 0, -0.8);
  table.learn(unit, 0, slopes, 0.1);
  const errors = table.toStore().map((weight, at) => {
    const value = values[Math.floor(at / size)];
    return Math.abs(weight - stored[at] - (0.1 * value * slopes[at % size]) / Math.hypot(1, value));
  });
  expect(Math.max(...errors)).toBeLessThan(1e-6);
});
