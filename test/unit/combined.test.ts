import { isOnScale } from '#shared/domain/scale';
import { suggestLabels } from '#shared/labelling/suggest';
import { calibrate, reachOf } from '#shared/learning/combined/calibration';
import { solveExactly } from '#shared/learning/combined/exact';
import { allFeatures } from '#shared/learning/combined/features';
import { byChannel } from '#shared/learning/combined/grams';
import { solveIteratively } from '#shared/learning/combined/iterative';
import { cosinesOf, designOf } from '#shared/learning/combined/matrices';
import { readEssay } from '#shared/learning/combined/reading';
import { restored } from '#shared/learning/combined/saved';
import { isSlip } from '#shared/learning/combined/slips';
import { combined } from '#shared/learning/combined/system';
import { teachingOrder } from '#shared/learning/combined/teaching';
import { tokenOf } from '#shared/learning/combined/tokens';
import { seededRandom, shuffled } from '#shared/math/random';
import { segment } from '#shared/text/segment';
import { meanBy, range, sumBy } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CHANGES, withoutBreaks } from '../../bench/support/disorder';
import { ellipse, lacks } from '../support/data';
import { GARDEN_PROMPT, gardenEssay, gradedEssays } from '../support/graded';
import { contextWith } from '../support/learning';

const scale = { min: 1, max: 4, step: 0.5 };
const goldOf = (record) => record.scores.organization.final;
const records = gradedEssays(120);
const unseen = gradedEssays(150, 2);

function learningEssay(text: string, prompt?: string) {
  const layout = segment(text);
  return { text, prompt, layout, labels: suggestLabels({ text, layout, prompt }) };
}

async function trained({ from = records, gold = goldOf, prompt = undefined, ...given }: any = {}) {
  const context = contextWith({ scale, ...given });
  const essays = from.map(({ text }) => learningEssay(text, prompt));
  const learner = await combined.prepare(essays, context);
  const fitted = await learner.fit({ rows: range(from.length), scores: from.map(gold) });
  const file = await fitted.save();
  const scorer = await combined.load(file, context);
  const score = (texts: string[], own = prompt) =>
    scorer.score(texts.map((text) => learningEssay(text, own)));
  return { essays, learner, fitted, file, scorer, score };
}

const model = await trained();
const texts = unseen.map(({ text }) => text);

