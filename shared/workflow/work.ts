/** The part of a read that its reader edits, and what the core records around each edit. */
import { isEqual, mapValues } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { marksOfRead, overlaid, suggestedLabelling } from '../domain/goldLabels';
import { labelsOf, unitsOf, type UnitKind } from '../domain/layout';
import { askedTraits, guidelineOf, pairKey, readsOfEssay, settingsOf } from '../domain/lookup';
import { marksByUnit, rangeKey } from '../domain/marks';
import type { Code, Essay, Flag, Marks, Read, ReadKind } from '../domain/rows';
import { describeScale, isOnScale } from '../domain/scale';
import { activeLabels, schemeOf } from '../domain/scheme';
import { readerScale } from '../domain/traitScales';
import { listOf } from '../domain/words';
import type { State } from '../log/state';
import { chanceOf } from '../math/random';

export interface Work {
  scores: Record<string, number>;
  code?: Code;
  /** Label ids by `start-end` of the unit. */
  labels: Record<UnitKind, Record<string, string>>;
  note?: string;
  flag?: { kind: Flag; note?: string };
  submitted?: boolean;
  skipped?: boolean;
}

export const emptyRead = (essay: string, reader: string, kind: ReadKind): Read => ({
  essay,
  reader,
  kind,
  status: 'assigned',
  scores: {},
  marks: { sentence: {}, paragraph: {} },
  activeMs: 0,
});

export function blankRead(state: State, essay: string, reader: string): Read {
  const { use } = state.essays.get(essay)!;
  return emptyRead(essay, reader, use === 'practice' || use === 'check' ? use : 'live');
}

/** The labeller of an essay that came in a packet without suggestions. */
export const NO_LABELLER = '';

/** Whether this read shows suggestions. The essay's first reader settles it for the others. */
export function showsSuggestions(state: State, read: Read): boolean {
  const begun = [read, ...readsOfEssay(state, read.essay)].find(
    ({ guideline }) => guideline !== undefined,
  );
  if (begun) return begun.labeller !== undefined;
  const { labelling, unaidedShare } = settingsOf(state);
  const { labeller, fingerprint } = state.essays.get(read.essay)!;
  return labelling && labeller !== NO_LABELLER && chanceOf(fingerprint) >= unaidedShare;
}

function currentMarks(state: State, read: Read, kind: UnitKind): Marks {
  const units = unitsOf(state.essays.get(read.essay)!.layout, kind);
  return marksByUnit(units, marksOfRead(state, read, kind));
}

export function workOf(state: State, read: Read): Work {
  const labels = (kind: UnitKind) =>
    mapValues(currentMarks(state, read, kind), (mark) => mark.label);
  return {
    scores: read.scores,
    code: read.code,
    labels: { sentence: labels('sentence'), paragraph: labels('paragraph') },
    note: read.note,
    flag: read.flag && { kind: read.flag.kind, note: read.flag.note },
    submitted: read.status === 'submitted' || undefined,
    skipped: read.skippedAt !== undefined || undefined,
  };
}

function checkScores(state: State, essay: Essay, before: Work, work: Work): void {
  for (const [key, score] of Object.entries(work.scores)) {
    const trait = state.traits.get(key);
    if (!trait) throw new UserError('That trait is no longer in the project.');
    const scale = readerScale(trait, essay.set);
    if (!isOnScale(scale, score))
      throw new UserError(
        `${score} is not on the scale of ${trait.name}, ${describeScale(scale)}.`,
      );
  }
  if (work.code && Object.keys(work.scores).length)
    throw new UserError('An essay has either scores or a reason why it cannot be scored.');
  if (!work.submitted || work.code) return;
  // A trait added after they submitted does not stop them from correcting the rest.
  const isOwed = (key: string) => !before.submitted || before.code || key in before.scores;
  const unscored = askedTraits(state).filter(([key]) => !(key in work.scores) && isOwed(key));
  if (unscored.length)
    throw new UserError(`Score ${listOf(unscored.map(([, { name }]) => name))} before you submit.`);
}

function editedMarks(state: State, read: Read, kind: UnitKind, work: Work): Marks {
  const essay = state.essays.get(read.essay)!;
  const before = currentMarks(state, read, kind);
  const keys = unitsOf(essay.layout, kind).map(rangeKey);
  const indexOf = new Map(keys.map((key, index) => [key, index]));
  const choices = activeLabels(schemeOf(state, kind)).map((label) => label.id);
  const sentence = essay.layout.flat().map((unit) => work.labels.sentence[rangeKey(unit)]);
  const onOffer =
    kind === 'sentence'
      ? suggestedLabelling(state, essay)
      : overlaid(state, essay, { sentence, paragraph: [] });
  return mapValues(work.labels[kind], (label, key) => {
    if (before[key]?.label === label) return read.marks[kind][key] ?? before[key];
    const index = indexOf.get(key);
    if (index === undefined) throw new UserError(`That ${kind} is no longer in the essay.`);
    if (!choices.includes(label)) throw new UserError(`That is not one of the ${kind} labels.`);
    return { label, suggested: read.labeller && labelsOf(onOffer, kind)[index] };
  });
}

/** The read after its reader's edit, with what could not be recovered later. */
export function withWork(state: State, read: Read, work: Work, now: number): Read {
  const essay = state.essays.get(read.essay)!;
  const before = workOf(state, read);
  if (read.kind === 'practice' && before.submitted && !isEqual(before, work))
    throw new UserError('A practice essay cannot be changed once its known score has been shown.');
  if (work.flag && !work.flag.kind) throw new UserError('Say what the flag is about.');
  checkScores(state, essay, before, work);
  const rescored = !isEqual([before.scores, before.code], [work.scores, work.code]);
  const relabelled = !isEqual(before.labels, work.labels);
  const next: Read = {
    ...read,
    status: work.submitted ? 'submitted' : 'started',
    submittedAt: before.submitted || !work.submitted ? read.submittedAt : now,
    skippedAt: work.skipped && !work.submitted ? (read.skippedAt ?? now) : undefined,
    scores: work.scores,
    code: work.code,
    note: work.note || undefined,
    flag: isEqual(before.flag, work.flag)
      ? read.flag
      : work.flag && { ...work.flag, note: work.flag.note ?? '' },
    guideline: rescored || !read.guideline ? guidelineOf(state).version : read.guideline,
    labeller: showsSuggestions(state, read) ? (read.labeller ?? essay.labeller) : undefined,
  };
  if (relabelled)
    next.marks = mapValues(read.marks, (_, kind) => editedMarks(state, next, kind, work));
  return withBlindness(state, next, { rescored, relabelled });
}

/** Marks what its reader has just changed as not blind, if they had been shown more than their own. */
export function withBlindness(
  state: State,
  read: Read,
  { rescored, relabelled }: { rescored: boolean; relabelled: boolean },
): Read {
  const seen = state.sightings.get(pairKey(read.essay, read.reader));
  const next = { ...read };
  if (seen && rescored) next.notBlind = { ...next.notBlind, scores: true };
  if (seen?.judgments && relabelled) next.notBlind = { ...next.notBlind, labels: true };
  if (seen?.advice && rescored) next.sawAdvice = true;
  return next;
}
