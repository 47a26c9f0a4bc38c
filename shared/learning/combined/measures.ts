/** Numbers that describe an essay. Counts are logged and rates rooted, so that few lie far out. */
import { sum } from 'es-toolkit';
import { variance } from '../../math/spread';
import { BucketSet } from './bucketSet';
import type { Reading, Sentence } from './reading';
import { overlap, triplesOf, type Tally } from './tally';
import { tokensOf, type Token } from './tokens';

export const THEMES = {
  length: 'Length',
  vocabulary: 'Vocabulary',
  spelling: 'Spelling',
  grammar: 'Grammar',
  mechanics: 'Capitals and punctuation',
  sentences: 'Sentence shape',
  paragraphs: 'Paragraphing',
  links: 'Linking words',
  focus: 'Focus and repetition',
  prompt: 'Use of the prompt',
};
export type Theme = keyof typeof THEMES;

interface Subject extends Reading, Tally {
  /** The root of a count's share of the words. */
  rate(count: number): number;
  /** How many words pass the test, and how many different ones. */
  tokensThat(test: (word: Token) => boolean): number;
  typesThat(test: (word: Token) => boolean): number;
  prompt?: { lemmas: Set<number>; triples: Set<number> };
}

export interface Measure {
  theme: Theme;
  /** What an essay has when it is above, and when it is below, the usual value. */
  more: string;
  less: string;
  /** NaN where it does not apply. */
  of(essay: Subject): number;
}

const WINDOW = 50;
const average = (values: readonly number[]) => sum(values) / (values.length || 1);
const shareThat = <T>(items: readonly T[], test: (item: T) => boolean) =>
  items.filter(test).length / (items.length || 1);
const largest = (values: readonly number[]) => values.reduce((a, b) => Math.max(a, b), 0);

const deviation = (values: readonly number[]) => Math.sqrt(variance(values) || 0);

const isSpelt = (word: Token) => word.class !== 'unknown';
const isLink = (word: Token) =>
  word.class === 'connective' || word.class === 'subordinator' || word.class === 'signpost';
const opensWithLink = ({ tokens }: Sentence, within: number) =>
  tokens.slice(0, within).some(isLink);

/** The share of words that the last `WINDOW` words have not used. */
function freshShare({ typeOf, types }: Tally): number {
  const last = new Int32Array(types.length).fill(-WINDOW);
  let fresh = 0;
  typeOf.forEach((type, at) => {
    if (at - last[type] >= WINDOW) fresh++;
    last[type] = at;
  });
  return fresh / (typeOf.length || 1);
}

const distinct = new BucketSet(18);
function distinctCount(hashes: readonly number[]): number {
  for (const hash of hashes) distinct.add(hash);
  return distinct.take().length;
}

type Row = [more: string, less: string, of: Measure['of']];
const amount = (what: string, of: Measure['of']): Row => [`more ${what}`, `fewer ${what}`, of];
const wordRate = (what: string, test: (word: Token) => boolean): Row =>
  amount(what, (e) => e.rate(e.tokensThat(test)));
const uses = (word: string): Row => [
  `more use of “${word}”`,
  `less use of “${word}”`,
  (e) => e.rate(e.tokensThat(({ lower }) => lower === word)),
];

