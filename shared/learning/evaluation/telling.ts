import { meanBy, partition } from 'es-toolkit';
import { UNIT_KINDS } from '../../domain/layout';
import { corpusOf } from '../organization/sequences';
import { holdersOf, mostTelling } from '../organization/subsequences';
import { trainingOf } from './crossValidate';
import type { Part } from './dataset';
import type { TellingSubsequence } from './results';

const SHOWN = 8;

/** The label subsequences that say most about the score, of paragraphs and of sentences. */
export function tellingSubsequences({ essays, scale }: Part): TellingSubsequence[] {
  const corpus = corpusOf(essays);
  const all = trainingOf(essays, [...essays.keys()]);
  return UNIT_KINDS.flatMap((kind) =>
    mostTelling(corpus[kind], all, scale, SHOWN).flatMap(({ labels, gain }) => {
      const holders = holdersOf(corpus[kind], labels);
      const sides = partition(all.rows, (row) => holders[row] === 1);
      if (!sides[1].length) return [];
      const [meanWith, meanWithout] = sides.map((rows) => meanBy(rows, (row) => essays[row].gold));
      return { kind, labels, gain, meanWith, meanWithout, count: sides[0].length };
    }),
  );
}
