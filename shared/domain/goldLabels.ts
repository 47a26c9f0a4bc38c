/** Gold labels: one human label is gold, agreeing ones are, conflicts wait for a decision. */
import { revote } from '../labelling/revote';
import { perEssay } from '../log/memo';
import type { State } from '../log/state';
import { byParagraph, UNIT_KINDS, unitsOf, type Labelling, type UnitKind } from './layout';
import { countedReads, rulesOf } from './lookup';
import { briefOf, marksOnUnits, NO_LABEL } from './marks';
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

/** A row of stored label ids, as they read today. */
export function inCurrentIds(state: State, kind: UnitKind, ids: string): string {
  const scheme = schemeOf(state, kind);
  return hasRetired(scheme) ? Array.from(ids, (id) => currentId(scheme, id)).join('') : ids;
}

/** What a read gave each unit, or was offered when it did, in today's labels. Else `NO_LABEL`. */
export function labelsOfRead(
  state: State,
  read: Read,
  kind: UnitKind,
  field: keyof Mark = 'label',
): string {
  const { layout } = state.essays.get(read.essay)!;
  const brief = briefOf(read, layout);
  const [start, end] = field === 'label' ? [0, brief.length / 2] : [brief.length / 2, brief.length];
  const cut = end - layout.length;
  const ids = kind === 'sentence' ? brief.slice(start, cut) : brief.slice(cut, end);
  return inCurrentIds(state, kind, ids);
}

/** A read's mark on each unit, in today's labels. */
export function marksOfRead(state: State, read: Read, kind: UnitKind): (Mark | undefined)[] {
  const offered = labelsOfRead(state, read, kind, 'suggested');
  return Array.from(labelsOfRead(state, read, kind), (label, unit) => {
    const suggested = offered[unit] === NO_LABEL ? undefined : offered[unit];
    return label === NO_LABEL ? undefined : { label, suggested };
  });
}

/** Puts a label into its place among sorted ones. */
function withLabel(given: string, label: string): string {
  let at = given.length;
  while (at > 0 && given[at - 1] > label) at--;
  return given.slice(0, at) + label + given.slice(at);
}

export function goldLabels(state: State, essay: string, kind: UnitKind): GoldLabel[] {
  const units = unitsOf(state.essays.get(essay)!.layout, kind);
  const rows = countedReads(state, essay).map((read) => labelsOfRead(state, read, kind));
  const decided = state.labelDecisions.get(essay)?.marks[kind];
  const decisions = decided && marksOnUnits(units, decided);
  return units.map((_, index) => {
    let given = '';
    for (const row of rows) if (row[index] !== NO_LABEL) given = withLabel(given, row[index]);
    const decision = decisions?.[index];
    if (!decision) return { given, label: given[0] === given.at(-1) ? given.at(0) : undefined };
    const basis = decision.basis && [...inCurrentIds(state, kind, decision.basis)].sort().join('');
    const label = inCurrentIds(state, kind, decision.label);
    return { given, label, decision, stale: basis !== undefined && basis !== given };
  });
}

/** Just the ids, remembered: for going through a whole project. */
export const goldIds = perEssay((state, essay) => {
  const [sentence, paragraph] = UNIT_KINDS.map((kind): readonly (string | undefined)[] =>
    goldLabels(state, essay, kind).map(({ label }) => label),
  );
  return { sentence, paragraph };
});

export const hasGoldLabels = (state: State, essay: string): boolean =>
  UNIT_KINDS.some((kind) => goldIds(state, essay)[kind].some(Boolean));

export const needsDecision = ({ label, given, stale }: GoldLabel): boolean =>
  stale === true || (label === undefined && given !== '');

export const inCurrentLabels = (state: State, { outline, sentences }: Labelling): Labelling => ({
  outline: inCurrentIds(state, 'paragraph', outline),
  sentences: sentences.map((ids) => inCurrentIds(state, 'sentence', ids)),
});

/** The essay's stored suggestions, in today's labels. */
export const suggestedLabelling = (state: State, { suggested }: Essay): Labelling =>
  inCurrentLabels(state, suggested);

/** Whether a person has given any label of this essay that counts. */
export const hasHumanLabels = (state: State, essay: string): boolean =>
  state.labelDecisions.has(essay) ||
  countedReads(state, essay).some((read) => briefOf(read, state.essays.get(essay)!.layout).trim());

/** A row of suggested label ids, with people's in their place where there are any. */
export function overlaidIds(suggested: string, human: readonly (string | undefined)[]): string {
  let ids = '';
  for (let unit = 0; unit < suggested.length; unit++) ids += human[unit] ?? suggested[unit];
  return ids;
}

/** Suggestions overlaid with human labels; corrected sentences re-vote their paragraph. */
export function overlaid(
  state: State,
  essay: Essay,
  human: Record<UnitKind, readonly (string | undefined)[]>,
): Labelling {
  const suggested = suggestedLabelling(state, essay);
  const ids = [...overlaidIds(suggested.sentences.join(''), human.sentence)];
  const sentences = byParagraph(essay.layout, ids).map((row) => row.join(''));
  if (suggested.outline.length === human.paragraph.length && human.paragraph.every(Boolean))
    return { sentences, outline: human.paragraph.join('') };
  const votes = revote(suggested, sentences, schemeOf(state, 'paragraph'), rulesOf(state));
  return { sentences, outline: overlaidIds(votes.join(''), human.paragraph) };
}

/** Human labels where they exist and suggestions elsewhere: what scoring models train on. */
export const curatedLabelling = perEssay((state, essay): Labelling => {
  if (!hasHumanLabels(state, essay)) return suggestedLabelling(state, state.essays.get(essay)!);
  return overlaid(state, state.essays.get(essay)!, goldIds(state, essay));
});

/** The curated outline alone, which needs no look at the sentences once every paragraph has gold. */
export const curatedOutline = perEssay((state, essay): string => {
  const labels = goldLabels(state, essay, 'paragraph').map(({ label }) => label);
  return labels.every(Boolean) ? labels.join('') : curatedLabelling(state, essay).outline;
});
