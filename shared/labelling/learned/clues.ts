/** A reason is stored as a number, which names a kind of evidence or points at words of the unit. */
import { phraseClue } from '../rules';
import { WORDS } from '../suggest';

const PHRASES = {
  none: '',
  place: 'its place in the essay',
  placeInParagraph: 'its place in the paragraph',
  length: 'its length',
  before: 'what comes before it',
  after: 'what comes after it',
  paragraph: 'how its paragraph begins',
  theme: 'the words that it shares with the rest of the essay',
  prompt: 'the words that it shares with the prompt',
  punctuation: 'its punctuation',
  rule: 'the rules’ clues',
  sentences: 'the labels of its sentences',
  opening: 'how it begins',
};

/** Stored reasons hold these numbers, so new ones go at the end. */
export const CLUE = Object.fromEntries(
  Object.keys(PHRASES).map((name, index) => [name, -index]),
) as Record<keyof typeof PHRASES, number>;

const LONGEST = 8;

export const wordsClue = (at: number, length: number): number => at * LONGEST + length;

export const wordsOfClue = (clue: number): [from: number, to: number] => {
  const at = Math.floor(clue / LONGEST);
  return [at, at + (clue % LONGEST)];
};

/** A phrase that reads well after “Because of”. It quotes `shown`, in which names are masked. */
export function describeClue(clue: number, unitText: string, shown: string): string {
  if (clue <= 0) return Object.values(PHRASES)[-clue];
  const words = [...unitText.matchAll(WORDS)].slice(...wordsOfClue(clue));
  const last = words[words.length - 1];
  return phraseClue(shown.slice(words[0].index, last.index + last[0].length));
}
