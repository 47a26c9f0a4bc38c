import {
  STYLE_FEATURES,
  styleFeatures,
  styleProfile,
  styleRow,
} from '#shared/learning/style/features';
import { lexiconFor } from '#shared/learning/style/lexicon';
import { emotionOf, sentimentOf, strengthOf } from '#shared/learning/style/norms';
import { lookUp } from '#shared/learning/style/wordTable';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

function family(id: string, text: string, norms = {}) {
  const { features, highlights } = styleProfile(text, lexiconFor(norms)).find(
    (f) => f.family === id,
  )!;
  return {
    values: Object.fromEntries(features.map((feature) => [feature.id, feature.value])),
    words: highlights.map(({ start, end, note }) => `${text.slice(start, end)}: ${note}`),
  };
}

/** Matches only if every feature of the family is listed. */
const exactly = (values: Record<string, number>, digits = 9) =>
  Object.fromEntries(Object.entries(values).map(([id, v]) => [id, expect.closeTo(v, digits)]));

test('imagery, for the essay and its thirds', () => {
  const imagery = { dog: 900, sun: 700, idea: 100, hope: 400 };
  const { values, words } = family('imagery', 'Dog, dogs, dog. The sun idea. Hope is hope.', {
    imagery,
  });
  expect(values).toEqual(
    exactly({
      'essay.visualShare': 4 / 9,
      'essay.uniqueVisualShare': 3 / 7,
      'essay.visualMean': 3400 / 4,
      'essay.mean': 4300 / 7,
      'opening.visualShare': 1,
      'opening.uniqueVisualShare': 1,
      'opening.visualMean': 900,
      'opening.mean': 900,
      'middle.visualShare': 1 / 3,
      'middle.uniqueVisualShare': 1 / 3,
      'middle.visualMean': 700,
      'middle.mean': 400,
      'ending.visualShare': 0,
      'ending.uniqueVisualShare': 0,
      'ending.visualMean': 499.5,
      'ending.mean': 400,
    }),
  );
  expect(words.at(-1)).toBe('sun: imagery 700 of 999');
});

describe('people', () => {
  test('in ASAP’s tagged text', () => {
    // 20 words. The last “Who” follows no noun, and a number is no name.
    const text =
      'I met @PERSON1, who showed us @LOCATION1, where @ORGANIZATION2 has a school which ' +
      '@CAPS3 left in @NUM1. Who knows @LOCATION2?';
    expect(family('people', text).values).toEqual(
      exactly({
        personsCount: 1,
        personsShare: 1 / 20,
        organizationsCount: 1,
        organizationsShare: 1 / 20,
        locationsCount: 2,
        locationsShare: 2 / 20,
        properCount: 5,
        properShare: 5 / 20,
        personalCount: 2,
        personalShare: 2 / 20,
        relativeCount: 3,
        relativeShare: 3 / 20,
        animateCount: 4,
        animateShare: 4 / 20,
        inanimateCount: 3,
        inanimateShare: 3 / 20,
        animacy: 4 / 7,
      }),
    );
    expect(family('maturity', text).values.unknownShare).toBe(0);
  });

  test('by titles, capitals and the gazetteer', () => {
    const text =
      'Mark this: on Monday Mrs. Green and Winston Churchill left NASA for China’s School. ' +
      'Ask which way Generic_Name went. Becuase the US is far, we’re with Zyxxo.';
    expect(family('people', text).words).toEqual([
      'Green: a person',
      'Winston Churchill: a person',
      'NASA: an organization',
      'China’s: a place',
      'Generic_Name: a person',
      'US: a place',
      'we’re: animate',
      'Zyxxo: some other name',
    ]);
  });
});

describe('beautiful words', () => {
  test('by letters and phonemes, leaving out short words and misspellings', () => {
    const jazzed = -Math.log2(0.001 * 0.0812 * 0.0007 * 0.0007 * 0.1202 * 0.0432);
    const street = -Math.log2(0.0628 * 0.091 * 0.0602 * 0.1202 * 0.1202 * 0.091);
    const [jazzedSound, streetSound] = ['jazzed', 'street'].map((w) => lookUp(w)!.phonemeBits!);
    expect(family('beauty', 'Street after street jazzed qzxjkv').values).toEqual(
      exactly({
        'letters.perBeautiful': (2 * street + jazzed) / 3,
        'letters.perWord': (2 * street + jazzed) / 5,
        'letters.top10': (street + jazzed) / 10,
        'letters.top20': (street + jazzed) / 20,
        'letters.top30': (street + jazzed) / 30,
        'phonemes.perBeautiful': (2 * streetSound + jazzedSound) / 3,
        'phonemes.perWord': (2 * streetSound + jazzedSound) / 5,
        'phonemes.top10': (streetSound + jazzedSound) / 10,
        'phonemes.top20': (streetSound + jazzedSound) / 20,
        'phonemes.top30': (streetSound + jazzedSound) / 30,
      }),
    );
  });

  test('the top ten are the rarest ten', () => {
    const rare =
      'quizzical jukebox puzzling blizzard juxtapose exquisitely jacquard buzzword kickback equivocal';
    const top10 = (text: string) => family('beauty', text).values['letters.top10'];
    expect(top10(`street ${rare} tenant`)).toBe(top10(rare));
  });

  test('the phoneme model gives what the counts in CMUdict do', () => {
    // Each of S, T, R, IY, T and the word's end, given the three before it.
    const chance =
      (11917 / 126046) * (2292 / 11917) * (445 / 2292) * (140 / 1255) * (56 / 407) * (34 / 243);
    expect(lookUp('street')!.phonemeBits).toBe(Math.round(-Math.log2(chance)));
  });
});

