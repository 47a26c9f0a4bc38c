import { sum } from 'es-toolkit';
import { distinct, highlightWords, ratio, valuesOf, type Family } from './family';
import type { Word } from './lexicon';
import { IMAGERY_MAX } from './norms';

const MIDDLE = IMAGERY_MAX / 2;
const PARTS = [
  ['essay', ''],
  ['opening', ', first third'],
  ['middle', ', second third'],
  ['ending', ', last third'],
];

const isVisual = (word: Word) => word.imagery !== undefined && word.imagery > MIDDLE;
/** With no scores to go by, a passage is neither visual nor abstract. */
const meanScore = (scores: number[]) => (scores.length ? sum(scores) / scores.length : MIDDLE);

function measurePart(words: Word[], vocabulary = distinct(words)): number[] {
  const scores = valuesOf(words, (word) => word.imagery);
  const visual = scores.filter((score) => score > MIDDLE);
  return [
    ratio(visual.length, words.length),
    ratio(vocabulary.filter(isVisual).length, vocabulary.length),
    meanScore(visual),
    meanScore(scores),
  ];
}

export const imagery: Family = {
  features: PARTS.flatMap(([part, where]) => [
    { id: `${part}.visualShare`, name: `Visual words${where}`, unit: 'share' },
    {
      id: `${part}.uniqueVisualShare`,
      name: `Visual among different words${where}`,
      unit: 'share',
    },
    { id: `${part}.visualMean`, name: `Imagery of visual words${where}`, unit: 'imagery' },
    { id: `${part}.mean`, name: `Imagery of all rated words${where}`, unit: 'imagery' },
  ]),

  measure({ words, vocabulary }) {
    const cut = (third: number) => Math.round((third * words.length) / 3);
    const thirds = [0, 1, 2].flatMap((third) =>
      measurePart(words.slice(cut(third), cut(third + 1))),
    );
    return [...measurePart(words, vocabulary), ...thirds];
  },

  highlight: ({ tokens }) =>
    highlightWords(tokens, (word) =>
      isVisual(word)
        ? { kind: 'visual', note: `imagery ${Math.round(word.imagery!)} of ${IMAGERY_MAX}` }
        : undefined,
    ),
};
