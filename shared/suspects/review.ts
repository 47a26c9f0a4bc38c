/** Where a suspect stands today, and the edits that record what someone made of it. */
import type { Judged, Review, Subject, Verdict } from '../domain/curation';
import { UserError } from '../domain/errors';
import { goldsOf } from '../domain/gold';
import { goldIds, goldLabels } from '../domain/goldLabels';
import { unitsOf } from '../domain/layout';
import { pairKey } from '../domain/lookup';
import { rangeOfKey } from '../domain/marks';
import type { DecidedMark, Decision } from '../domain/rows';
import { put, remove, type Edit } from '../log/event';
import type { State } from '../log/state';
import { labelDecision, scoreDecision } from '../workflow/disputes';

type LabelSubject = Extract<Subject, { unit: string }>;

export const subjectKey = (subject: Subject): string =>
  pairKey(subject.essay, 'trait' in subject ? subject.trait : `${subject.kind}/${subject.unit}`);

/** A unit's place in its essay, or -1 if the boundaries have moved. */
export function unitIndex(state: State, { essay, kind, unit }: LabelSubject): number {
  const [start, end] = rangeOfKey(unit);
  const units = unitsOf(state.essays.get(essay)!.layout, kind);
  return units.findIndex((range) => range[0] === start && range[1] === end);
}

/** Today's gold, if there is any. */
export function goldNow(state: State, subject: Subject): Judged | undefined {
  if (!state.essays.has(subject.essay)) return undefined;
  return 'trait' in subject
    ? goldsOf(state, subject.essay).get(subject.trait)?.score
    : goldIds(state, subject.essay)[subject.kind][unitIndex(state, subject)];
}

/** A review lapses when the gold changes after it. */
export function reviewOf(state: State, subject: Subject): Review | undefined {
  const review = state.reviews.get(subjectKey(subject));
  return review && goldNow(state, subject) === (review.value ?? review.given) ? review : undefined;
}

/** Whether it is still as the search found it, and nobody has reviewed it. */
export const isOpen = (state: State, { subject, given }: { subject: Subject; given: Judged }) =>
  goldNow(state, subject) === given && !reviewOf(state, subject);

export interface Finding {
  subject: Subject;
  /** The gold that the reviewer was looking at. */
  given: Judged;
  verdict: Verdict;
  value?: Judged;
  reason?: string;
}

function goldEdit(state: State, { subject, value, reason }: Finding, by: string): Edit {
  const why = { essay: subject.essay, by, reason: reason || 'Changed in a review of suspects.' };
  if ('trait' in subject) {
    if (typeof value !== 'number') throw new UserError('Say which score to change it to.');
    return scoreDecision(state, { ...why, advised: true }, subject.trait, value);
  }
  if (typeof value !== 'string') throw new UserError('Say which label to change it to.');
  const chosen = { sentence: {}, paragraph: {}, [subject.kind]: { [subject.unit]: value } };
  return labelDecision(state, why, chosen);
}

export function reviewEdits(state: State, finding: Finding, by: string, time: number): Edit[] {
  const { subject, given, verdict, value } = finding;
  if (goldNow(state, subject) !== given)
    throw new UserError('This has been changed since you opened it. Look again.', 'conflict');
  const [key, review] = [subjectKey(subject), { subject, verdict, given, by, time }];
  if (verdict !== 'change') return [put('reviews', key, review)];
  if (value === given) throw new UserError('That is what it has already. Keep it instead.');
  const replaced =
    'trait' in subject
      ? state.decisions.get(key)
      : goldLabels(state, subject.essay, subject.kind)[unitIndex(state, subject)].decision;
  return [goldEdit(state, finding, by), put('reviews', key, { ...review, value, replaced })];
}

/** Puts the gold back exactly as it was, with its author and reason. */
export function undoEdits(state: State, subject: Subject): Edit[] {
  const [key, review] = [subjectKey(subject), reviewOf(state, subject)];
  if (!review)
    throw new UserError('That review no longer stands, so there is nothing to undo.', 'conflict');
  const edits = [remove('reviews', key)];
  if (review.verdict !== 'change') return edits;
  if ('trait' in subject) {
    const before = review.replaced as Decision | undefined;
    return [...edits, before ? put('decisions', key, before) : remove('decisions', key)];
  }
  const { essay, kind, unit } = subject;
  const marks = { sentence: {}, paragraph: {}, ...state.labelDecisions.get(essay)?.marks };
  const ofKind: Record<string, DecidedMark> = (marks[kind] = { ...marks[kind] });
  if (review.replaced) ofKind[unit] = review.replaced as DecidedMark;
  else delete ofKind[unit];
  const isEmpty = Object.values(marks).every((each) => !Object.keys(each).length);
  return [
    ...edits,
    isEmpty ? remove('labelDecisions', essay) : put('labelDecisions', essay, { marks }),
  ];
}
