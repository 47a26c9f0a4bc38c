import { oncePer } from '../../domain/oncePer';
import type { Norms } from '../system';
import { distinct, type Passage, type Token } from './family';
import { BEAUTIFUL_FROM, letterBits } from './letters';
import { NORM_KINDS, type NormKind } from './norms';
import { lookUp, type NameKind } from './wordTable';

/** All that the families need of a word, however it is capitalised. */
export interface Word extends Record<NormKind, number | undefined> {
  /** In lower case, without accents or an ending such as `'s`. A placeholder stays as it is. */
  key: string;
  /** False for a misspelling, or any other word that no table has. */
  isKnown: boolean;
  isNoun: boolean;
  isProperOnly: boolean;
  /** Stands for something that was masked, as `@PERSON1` does. */
  isPlaceholder: boolean;
  /** What it names if it is used as a name. */
  name: NameKind | undefined;
  /** Present for words that can be beautiful. */
  letterBits: number | undefined;
  phonemeBits: number | undefined;
  /** Scratch for `distinct`. */
  lastPass: number;
}

/** Cuts a text into its words. Within a text, words with the same key are the same object. */
export type Lexicon = (text: string) => Passage;

const WORD = /@[A-Z]+\d*|\p{L}[\p{L}\p{M}]*(?:['’_]\p{L}+)*/gu;
const MAX_CACHED_WORDS = 200_000;

/** ASAP writes `@PERSON1`; ELLIPSE and PERSUADE write `Generic_Name` and `STUDENT_NAME`. */
const PLACEHOLDER = /^@|^generic_|_name$/;
const PLACEHOLDER_NAMES: [RegExp, NameKind][] = [
  [/location|city|state/, 'location'],
  [/organization|school|store/, 'organization'],
  [/caps|other/, 'other'],
  [/person|@dr|name/, 'person'],
];

const NEGATED: Record<string, string> = { "can't": 'can', "won't": 'will', "shan't": 'shall' };

function keyOf(written: string): string {
  const lower = written.toLowerCase();
  if (/^[a-z]+$/.test(lower)) return lower;
  const plain = lower.normalize('NFD').replace(/\p{M}/gu, '').replace(/’/g, "'");
  return NEGATED[plain] ?? plain.replace(/(?<=.)(n't|'(s|m|re|ve|ll|d))$/, '');
}

function createLexicon(norms: Norms): Lexicon {
  function describe(key: string): Word {
    const entry = lookUp(key);
    const [imagery, age, emotion] = NORM_KINDS.map((kind) => {
      const rated = norms[kind];
      if (!rated) return entry?.[kind];
      const form = [key, entry?.lemma].find((form) => form && Object.hasOwn(rated, form));
      return form ? rated[form] : undefined;
    });
    const isPlaceholder = PLACEHOLDER.test(key);
    // A misspelling is an unlikely string of letters too, so only real words can be beautiful.
    const canBeBeautiful = entry && !entry.isProperOnly && key.length >= BEAUTIFUL_FROM;
    return {
      key,
      imagery,
      age,
      emotion,
      isKnown: entry !== undefined || key.length === 1 || isPlaceholder || age !== undefined,
      isNoun: entry?.isNoun ?? false,
      isProperOnly: entry?.isProperOnly ?? false,
      isPlaceholder,
      name: isPlaceholder ? PLACEHOLDER_NAMES.find(([tag]) => tag.test(key))?.[1] : entry?.name,
      letterBits: canBeBeautiful ? letterBits(key) : undefined,
      phonemeBits: entry?.phonemeBits,
      lastPass: 0,
    };
  }

  const cache = new Map<string, Word>();
  function remember(written: string): Word {
    const key = keyOf(written);
    const word = cache.get(key) ?? describe(key);
    cache.set(key, word).set(written, word);
    return word;
  }

  return (text) => {
    if (cache.size > MAX_CACHED_WORDS) cache.clear();
    const tokens: Token[] = [];
    for (let match; (match = WORD.exec(text));) {
      const word = cache.get(match[0]) ?? remember(match[0]);
      tokens.push({ word, start: match.index, end: WORD.lastIndex });
    }
    const words = tokens.map((token) => token.word);
    return { text, tokens, words, vocabulary: distinct(words) };
  };
}

export const standInLexicon = createLexicon({});
const ratedLexicon = oncePer(createLexicon);

/** Any kind of norm that is absent comes from its stand-in. */
export const lexiconFor = (norms: Norms): Lexicon =>
  NORM_KINDS.some((kind) => norms[kind]) ? ratedLexicon(norms) : standInLexicon;