describe('scores', () => {
  test('are accurate, on the scale, and inside intervals that cover about nine in ten', async () => {
    const estimates = await model.score(texts);
    const each = estimates.map((estimate, at) => ({ ...estimate, gold: goldOf(unseen[at]) }));
    expect(meanBy(each, ({ raw, gold }) => (raw - gold) ** 2)).toBeLessThan(0.25);
    expect(
      each.every(
        ({ score, low, high }) => isOnScale(scale, score) && low <= score && score <= high,
      ),
    ).toBe(true);
    const covered = meanBy(each, ({ low, gold, high }) => +(low <= gold && gold <= high));
    expect(covered).toBeGreaterThan(0.82);
    expect(covered).toBeLessThan(0.98);
  });

  test('from a saved model equal those of the fit', async () => {
    expect(await model.scorer.score(model.essays.slice(0, 9))).toEqual(
      await model.fitted.predict(range(9)),
    );
  });

  test('depend neither on the order of the essays nor on the test essays', async () => {
    const mixed = shuffled([...records, ...unseen.slice(0, 30)], seededRandom(3));
    const learner = await combined.prepare(
      mixed.map(({ text }) => learningEssay(text)),
      contextWith({ scale }),
    );
    const rows = range(mixed.length).filter((row) => records.includes(mixed[row]));
    const fitted = await learner.fit({ rows, scores: rows.map((row) => goldOf(mixed[row])) });
    expect(await fitted.predict([mixed.indexOf(unseen[0])])).toEqual(await model.score([texts[0]]));
  });

  test('and their intervals stay the same when the training essays are there twice', async () => {
    const twice = await trained({ from: [...records, ...records] });
    const [[a], [b]] = [await model.score([texts[2]]), await twice.score([texts[2]])];
    expect(b.raw).toBe(a.raw);
    expect(b.low).toBeCloseTo(a.low, 1);
  });

  test('follow a change of scale', async () => {
    const long = await trained({
      gold: (record) => 20 * (goldOf(record) - 1),
      scale: { min: 0, max: 60, step: 1 },
    });
    const [[a], [b]] = [await model.score([texts[1]]), await long.score([texts[1]])];
    expect(b.raw).toBeCloseTo(20 * (a.raw - 1), 2);
  });

  test('are that one score when all gold scores are the same, or all texts are', async () => {
    const flat = await trained({ gold: () => 3 });
    expect(await flat.score([texts[0]])).toMatchObject([{ raw: 3, score: 3, low: 3, high: 3 }]);
    const copies = await trained({
      from: range(40).map(() => records[0]),
      gold: (_, at) => 2 + (at % 2),
    });
    expect((await copies.score([records[0].text]))[0].raw).toBeCloseTo(2.5, 1);
  });

  test('are numbers for any text', () =>
    fc.assert(
      fc.asyncProperty(
        fc.string({
          unit: fc.oneof(
            fc.constantFrom(' ', '.', '\n', "'", '@', 'a'),
            fc.string({ unit: 'binary', maxLength: 1 }),
          ),
          size: 'medium',
        }),
        async (text) => {
          const [{ raw, low, high }] = await model.score([text]);
          await model.scorer.explain(learningEssay(text));
          return [raw, low, high].every(Number.isFinite);
        },
      ),
      { seed: 1, numRuns: 150 },
    ));

  test('held out are hardly moved by the essay’s own score', async () => {
    const at = records.findIndex((record) => goldOf(record) === 4);
    const wrong = await trained({ gold: (record, row) => (row === at ? 1 : goldOf(record)) });
    const [before, after] = [model, wrong].map(({ fitted }) => fitted.heldOut()[at].raw);
    const [inSample] = await wrong.fitted.predict([at]);
    expect(Math.abs(after - before)).toBeLessThan(0.15);
    expect(before - inSample.raw).toBeGreaterThan(0.5);
  });

  test('learn what only the content words tell, without paragraph breaks', async () => {
    const ideas = ['erosion', 'sunlight', 'compost'];
    const answers = (from) =>
      from.map(({ text }, at) => ({
        text: `${withoutBreaks(text)} It needs ${ideas.map((idea, n) => (n < at % 4 ? idea : ['patience', 'money', 'space'][n])).join(' and ')}.`,
      }));
    const { score } = await trained({
      from: answers(gradedEssays(300)),
      gold: (_, at) => at % 4,
      scale: { min: 0, max: 3, step: 1 },
      aboutOrder: false,
    });
    const estimates = await score(answers(unseen).map(({ text }) => text));
    expect(meanBy(range(unseen.length), (at) => +(estimates[at].score === at % 4))).toBeGreaterThan(
      0.8,
    );
  });
});

describe('order', () => {
  const falls = async ({ score }, change) => {
    const random = seededRandom(1);
    const [before, after] = [
      await score(texts),
      await score(texts.map((text) => change(text, random))),
    ];
    return meanBy(range(texts.length), (at) => +(before[at].raw - after[at].raw > 0.05));
  };

  test.each(['paragraphs', 'sentences', 'conclusionFirst'])('counts: %s', async (change) => {
    expect(await falls(model, CHANGES[change])).toBeGreaterThan(0.75);
  });

  test('does not count for a trait that is not about it', async () => {
    expect(await falls(await trained({ aboutOrder: false }), CHANGES.paragraphs)).toBeLessThan(0.2);
  });

  test('pasting an essay again changes its flags and hardly its score', async () => {
    const [once, ...more] = await model.score([
      texts[0],
      CHANGES.twice(texts[0]),
      `${texts[0]} `.repeat(9),
    ]);
    for (const { raw, flags } of more) {
      expect(Math.abs(raw - once.raw)).toBeLessThan(0.05);
      expect(flags).toEqual(['repeated']);
    }
  });
});

