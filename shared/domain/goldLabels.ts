/** Gold labels: one human label is gold, agreeing ones are, conflicts wait for a decision. */
import { revote } from '../labelling/revote';
import { perEssay } from '../log/memo';
import type { State } from '../log/state';
import { byParagraph, UNIT_KINDS, unitsOf, type Labelling, type UnitKind } from './layout';
import { countedReads, rulesOf } from './lookup';
import { marksOnUnits } from './marks';
import type { DecidedMark, Essay, Mark, Read } from './rows';
import { currentId, hasRetired, schemeOf } from './scheme';

export interface GoldLabel {
  /** Absent if nobody labelled the unit, or if readers differ and nobody has decided. */
  label?: string;
  /** The readers' labels, sorted. */
  given: string;
  decision?: DecidedMark;
  stale?: boolean;
}

/** A read's mark on each unit, in today's labels. */
export function marksOfRead(state: State, read: Read, kind: UnitKind): (Mark | undefined)[] {
  const scheme = schemeOf(state, kind);
  const units = unitsOf(state.essays.get(read.essay)!.layout, kind);
  const marks = marksOnUnits(units, read.marks[kind]);
  if (!hasRetired(scheme)) return marks;
  return marks.map(
    (mark) =>
      mark && {
        label: currentId(scheme, mark.label),
        suggested: mark.suggested && currentId(scheme, mark.suggested),
      },
  );
}

const inCurrentIds = (state: State, kind: UnitKind, ids: string): string[] =>
  [...ids].map((id) => currentId(schemeOf(state, kind), id));

export function goldLabels(state: State, essay: string, kind: UnitKind): GoldLabel[] {
  const units = unitsOf(state.essays.get(essay)!.layout, kind);
  const reads = countedReads(state, essay).map((read) => marksOfRead(state, read, kind));
  const decisions = marksOnUnits(units, state.labelDecisions.get(essay)?.marks[kind] ?? {});
  return decisions.map((decision, index) => {
    let given = '';
    let areAlike = true;
    for (const marks of reads) {
      const label = marks[index]?.label ?? '';
      if (given && label && label !== given[0]) areAlike = false;
      given += label;
    }
    if (!areAlike) given = [...given].sort().join('');
    if (!decision) return { given, label: areAlike ? given[0] : undefined };
    const basis = decision.basis && inCurrentIds(state, kind, decision.basis).sort().join('');
    const [label] = inCurrentIds(state, kind, decision.label);
    return { given, label, decision, stale: basis !== undefined && basis !== given };
  });
}

export const needsDecision = ({ label, given, stale }: GoldLabel): boolean =>
  stale === true || (label === undefined && given !== '');

/** The essay's stored suggestions, in today's labels. */
export function suggestedLabelling(state: State, { suggested }: Essay): Labelling {
  if (!UNIT_KINDS.some((kind) => hasRetired(schemeOf(state, kind)))) return suggested;
  return {
    outline: inCurrentIds(state, 'paragraph', suggested.outline).join(''),
    sentences: suggested.sentences.map((ids) => inCurrentIds(state, 'sentence', ids).join('')),
  };
}

/** Whether a person has given any label of this essay that counts. */
export const hasHumanLabels = (state: State, essay: string): boolean =>
  state.labelDecisions.has(essay) ||
  countedReads(state, essay).some(({ marks }) =>
    Object.values(marks).some((ofKind) => Object.keys(ofKind).length),
  );

/** Suggestions overlaid with human labels; corrected sentences re-vote their paragraph. */
export function overlaid(
  state: State,
  essay: Essay,
  human: Record<UnitKind, readonly (string | undefined)[]>,
): Labelling {
  const suggested = suggestedLabelling(state, essay);
  const ids = [...suggested.sentences.join('')].map((id, index) => human.sentence[index] ?? id);
  const sentences = byParagraph(essay.layout, ids).map((row) => row.join(''));
  const votes = revote(suggested, sentences, schemeOf(state, 'paragraph'), rulesOf(state));
  return { sentences, outline: votes.map((id, index) => human.paragraph[index] ?? id).join('') };
}

/** Human labels where they exist and suggestions elsewhere: what scoring models train on. */
export const curatedLabelling = perEssay((state, essay): Labelling => {
  if (!hasHumanLabels(state, essay)) return suggestedLabelling(state, state.essays.get(essay)!);
  const labels = (kind: UnitKind) => goldLabels(state, essay, kind).map(({ label }) => label);
  return overlaid(state, state.essays.get(essay)!, {
    sentence: labels('sentence'),
    paragraph: labels('paragraph'),
  });
});

/** The curated outline alone, which needs no look at the sentences once every paragraph has gold. */
export const curatedOutline = perEssay((state, essay): string => {
  const labels = goldLabels(state, essay, 'paragraph').map(({ label }) => label);
  return labels.every(Boolean) ? labels.join('') : curatedLabelling(state, essay).outline;
});
