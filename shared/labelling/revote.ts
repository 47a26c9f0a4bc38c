import type { Labelling } from '../domain/layout';
import type { Scheme } from '../domain/rows';
import { currentId } from '../domain/scheme';
import type { Rules } from './rules';
import { voteParagraphs } from './vote';

/**
 * Each paragraph's suggestion: the stored one, or a new vote where a sentence was corrected. One
 * that the vote did not give in the first place, since a labeller knew better, stays.
 */
export function revote(
  suggested: Labelling,
  sentences: readonly string[],
  scheme: Scheme,
  rules: Pick<Rules, 'paragraphs'>,
): string[] {
  if (sentences.every((row, index) => row === suggested.sentences[index]))
    return [...suggested.outline];
  const [before, after] = [suggested.sentences, sentences].map((rows) =>
    voteParagraphs(rows, rules).map(({ label }) => currentId(scheme, label)),
  );
  return Array.from(suggested.outline, (id, index) => (id === before[index] ? after[index] : id));
}
