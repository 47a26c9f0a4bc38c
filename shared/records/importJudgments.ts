/** The reads, gold scores and gold labels that one record brings. */
import { groupBy, isEqual } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { basisFrom, goldOf, valueOf } from '../domain/gold';
import { coveringSpans, unitsOf, type Span, type UnitKind } from '../domain/layout';
import { countedReads, isCounted, pairKey, readOf } from '../domain/lookup';
import { marksByUnit } from '../domain/marks';
import type { Decision, Essay, Marks, Read, Trait } from '../domain/rows';
import { describeScale, isOnScale, isWithinScale, roundToScale } from '../domain/scale';
import { activeLabels, findLabel, schemeOf } from '../domain/scheme';
import { finalScale, readerScale } from '../domain/traitScales';
import { listOf } from '../domain/words';
import { FINAL, type EssayRecord, type RecordMark, type RecordRead } from '../formats/record';
import { put, type Edit } from '../log/event';
import type { State } from '../log/state';
import { traitNamesOf } from './importScales';

export interface Target {
  state: State;
  key: string;
  essay: Essay;
  record: EssayRecord;
  traitNamed(name: string): { key: string; trait: Trait };
  personNamed(name: string): string;
  /** Chooses between what the project has and what the record brings. */
  choose<T>(stored: T | undefined, given: T | undefined): T | undefined;
}

function offScale(score: number, name: string, scale: Trait['scale']): UserError {
  return new UserError(
    `the ${name} score ${score} is not on the scale ${describeScale(scale)}. Correct it, or choose the scale that the file uses (on the command line, --scale MIN:MAX:STEP).`,
  );
}

function marksFrom(target: Target, kind: UnitKind, spans: readonly RecordMark[] = []): Marks {
  if (!spans.length) return {};
  const scheme = schemeOf(target.state, kind);
  const idOf = (name: string) => {
    const label = findLabel(scheme, name);
    if (label) return label.id;
    const letters = listOf(activeLabels(scheme).map(({ letter }) => letter));
    throw new UserError(`“${name}” is not a ${kind} label. This project has ${letters}.`);
  };
  const known = spans.map(({ start, end, label, suggested }) => {
    if (end > target.record.text.length || start >= end)
      throw new UserError(`the span ${start}–${end} does not lie inside the text.`);
    return { start, end, label: idOf(label), suggested: suggested && idOf(suggested) };
  });
  const units = unitsOf(target.essay.layout, kind);
  const covering = coveringSpans(units, known);
  return marksByUnit(
    units,
    covering.map((span) => span && { label: span.label, suggested: span.suggested }),
  );
}

function mergedMarks<M extends { label: string }>(
  target: Target,
  stored: Record<string, M> = {},
  given: Record<string, M>,
): Record<string, M> {
  const marks = { ...stored };
  for (const [unit, mark] of Object.entries(given))
    if (target.choose(stored[unit]?.label, mark.label) !== stored[unit]?.label) marks[unit] = mark;
  return marks;
}

/** `spellings` are all the ways in which the record writes one rater's name. */
function scoresBy(target: Target, spellings: string[], given: RecordRead): Record<string, number> {
  const scores: Record<string, number> = {};
  for (const name of traitNamesOf(target.record))
    for (const rater of spellings) {
      const score = target.record.scores?.[name]?.[rater] ?? given.draft?.[name];
      if (typeof score !== 'number') continue;
      const { key, trait } = target.traitNamed(name);
      const scale = readerScale(trait, target.essay.set);
      if (!isOnScale(scale, score)) throw offScale(score, name, scale);
      if (key in scores && scores[key] !== roundToScale(scale, score))
        throw new UserError(`“${rater}” gives two different scores for ${name}. Keep one.`);
      scores[key] = roundToScale(scale, score);
    }
  return scores;
}

