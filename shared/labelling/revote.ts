import type { Labelling } from '../domain/layout';
import type { Scheme } from '../domain/rows';
import { currentId } from '../domain/scheme';
import { voteParagraphs } from './vote';

/** Each paragraph's suggestion: the stored one, or a new vote where a sentence was corrected. */
export function revote(
  suggested: Labelling,
  sentences: readonly string[],
  scheme: Scheme,
): string[] {
  const isCorrected = (row: string, index: number) => row !== suggested.sentences[index];
  if (!sentences.some(isCorrected)) return [...suggested.outline];
  const votes = voteParagraphs(sentences);
  return sentences.map((row, index) =>
    isCorrected(row, index) ? currentId(scheme, votes[index].label) : suggested.outline[index],
  );
}