const BY_THEME: Record<Theme, Row[]> = {
  length: [
    amount('words', (e) => Math.log1p(e.words.length)),
    ['more text', 'less text', (e) => Math.sqrt(sum(e.words.map((word) => word.text.length)))],
    amount('different words', (e) => Math.log1p(e.typesThat(isSpelt))),
    amount('different content words', (e) => Math.sqrt(e.lemmas.length)),
    amount('sentences', (e) => Math.log1p(e.sentences.length)),
  ],
  vocabulary: [
    [
      'a wider range of words',
      'a narrower range of words',
      (e) => e.typesThat(isSpelt) / Math.sqrt(e.words.length || 1),
    ],
    ['more variety from line to line', 'less variety from line to line', freshShare],
    [
      'longer words',
      'shorter words',
      (e) => average(e.words.map((word) => Math.min(word.text.length, 15))),
    ],
    amount('long words for its length', (e) =>
      e.rate(e.typesThat((word) => word.age > 0 && word.text.length >= 7)),
    ),
    amount('long words', (e) =>
      Math.log1p(e.typesThat((word) => word.age > 0 && word.text.length >= 8)),
    ),
    [
      'words that are learned later',
      'words that are learned earlier',
      (e) => average(e.types.map((word) => word.age).filter(Boolean)),
    ],
    amount('advanced words', (e) => e.rate(e.typesThat((word) => word.age > 8))),
    wordRate('adverbs', (word) => word.class === 'manner'),
    wordRate('names and numbers', (word) => word.class === 'name' || word.class === 'number'),
  ],
  spelling: [
    amount('misspellings', (e) => e.rate(e.misspelt)),
    amount('different misspelt words', (e) =>
      Math.sqrt(shareThat(e.types, (word) => !isSpelt(word))),
    ),
  ],
  grammar: [
    amount('slips such as “he go”', (e) => e.rate(e.slips)),
    wordRate('verbs such as “would” and “might”', (word) =>
      /^([wc]ould|may|might)$/.test(word.lower),
    ),
    wordRate('forms in -ing', (word) => word.ending === 'ing'),
    wordRate('past forms', (word) => word.ending === 'ed'),
    wordRate('relative and question words', (word) => word.class === 'relative'),
    amount('kinds of function word', (e) => Math.log1p(e.typesThat((word) => word.isFunctionWord))),
    uses('you'),
    uses('the'),
  ],
  mechanics: [
    amount('commas', (e) => e.rate(e.commas)),
    amount('marks other than commas and full stops', (e) => e.rate(e.otherMarks)),
    amount('sentences that start with a small letter', (e) =>
      Math.sqrt(shareThat(e.sentences, ({ tokens: [first] }) => /^\p{Ll}/u.test(first.text))),
    ),
    amount('cases of a small “i”', (e) => e.rate(e.smallI)),
    amount('stray capitals', (e) => e.rate(e.strayCapitals)),
    amount('misplaced spaces at punctuation', (e) => e.rate(e.badSpaces)),
  ],
  sentences: [
    ['longer sentences', 'shorter sentences', (e) => Math.log1p(average(e.sentenceWords))],
    [
      'more uneven sentences',
      'more even sentences',
      (e) => deviation(e.sentenceWords.map(Math.log1p)),
    ],
    [
      'a longer longest sentence',
      'a shorter longest sentence',
      (e) => Math.log1p(largest(e.sentenceWords)),
    ],
    amount(
      'run-on sentences',
      (e) => sum(e.sentenceWords.filter((n) => n > 40)) / (e.words.length || 1),
    ),
    amount('very short sentences', (e) => shareThat(e.sentenceWords, (n) => n < 7)),
    [
      'longer stretches without a pause',
      'shorter stretches without a pause',
      (e) => Math.log1p(e.words.length / (e.sentences.length + e.commas || 1)),
    ],
    amount('introductory phrases', (e) =>
      shareThat(e.sentences, ({ tokens }) => tokens.slice(1, 5).some(({ text }) => text === ',')),
    ),
    [
      'more varied openings',
      'less varied openings',
      (e) =>
        distinctCount(e.sentences.map(({ tokens }) => tokens[0].id)) / (e.sentences.length || 1),
    ],
  ],
  paragraphs: [
    amount('paragraphs', (e) => Math.log1p(Math.min(e.paragraphs.length, 8))),
    amount('developed paragraphs', (e) =>
      Math.min(e.paragraphWords.filter((n) => n > 36).length, 6),
    ),
    ['longer paragraphs', 'shorter paragraphs', (e) => Math.log1p(average(e.paragraphWords))],
    [
      'more uneven paragraphs',
      'more even paragraphs',
      (e) => deviation(e.paragraphWords) / (average(e.paragraphWords) || 1),
    ],
    [
      'more of the text in one paragraph',
      'less of the text in one paragraph',
      (e) => largest(e.paragraphWords) / (e.words.length || 1),
    ],
    amount('paragraphs of one sentence', (e) =>
      shareThat(e.paragraphs, ({ length }) => length === 1),
    ),
  ],
  links: [
    wordRate('linking words', isLink),
    amount('kinds of linking word', (e) => Math.sqrt(e.typesThat(isLink))),
    amount('sentences that open with a link', (e) =>
      shareThat(e.sentences, (sentence) => opensWithLink(sentence, 3)),
    ),
    amount('paragraphs that open with a link', (e) =>
      e.paragraphs.length > 1 ? shareThat(e.paragraphs, ([first]) => opensWithLink(first, 5)) : NaN,
    ),
    uses('and'),
    uses('because'),
  ],
  focus: [
    amount('repeated phrases', (e) =>
      Math.sqrt(1 - (distinctCount(triplesOf(e.words)) + 2) / Math.max(e.words.length, 2)),
    ),
    amount(
      'ideas that run through it',
      (e) => e.lemmaCounts.filter((n) => n >= 3).length / Math.sqrt(e.words.length || 1),
    ),
    amount('ideas that come up only once', (e) => shareThat(e.lemmaCounts, (n) => n === 1)),
    amount('words carried from one sentence to the next', (e) =>
      average(e.sentenceLemmas.slice(1).map((lemmas, at) => overlap(lemmas, e.sentenceLemmas[at]))),
    ),
  ],
  prompt: [
    [
      'more of the prompt’s key words',
      'fewer of the prompt’s key words',
      (e) =>
        e.prompt
          ? e.lemmas.filter((lemma) => e.prompt!.lemmas.has(lemma)).length / e.prompt.lemmas.size
          : NaN,
    ],
    [
      'closer to the prompt’s subject',
      'further from the prompt’s subject',
      (e) =>
        e.prompt
          ? Math.sqrt(
              sum(e.lemmaCounts.filter((_, at) => e.prompt!.lemmas.has(e.lemmas[at]))) /
                (sum(e.lemmaCounts) || 1),
            )
          : NaN,
    ],
    [
      'more copied from the prompt',
      'less copied from the prompt',
      (e) =>
        e.prompt
          ? Math.sqrt(shareThat(triplesOf(e.words), (triple) => e.prompt!.triples.has(triple)))
          : NaN,
    ],
  ],
};

