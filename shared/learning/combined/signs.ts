import { hashOf } from '../../math/hash';
import type { Reading } from './reading';
import type { Tally } from './tally';

/** What the flags go by. */
export interface Signs {
  words: number;
  /** The share of its words that repeat an earlier passage. */
  repeated: number;
  /** The share of its letters that stand in English words, names and numbers aside. */
  english: number;
  /** The hashes of the content words that it uses most. */
  subjects: number[];
  /** The hash of its prompt, or of none. */
  prompt: number;
}

const SUBJECTS = 8;

export function signsOf({ repeated }: Reading, tally: Tally, prompt = ''): Signs {
  const { words, types, typeCounts, lemmas, lemmaCounts } = tally;
  let [letters, known] = [0, 0];
  types.forEach((word, at) => {
    if (word.class === 'name' || word.class === 'number') return;
    letters += word.text.length * typeCounts[at];
    if (word.class !== 'unknown') known += word.text.length * typeCounts[at];
  });
  const subjects = [...lemmas.keys()]
    .filter((at) => lemmaCounts[at] > 1 || lemmas.length < 5 * SUBJECTS)
    .sort((a, b) => lemmaCounts[b] - lemmaCounts[a] || lemmas[a] - lemmas[b])
    .slice(0, SUBJECTS)
    .map((at) => lemmas[at]);
  return {
    words: words.length,
    repeated,
    english: known / (letters || 1),
    subjects,
    prompt: hashOf(prompt),
  };
}
