/** What the labeller reads in any unit. Changing a feature needs a new `LABELLER_VERSION`. */
import { extend, hashOf } from '../../math/hash';
import { isContentWord } from '../contentWords';
import { shareInPrompt, wordsOf, type SplitEssay } from '../suggest';
import { wordsClue } from './clues';
import { MOVES, movesIn, type Move } from './moves';
import type { Sheet } from './sheet';

export interface Sentence {
  text: string;
  hashes: number[];
  /** Its content words, cut short so that forms of one word match. */
  stems: Set<string>;
  moves: Move[];
  /** The move that it opens with; `MOVES` if none. */
  opening: number;
  promptShare: number;
}

/** Tables of transitions: within or between paragraphs, alone and with each opening move. */
export const TABLES = 2 * (MOVES + 2);

export function readSentences({ text, layout, prompt }: SplitEssay): Sentence[][] {
  const promptWords = new Set(wordsOf(prompt ?? ''));
  return layout.map((ranges) =>
    ranges.map((range) => {
      const sentence = text.slice(...range);
      const words = wordsOf(sentence);
      const moves = movesIn(words);
      return {
        text: sentence,
        hashes: words.map(hashOf),
        stems: new Set(words.filter(isContentWord).map((word) => word.slice(0, 5))),
        moves,
        opening: moves[0]?.at < 2 ? moves[0].move : MOVES,
        promptShare: promptWords.size ? shareInPrompt(words, promptWords) : -1,
      };
    }),
  );
}

export const cap = Math.min;
/** 0, 1, 2, 3, 3, 4, 4, 4, 5…: finer among small numbers. */
export const band = (n: number) => Math.round(2 * Math.log2(n + 1));

export function addWords(
  sheet: Sheet,
  hashes: readonly number[],
  weight: number,
  offset = 0,
): void {
  hashes.forEach((hash, at) => {
    sheet.wording(wordsClue(offset + at, 1), 1, hash, weight);
    if (at)
      sheet.wording(
        wordsClue(offset + at - 1, 2),
        2,
        extend(extend(1, hashes[at - 1]), hash),
        weight,
      );
  });
}

export function addOpening(
  sheet: Sheet,
  kind: number,
  { hashes }: Sentence,
  words: number,
  clue?: number,
  weight = 0.7,
) {
  for (let at = 0, hash = 1; at < cap(words, hashes.length); at++)
    sheet.wording(clue ?? wordsClue(0, at + 1), kind, (hash = extend(hash, hashes[at])), weight);
}

/** A unit's place among its fellows, or outside the body of the essay. */
export const ZONE = { first: 0, middle: 1, last: 2, only: 3, before: 4, after: 5 };

export const endOf = (index: number, length: number) =>
  length === 1
    ? ZONE.only
    : index === 0
      ? ZONE.first
      : index === length - 1
        ? ZONE.last
        : ZONE.middle;