function readBy(target: Target, reader: string, spellings: string[]): Read {
  const works = new Map(Object.entries(target.record.reads ?? {}));
  const given: RecordRead = Object.assign({}, ...spellings.map((rater) => works.get(rater)));
  const stored = readOf(target.state, target.key, reader);
  const scores = { ...stored?.scores };
  for (const [trait, score] of Object.entries(scoresBy(target, spellings, given)))
    scores[trait] = target.choose(stored && valueOf(stored, trait), score) as number;
  const marks = (kind: UnitKind, spans?: Span[]) =>
    mergedMarks(target, stored?.marks[kind], marksFrom(target, kind, spans));
  const numeric = Object.entries(scores).filter(([, score]) => typeof score === 'number');
  const code = numeric.length ? undefined : target.choose(stored?.code, given.code);
  return {
    essay: target.key,
    reader,
    kind: given.kind ?? 'live',
    labeller: given.labeller,
    guideline: given.guideline,
    activeMs: given.activeMs ?? 0,
    submittedAt: given.submittedAt ? Date.parse(given.submittedAt) : undefined,
    notBlind: given.notBlind,
    sawAdvice: given.sawAdvice,
    flag: given.flag && { ...given.flag, note: given.flag.note ?? '' },
    ...stored,
    status: given.draft && stored?.status !== 'submitted' ? 'started' : 'submitted',
    scores: Object.fromEntries(numeric),
    code,
    note: target.choose(stored?.note, given.note),
    marks: {
      sentence: marks('sentence', given.spans),
      paragraph: marks('paragraph', given.paragraphSpans),
    },
  };
}

function decisionOn(target: Target, name: string, reads: Read[]): Edit[] {
  const { state, key: essay, record } = target;
  const { key, trait } = target.traitNamed(name);
  const about = record.traits?.[name] ?? {};
  const value = about.code ?? record.scores?.[name]?.[FINAL];
  if (value === undefined || about.byRule) return [];
  const scale = finalScale(trait, target.essay.set);
  if (typeof value === 'number' && !isWithinScale(scale, value)) throw offScale(value, name, scale);
  const stored = state.decisions.get(pairKey(essay, key));
  // A spreadsheet that was saved from the project holds the rule's result beside the reads.
  const ruled = !stored && reads.length > 0 && state.essays.has(essay) && goldOf(state, essay, key);
  if (ruled && !about.decidedBy && (ruled.score ?? ruled.code) === value) return [];
  if (isEqual(target.choose(stored?.value, value), stored?.value)) return [];
  const decision: Decision = { essay, trait: key, value, reason: about.reason };
  if (about.advised) decision.advised = true;
  if (about.decidedBy) decision.by = target.personNamed(about.decidedBy);
  const counted = new Map([...countedReads(state, essay), ...reads].map((r) => [r.reader, r]));
  const basis = basisFrom([...counted.values()].filter(isCounted), key);
  if (basis.length) decision.basis = basis;
  return [put('decisions', pairKey(essay, key), decision)];
}

function goldLabelEdits(target: Target): Edit[] {
  const stored = target.state.labelDecisions.get(target.key)?.marks;
  const decided = (kind: UnitKind, spans: EssayRecord['spans'] = []) => {
    const given = marksFrom(
      target,
      kind,
      spans.filter((span) => !span.byRule),
    );
    return mergedMarks<{ label: string }>(target, stored?.[kind], given);
  };
  const marks = {
    sentence: decided('sentence', target.record.spans),
    paragraph: decided('paragraph', target.record.paragraphSpans),
  };
  const isEmpty = Object.values(marks).every((ofKind) => !Object.keys(ofKind).length);
  return isEmpty ? [] : [put('labelDecisions', target.key, { marks })];
}

export function judgmentEdits(target: Target): Edit[] {
  const { record, key } = target;
  const raters = new Set([
    ...Object.values(record.scores ?? {}).flatMap(Object.keys),
    ...Object.keys(record.reads ?? {}),
  ]);
  raters.delete(FINAL);
  const reads = Object.entries(groupBy([...raters], target.personNamed)).map(
    ([reader, spellings]) => readBy(target, reader, spellings),
  );
  return [
    ...reads.map((read) => put('reads', pairKey(key, read.reader), read)),
    ...traitNamesOf(record).flatMap((name) => decisionOn(target, name, reads)),
    ...goldLabelEdits(target),
  ];
}
