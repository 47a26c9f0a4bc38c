import type { Word } from './lexicon';

export const FAMILY_IDS = ['imagery', 'people', 'beauty', 'emotion', 'maturity'] as const;
export type FamilyId = (typeof FAMILY_IDS)[number];

export const FAMILY_NAMES: Record<FamilyId, string> = {
  imagery: 'Imagery',
  people: 'People',
  beauty: 'Beautiful words',
  emotion: 'Emotion',
  maturity: 'Maturity',
};

export interface Token {
  word: Word;
  start: number;
  end: number;
}

export interface Passage {
  text: string;
  tokens: Token[];
  words: Word[];
  /** Each different word once. */
  vocabulary: Word[];
}

export type Unit = 'share' | 'count' | 'ratio' | 'imagery' | 'bits' | 'years';

export interface Feature {
  /** Stored in models, so it never changes. */
  id: string;
  name: string;
  unit: Unit;
}

/** A word behind a family's figures. Its kind is one of the few that the family tells apart. */
export interface Highlight {
  start: number;
  end: number;
  kind: string;
  note: string;
}

export interface Family {
  features: Feature[];
  /** One finite number for each feature, even for an empty text. */
  measure(passage: Passage): number[];
  highlight(passage: Passage): Highlight[];
}

export const ratio = (part: number, whole: number): number => (whole ? part / whole : 0);

let pass = 0;

/** Each different word once. Stamping the words takes a fraction of the time of a Set. */
export function distinct(words: Word[]): Word[] {
  pass++;
  return words.filter((word) => word.lastPass !== pass && (word.lastPass = pass));
}

export const TOP_SIZES = [10, 20, 30];

/** The means of the highest 10, 20 and 30 values. Places that an essay cannot fill count as zero. */
export function topMeans(values: number[]): number[] {
  const ascending = new Float64Array(values).sort();
  return TOP_SIZES.map((size) => ascending.subarray(-size).reduce((a, b) => a + b, 0) / size);
}

/** The words' values of one kind, leaving out words that have none. */
export function valuesOf(words: Word[], value: (word: Word) => number | undefined): number[] {
  const found: number[] = [];
  for (const word of words) {
    const each = value(word);
    if (each !== undefined) found.push(each);
  }
  return found;
}

/** Highlights each token for which `describe` has something to say. */
export const highlightWords = (
  tokens: Token[],
  describe: (word: Word) => Pick<Highlight, 'kind' | 'note'> | undefined,
): Highlight[] =>
  tokens.flatMap(({ word, start, end }) => {
    const description = describe(word);
    return description ? [{ start, end, ...description }] : [];
  });