describe('flags', () => {
  const trains =
    'Trains are the best way to cross a country. A train carries hundreds of passengers along steel rails, and the passengers can sleep while the train moves. Stations stand in the middle of cities, so a ticket takes passengers from one station to another station without traffic. Rails last for decades and tickets are cheap.';
  test.each([
    ['empty', ' \n '],
    ['empty', '?!'],
    ['veryShort', 'I like the garden.'],
    [
      'notEnglish',
      'Creo que todas las escuelas deberían tener un jardín porque los estudiantes aprenden mucho cuando cuidan las plantas y trabajan juntos durante las clases.',
    ],
    ['notEnglish', '我认为每所学校都应该有一个花园，因为学生可以学到很多东西。'],
    ['offPrompt', trains],
    ['unusual', gardenEssay(0.8, 1).toUpperCase().replace(/[.,]/g, '')],
  ])('%s', async (flag, text) => {
    expect((await model.score([text]))[0].flags).toContain(flag);
  });

  test('hold an essay to its own prompt where it has one', async () => {
    const { score } = await trained({ prompt: GARDEN_PROMPT });
    expect((await score([trains]))[0].flags).toContain('offPrompt');
    const [{ flags }] = await score(
      [trains],
      'Is the train the best way for passengers to travel between cities?',
    );
    expect(flags).not.toContain('offPrompt');
  });

  test('are rare on ordinary essays', async () => {
    expect(meanBy(await model.score(texts), ({ flags }) => flags.length)).toBeLessThan(0.06);
  });
});

describe('explanations', () => {
  test('add up to the raw score', async () => {
    for (const text of ['', 'Yes.', ...texts.slice(0, 20)]) {
      const { baseline, reasons } = await model.scorer.explain(learningEssay(text));
      const [{ raw }] = await model.score([text]);
      expect(baseline + sumBy(reasons, ({ effect }) => effect)).toBeCloseTo(raw, 4);
    }
  });

  test('blame what was spoilt, and quote the essay’s own words', async () => {
    const good = gardenEssay(0.7, 5);
    const reason = async (text, name) =>
      (await model.scorer.explain(learningEssay(text))).reasons.find((each) => each.name === name);
    expect((await reason(CHANGES.conclusionFirst(good), 'Order')).effect).toBeLessThan(-0.1);
    const spelling = await reason(good.replace(/the (\w+)/g, 'the $1hh'), 'Spelling');
    expect(spelling.text).toContain('more misspellings');
    expect(spelling.effect).toBeLessThan((await reason(good, 'Spelling')).effect);
    const quoted = [...(await reason(good, 'Phrasing')).text.matchAll(/“(.+?)”/g)];
    expect(quoted).toHaveLength(3);
    for (const [, phrase] of quoted) expect(good).toContain(phrase);
  });

  test('find an edited copy before any other essay', () => {
    const [first, second] = model.scorer.nearestAmong(model.essays)(
      learningEssay(records[7].text.replace('today', 'soon')),
    );
    expect(first.place).toBe(7);
    expect(first.similarity).toBeGreaterThan(0.9);
    expect(second.similarity).toBeLessThan(0.9);
  });
});

test('a saved model holds no text, and nothing of a word that one essay alone has', async () => {
  const strings = (value): string[] =>
    typeof value === 'string'
      ? [value]
      : typeof value === 'object' && !ArrayBuffer.isView(value)
        ? Object.values(value).flatMap(strings)
        : [];
  expect(strings(model.file)).toEqual([]);

  const named = records.map((record, at) =>
    at ? record : { ...record, text: `${record.text} Ask Zqxwyj.` },
  );
  const { file } = await trained({ from: named });
  const context = contextWith({ scale });
  const [own, plain] = allFeatures(
    [named[0], records[0]].map(({ text }) => learningEssay(text)),
    context,
  );
  const ofName = own.grams.letters.filter((bucket) => !plain.grams.letters.includes(bucket));
  const { table } = restored(file).grams.letters;
  expect(ofName.length).toBeGreaterThan(30);
  // What stays are pieces such as “sk” that other essays have too.
  expect(ofName.filter((bucket) => table[bucket]).length).toBeLessThan(8);
});

