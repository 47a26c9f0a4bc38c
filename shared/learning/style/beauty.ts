import { sum } from 'es-toolkit';
import { highlightWords, ratio, TOP_SIZES, topMeans, valuesOf, type Family } from './family';
import type { Word } from './lexicon';

/** Frequencies are taken as bits of surprise: their plain products differ by powers of ten. */
const MODELS = [
  { id: 'letters', name: 'Letter', bits: (word: Word) => word.letterBits },
  { id: 'phonemes', name: 'Phoneme', bits: (word: Word) => word.phonemeBits },
];

export const beauty: Family = {
  features: MODELS.flatMap(({ id, name }) =>
    [
      { id: `${id}.perBeautiful`, name: `${name} rarity per beautiful word` },
      { id: `${id}.perWord`, name: `${name} rarity per word of the essay` },
      ...TOP_SIZES.map((size) => ({ id: `${id}.top${size}`, name: `${name} rarity, top ${size}` })),
    ].map((feature) => ({ ...feature, unit: 'bits' })),
  ),

  measure: ({ words, vocabulary }) =>
    MODELS.flatMap(({ bits }) => {
      const all = valuesOf(words, bits);
      const total = sum(all);
      return [
        ratio(total, all.length),
        ratio(total, words.length),
        ...topMeans(valuesOf(vocabulary, bits)),
      ];
    }),

  highlight({ tokens, vocabulary }) {
    const rarest = new Set(
      MODELS.flatMap(({ bits }) =>
        vocabulary
          .filter(bits)
          .sort((a, b) => bits(b)! - bits(a)!)
          .slice(0, TOP_SIZES[0]),
      ),
    );
    return highlightWords(tokens, (word) => {
      if (word.letterBits === undefined) return undefined;
      const sound = word.phonemeBits ? `, ${word.phonemeBits} by phonemes` : '';
      return {
        kind: rarest.has(word) ? 'among the rarest' : 'beautiful',
        note: `${Math.round(word.letterBits)} bits by letters${sound}`,
      };
    });
  },
};