export const MEASURES: readonly Measure[] = Object.entries(BY_THEME).flatMap(([theme, rows]) =>
  rows.map(([more, less, of]) => ({ theme: theme as Theme, more, less, of })),
);

/** How much of the prompt an essay takes up, times how much of it is from the prompt. NaN without one. */
export const promptFit = (measures: Float32Array): number =>
  measures[MEASURES.length - 3] * measures[MEASURES.length - 2];

/** A prompt with fewer key words than this is a title or a code, and says too little. */
const MIN_PROMPT_WORDS = 3;

let lastPrompt: { text: string; read: Subject['prompt'] } | undefined;

function readPrompt(text: string): Subject['prompt'] {
  if (lastPrompt?.text === text) return lastPrompt.read;
  const words = tokensOf(text).filter((token) => token.isWord);
  const lemmas = new Set(words.map((word) => word.lemma).filter(Boolean));
  const triples = new Set(triplesOf(words));
  lastPrompt = { text, read: lemmas.size < MIN_PROMPT_WORDS ? undefined : { lemmas, triples } };
  return lastPrompt.read;
}

export function measure(reading: Reading, tally: Tally, prompt = ''): Float32Array {
  const { types, typeCounts, words } = tally;
  const subject: Subject = {
    ...reading,
    ...tally,
    prompt: readPrompt(prompt),
    rate: (count) => Math.sqrt(count / (words.length || 1)),
    tokensThat: (test) => types.reduce((n, word, at) => (test(word) ? n + typeCounts[at] : n), 0),
    typesThat: (test) => types.reduce((n, word) => (test(word) ? n + 1 : n), 0),
  };
  return Float32Array.from(MEASURES, ({ of }) => of(subject));
}