test('the solver for large corpora agrees with the exact one', () => {
  const context = contextWith({ scale });
  const essays = allFeatures(model.essays, context);
  const sets = byChannel((channel) => essays.map(({ grams }) => grams[channel]));
  const problem = {
    ...designOf(essays),
    sets,
    targets: records.map((record) => goldOf(record) - 2.5),
  };
  const exact = solveExactly(problem, model.file.kernelWeights, {
    tables: cosinesOf(essays, context),
    places: range(essays.length),
  });
  const { alpha, heldOutErrors } = solveIteratively(problem, exact.weights, () => {});
  const length = (values) => Math.hypot(...values);
  expect(
    length(alpha.map((value, at) => value - exact.alpha[at])) / length(exact.alpha),
  ).toBeLessThan(0.02);
  // Its held-out errors come from two thirds of the essays, not from all but one.
  const gap = length(heldOutErrors.map((value, at) => value - exact.heldOutErrors[at]));
  expect(gap / length(exact.heldOutErrors)).toBeLessThan(0.4);
});

test('the teaching order prefers a kind of essay that nobody has scored', () => {
  const [weak, strong] = [0.05, 0.95].map((quality) =>
    range(40).map((seed) => learningEssay(gardenEssay(quality, seed))),
  );
  const candidates = [...weak.slice(30), ...strong.slice(0, 10), learningEssay('')];
  const order = teachingOrder(
    { scored: weak.slice(0, 30), candidates, wanted: 99 },
    contextWith({ scale }),
  );
  expect(order.slice(0, 3).every((place) => place >= 10)).toBe(true);
  expect(order.sort((a, b) => a - b)).toEqual(range(20));
});

describe('parts', () => {
  test('tags stand for names and numbers, never for misspellings', () => {
    const classes = ['@PERSON1', '@NUM2', 'Generic_Name', 'colour', 'don’t', 'becuase'].map(
      (text) => tokenOf(text).class,
    );
    expect(classes).toEqual(['name', 'number', 'name', 'noun', 'auxiliary', 'unknown']);
    expect(tokenOf('@PERSON1').id).toBe(tokenOf('@PERSON12').id);
  });

  test('slips', () => {
    const slip = (pair: string) => isSlip(...(pair.split(' ').map(tokenOf) as [any, any]));
    expect(
      ['he go', 'they is', 'can to', 'will goes', 'a apple', 'many student', 'the the'].filter(
        (pair) => !slip(pair),
      ),
    ).toEqual([]);
    expect(
      ['he goes', 'they are', 'can go', 'an apple', 'many people', 'to school'].filter(slip),
    ).toEqual([]);
  });

  test('a thesis that comes again in the conclusion is no repeat', () => {
    const thesis = 'Every school should keep a garden because it teaches patience and care.';
    expect(readEssay(learningEssay(`${thesis} It is cheap.\n\n${thesis}`)).repeated).toBe(0);
  });

  test('the interval is the conformal quantile, and the stretch undoes shrinkage', () => {
    expect(reachOf(range(1, 20))).toBe(18);
    const human = range(61);
    const { stretch } = calibrate(
      human.map((score) => 15 + score / 2),
      human,
      { min: 0, max: 60, step: 1 },
    );
    expect(stretch).toBeCloseTo(2, 1);
  });
});

test.skipIf(lacks('ellipse-train.jsonl'))(
  'fifty ELLIPSE essays beat the mean by a sixth',
  async () => {
    const [from, rest] = [ellipse(450).slice(0, 50), ellipse(450).slice(50)];
    const gold = (record) => record.scores.cohesion.final;
    const { score } = await trained({ from, gold, scale: { min: 1, max: 5, step: 0.5 } });
    const estimates = await score(rest.map(({ text }) => text));
    const error = (guess) => meanBy(range(rest.length), (at) => (guess(at) - gold(rest[at])) ** 2);
    expect(error((at) => estimates[at].raw) / error(() => meanBy(from, gold))).toBeLessThan(5 / 6);
  },
);
