import type { Judgments, ReadView } from '#shared/api/essays';
import { goldOf } from '#shared/domain/gold';
import { curatedLabelling, goldLabels, marksOfRead } from '#shared/domain/goldLabels';
import type { UnitKind } from '#shared/domain/layout';
import { countedReads, pairKey, personName, readsOfEssay, traitsOf } from '#shared/domain/lookup';
import type { Read } from '#shared/domain/rows';
import { finalScale } from '#shared/domain/traitScales';
import type { State } from '#shared/log/state';
import { createHash } from 'node:crypto';

function readView(state: State, read: Read): ReadView {
  const { reader, kind, status, flag, activeMs } = read;
  const labels = (unit: UnitKind) =>
    marksOfRead(state, read, unit).map((mark) => mark?.label ?? null);
  const about = { reader, name: personName(state, reader), kind, status, flag, activeMs };
  // A draft is its reader's own until they submit it; only a flag is meant for the lead at once.
  if (status !== 'submitted')
    return { ...about, isBlind: true, scores: {}, labels: { sentence: [], paragraph: [] } };
  return {
    ...about,
    isBlind: !read.notBlind?.scores,
    scores: read.scores,
    code: read.code,
    note: read.note,
    labels: { sentence: labels('sentence'), paragraph: labels('paragraph') },
  };
}

export function digestOfReads(state: State, essay: string): string {
  const reads = countedReads(state, essay).map(({ scores, code, marks }) => [scores, code, marks]);
  return createHash('sha256').update(JSON.stringify(reads)).digest('base64url');
}

/** Everyone's work on an essay. The caller must have asked `withholding` first. */
export function judgmentsOf(state: State, essay: string): Judgments {
  const { set } = state.essays.get(essay)!;
  return {
    reads: readsOfEssay(state, essay).map((read) => readView(state, read)),
    gold: traitsOf(state).map(([key, trait]) => {
      const decision = state.decisions.get(pairKey(essay, key));
      return {
        ...goldOf(state, essay, key),
        trait: key,
        scale: finalScale(trait, set),
        reason: decision?.reason,
        decidedBy: decision?.by && personName(state, decision.by),
      };
    }),
    goldLabels: {
      sentence: goldLabels(state, essay, 'sentence'),
      paragraph: goldLabels(state, essay, 'paragraph'),
    },
    labels: curatedLabelling(state, essay),
    seen: digestOfReads(state, essay),
  };
}
