/**
 * The table that scripts/word-table builds. Its rows are sorted and are searched as they are, so
 * loading it costs one JSON parse. A row is `word,flags,phoneme bits,lemma,emotion,age,imagery`:
 *
 * - flags: `n` mostly a noun; `c` only ever written with a capital; `p`, `l` or `o` the name of a
 *   person, location or organization when it has a capital;
 * - emotion: `p`, `n`, `u` (neutral) or `b` (both), a capital if strong;
 * - age: in tenths of a year. An empty emotion, age or imagery is the lemma's.
 */
import rows from '#resources/words/table.json';
import { emotionOf, SENTIMENTS, type NormKind } from './norms';

export type NameKind = 'person' | 'location' | 'organization' | 'other';

export interface Entry extends Record<NormKind, number | undefined> {
  lemma: string;
  isNoun: boolean;
  isProperOnly: boolean;
  name: NameKind | undefined;
  phonemeBits: number | undefined;
}

const NAME_FLAGS: Record<string, NameKind> = { p: 'person', l: 'location', o: 'organization' };

function findRow(word: string): string | undefined {
  const key = `${word},`;
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle] < key) low = middle + 1;
    else high = middle;
  }
  return rows[low]?.startsWith(key) ? rows[low] : undefined;
}

function decodeEmotion(code: string): number {
  const lower = code.toLowerCase();
  return emotionOf(SENTIMENTS['pnub'.indexOf(lower)], code === lower ? 'weak' : 'strong');
}

/** What is known of a lower-case word, with the stand-ins for its norms. */
export function lookUp(word: string): Entry | undefined {
  const row = findRow(word);
  if (!row) return undefined;
  const [, flags, bits, lemma, emotion, age, imagery] = row.split(',');
  const base = lemma ? lookUp(lemma) : undefined;
  return {
    lemma: lemma || word,
    isNoun: flags.includes('n'),
    isProperOnly: flags.includes('c'),
    name: NAME_FLAGS[flags.slice(-1)],
    phonemeBits: bits ? Number(bits) : undefined,
    emotion: emotion ? decodeEmotion(emotion) : base?.emotion,
    age: age ? Number(age) / 10 : base?.age,
    imagery: imagery ? Number(imagery) : base?.imagery,
  };
}
