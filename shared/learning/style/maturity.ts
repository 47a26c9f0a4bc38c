/** The paper names only the age of acquisition. How it is summed up over an essay is our choice. */
import { sum, sumBy } from 'es-toolkit';
import { highlightWords, ratio, TOP_SIZES, topMeans, valuesOf, type Family } from './family';
import type { Word } from './lexicon';

const LATE_FROM = 8;
const BANDS = [
  { id: 'before6', name: 'before 6', from: 0, to: 6 },
  { id: 'from6', name: 'at 6 or 7', from: 6, to: LATE_FROM },
  { id: 'from8', name: 'at 8 or 9', from: LATE_FROM, to: 10 },
  { id: 'from10', name: 'at 10 or later', from: 10, to: Infinity },
];

const ageOf = (word: Word) => word.age;

export const maturity: Family = {
  features: [
    { id: 'mean', name: 'Age at which its words are learned', unit: 'years' },
    { id: 'uniqueMean', name: 'Age of its different words', unit: 'years' },
    { id: 'spread', name: 'Spread of the ages', unit: 'years' },
    { id: 'lateShare', name: `Words learned at ${LATE_FROM} or later`, unit: 'share' },
    { id: 'unknownShare', name: 'Words in no list, such as misspellings', unit: 'share' },
    ...TOP_SIZES.map((size) => ({
      id: `top${size}`,
      name: `Age of the ${size} latest words`,
      unit: 'years' as const,
    })),
    ...BANDS.map(({ id, name }) => ({
      id,
      name: `Different words learned ${name}`,
      unit: 'count' as const,
    })),
  ],

  measure({ words, vocabulary }) {
    const [all, unique] = [valuesOf(words, ageOf), valuesOf(vocabulary, ageOf)];
    const mean = ratio(sum(all), all.length);
    const squares = sumBy(all, (age) => (age - mean) ** 2);
    return [
      mean,
      ratio(sum(unique), unique.length),
      Math.sqrt(ratio(squares, all.length)),
      ratio(all.filter((age) => age >= LATE_FROM).length, words.length),
      ratio(words.filter((word) => !word.isKnown).length, words.length),
      ...topMeans(unique),
      ...BANDS.map(({ from, to }) => unique.filter((age) => age >= from && age < to).length),
    ];
  },

  highlight: ({ tokens }) =>
    highlightWords(tokens, ({ age, isKnown }) => {
      if (!isKnown) return { kind: 'in no list', note: 'perhaps misspelt' };
      if (age === undefined || age < LATE_FROM) return undefined;
      const band = BANDS.find(({ to }) => age < to)!;
      return { kind: `learned ${band.name}`, note: `${age.toFixed(1)} years` };
    }),
};