test('emotion', () => {
  const emotion = {
    love: emotionOf('positive', 'strong'),
    nice: emotionOf('positive', 'weak'),
    hate: emotionOf('negative', 'strong'),
    dull: emotionOf('negative', 'weak'),
    think: emotionOf('neutral', 'strong'),
    feel: emotionOf('neutral', 'weak'),
    plead: emotionOf('both', 'strong'),
    brag: emotionOf('both', 'weak'),
  };
  // 1 to 8 of each in turn, and four other words: 40 in all, 16 of them strong and 20 weak.
  const text =
    Object.keys(emotion)
      .map((word, i) => `${word} `.repeat(i + 1))
      .join('') + 'a b c constructor';
  expect(family('emotion', text, { emotion }).values).toEqual(
    exactly({
      positiveShare: 3 / 40,
      negativeShare: 7 / 40,
      neutralShare: 11 / 40,
      bothShare: 15 / 40,
      strongShare: 16 / 40,
      weakShare: 20 / 40,
      strongPositiveShare: 1 / 40,
      weakPositiveShare: 2 / 40,
      strongNegativeShare: 3 / 40,
      weakNegativeShare: 4 / 40,
      strongNeutralShare: 5 / 40,
      weakNeutralShare: 6 / 40,
      strongBothShare: 7 / 40,
      weakBothShare: 8 / 40,
      positiveAmongStrong: 1 / 16,
      negativeAmongStrong: 3 / 16,
      neutralAmongStrong: 5 / 16,
      bothAmongStrong: 7 / 16,
      positiveAmongWeak: 2 / 20,
      negativeAmongWeak: 4 / 20,
      neutralAmongWeak: 6 / 20,
      bothAmongWeak: 8 / 20,
      strongAmongPositive: 1 / 3,
      strongAmongNegative: 3 / 7,
      strongAmongNeutral: 5 / 11,
      strongAmongBoth: 7 / 15,
      weakAmongPositive: 2 / 3,
      weakAmongNegative: 4 / 7,
      weakAmongNeutral: 6 / 11,
      weakAmongBoth: 8 / 15,
      positiveToNegative: 4 / 8,
      positiveToNeutral: 4 / 12,
      positiveToBoth: 4 / 16,
      negativeToNeutral: 8 / 12,
      negativeToBoth: 8 / 16,
      neutralToBoth: 12 / 16,
      strongToWeak: 17 / 21,
    }),
  );
});

test('maturity', () => {
  const age = { child: 4, read: 6, novel: 9, irony: 13 };
  const { values, words } = family('maturity', 'Children read novels, read irony, becuase', {
    age,
  });
  expect(values).toEqual(
    exactly({
      mean: 38 / 5,
      uniqueMean: 8,
      spread: Math.sqrt((3.6 ** 2 + 2 * 1.6 ** 2 + 1.4 ** 2 + 5.4 ** 2) / 5),
      lateShare: 2 / 6,
      unknownShare: 1 / 6,
      top10: 32 / 10,
      top20: 32 / 20,
      top30: 32 / 30,
      before6: 1,
      from6: 1,
      from8: 1,
      from10: 1,
    }),
  );
  expect(words).toEqual(['novels: 9.0 years', 'irony: 13.0 years', 'becuase: perhaps misspelt']);
});

test('the stand-ins order plain cases rightly, and know inflections and British spellings', () => {
  const of = (word: string) => lookUp(word)!;
  expect(of('horses').imagery).toBeGreaterThan(700);
  expect(of('reason').imagery).toBeLessThan(400);
  expect(of('dog').age! + 4).toBeLessThan(of('ubiquitous').age!);
  const { lemma, emotion } = of('hated');
  expect([lemma, sentimentOf(emotion!), strengthOf(emotion!)]).toEqual([
    'hate',
    'negative',
    'strong',
  ]);
  expect(['colour', 'was', 'i'].map((word) => of(word).lemma)).toEqual(['colour', 'be', 'i']);
});

test('paragraph breaks make no difference', () => {
  const text = 'Maria loves the ocean.\n\nChina is a country which she visited.\n\nWhat a journey!';
  expect(styleFeatures(text.replaceAll('\n\n', ' '))).toEqual(styleFeatures(text));
});

test('any text gives finite features, and highlights that are in order', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ' ',
      '. ',
      '\n',
      '@PERSON1',
      'Mr',
      'Paris',
      'who',
      '’s',
      '__proto__',
      'wonderful',
    ),
    fc.string({ unit: 'grapheme', maxLength: 4 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      expect(styleRow(text).filter(Number.isFinite)).toHaveLength(STYLE_FEATURES.length);
      for (const { highlights } of styleProfile(text)) {
        const edges = [0, ...highlights.flatMap(({ start, end }) => [start, end]), text.length];
        expect(edges).toEqual([...edges].sort((a, b) => a - b));
      }
    }),
    { seed: 1, examples: [[[]]] },
  );
});
