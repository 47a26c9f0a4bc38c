/** Blind re-reading: suspects mixed with random controls, and how often each group is overturned. */
import { minBy } from 'es-toolkit';
import { GROUPS, type Batch, type Group, type Judged, type Subject } from '../domain/curation';
import { goldOf, valueOf } from '../domain/gold';
import { goldLabels, marksOfRead } from '../domain/goldLabels';
import { unitsOf } from '../domain/layout';
import { pairKey, readOf, readsOfEssay } from '../domain/lookup';
import { rangeKey } from '../domain/marks';
import { tidy } from '../domain/scale';
import { currentId, schemeOf } from '../domain/scheme';
import { finalScale, readerScale, rescale } from '../domain/traitScales';
import { put, type Edit } from '../log/event';
import type { State } from '../log/state';
import { wilson, type Interval } from '../math/intervals';
import { shuffled, type Random } from '../math/random';
import { mayTake } from '../workflow/queue';
import { blankRead } from '../workflow/work';
import { goldNow, subjectKey, unitIndex } from './review';

type Item = Batch['items'][number];

export interface Order {
  /** Open ones, the most doubtful first. */
  suspects: readonly Subject[];
  size: number;
  /** Without it, one for each suspect. */
  controls?: number;
  readers: readonly string[];
}

/** Someone who has read an essay, or been shown anything about it, cannot read it blind. */
const isFresh = (state: State, reader: string, essay: string) =>
  mayTake(state, reader, essay) && !state.sightings.has(pairKey(essay, reader));

/** A gold judgment of the same kind as `like`, drawn from another essay. */
function judgmentIn(state: State, essay: string, like: Subject, random: Random): Subject[] {
  if ('trait' in like)
    return goldOf(state, essay, like.trait).score === undefined ? [] : [{ ...like, essay }];
  const labels = goldLabels(state, essay, like.kind);
  const units = unitsOf(state.essays.get(essay)!.layout, like.kind);
  const labelled = units.filter((_, index) => labels[index].label);
  return shuffled(labelled, random).map((unit) => ({ ...like, essay, unit: rangeKey(unit) }));
}

/**
 * One judgment an essay, so that the outcomes are independent. Each control goes to the reader of a
 * suspect, so that a harsh reader weighs on both groups alike.
 */
export function planBatch(state: State, order: Order, random: Random): Item[] {
  const isFree = (essay: string) =>
    state.essays.get(essay)!.use === 'corpus' &&
    !readsOfEssay(state, essay).some(({ kind }) => kind === 'reread');
  const items = new Map<string, Item>();
  const add = (subject: Subject, reader: string, group: Group) =>
    items.set(subject.essay, { subject, reader, group, given: goldNow(state, subject)! });

  const loads = new Map(order.readers.map((reader) => [reader, 0]));
  for (const subject of order.suspects) {
    if (items.size === order.size) break;
    if (items.has(subject.essay) || !isFree(subject.essay)) continue;
    const able = order.readers.filter((reader) => isFresh(state, reader, subject.essay));
    const reader = minBy(able, (each) => loads.get(each)!);
    if (reader === undefined) continue;
    loads.set(reader, loads.get(reader)! + 1);
    add(subject, reader, 'suspect');
  }

  const sent = [...items.values()];
  const suspected = new Set(order.suspects.map(subjectKey));
  const pool = new Set(shuffled([...state.essays.keys()], random));
  for (let turn = 0; sent.length && turn < (order.controls ?? sent.length); turn++) {
    const { subject: like, reader } = sent[turn % sent.length];
    for (const essay of pool) {
      if (items.has(essay) || !isFree(essay) || !isFresh(state, reader, essay)) continue;
      const control = judgmentIn(state, essay, like, random).find(
        (subject) => !suspected.has(subjectKey(subject)),
      );
      if (!control) continue;
      pool.delete(essay);
      add(control, reader, 'control');
      break;
    }
  }
  return shuffled([...items.values()], random);
}

/** The reads of both groups are alike in every field but their random place in the queue. */
export const rereadEdits = (state: State, items: readonly Item[]): Edit[] =>
  items.map(({ subject: { essay }, reader }, index) =>
    put('reads', pairKey(essay, reader), {
      ...blankRead(state, essay, reader),
      kind: 'reread',
      order: state.reads.size + index,
    }),
  );

/** `unusable`: withdrawn, not blind after all, or submitted without the label in question. */
export type Outcome =
  { status: 'waiting' | 'unusable' } | { status: 'upheld' | 'overturned'; value: Judged };

export function outcomeOf(state: State, { subject, reader, given }: Item): Outcome {
  const read = readOf(state, subject.essay, reader);
  if (read?.kind !== 'reread' || !state.essays.has(subject.essay)) return { status: 'unusable' };
  if (read.status !== 'submitted') return { status: 'waiting' };
  const verdict = (value: Judged, isOverturned: boolean) =>
    ({ status: isOverturned ? 'overturned' : 'upheld', value }) as const;

  if (!('trait' in subject)) {
    const label = marksOfRead(state, read, subject.kind)[unitIndex(state, subject)]?.label;
    if (!label || read.notBlind?.labels) return { status: 'unusable' };
    return verdict(label, label !== currentId(schemeOf(state, subject.kind), String(given)));
  }
  const [value, trait] = [valueOf(read, subject.trait), state.traits.get(subject.trait)];
  if (value === undefined || !trait || read.notBlind?.scores) return { status: 'unusable' };
  if (typeof value !== 'number') return verdict(value, true);
  const { set } = state.essays.get(subject.essay)!;
  const [own, final] = [readerScale(trait, set), finalScale(trait, set)];
  const steps = tidy(Math.abs(rescale(Number(given), final, own) - value) / own.step);
  return verdict(rescale(value, own, final), steps > trait.resolution.closeSteps);
}

export interface Rate extends Interval {
  value: number;
}

export interface GroupResult {
  sent: number;
  waiting: number;
  /** Blind re-reads that judged the score or label in question. */
  read: number;
  overturned: number;
  rate?: Rate;
}

/** Newcombe's interval for the difference of two shares, from their Wilson intervals. */
export function differenceOf(a: Rate, b: Rate): Rate {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

export interface BatchResult {
  groups: Record<Group, GroupResult>;
  /** The suspects' rate less the controls'. */
  difference?: Rate;
}

export function resultOf(
  outcomes: readonly { status: Outcome['status']; group: Group }[],
): BatchResult {
  const [suspect, control] = GROUPS.map((group): GroupResult => {
    const own = outcomes.filter((outcome) => outcome.group === group);
    const [waiting, upheld, overturned] = ['waiting', 'upheld', 'overturned'].map(
      (wanted) => own.filter(({ status }) => status === wanted).length,
    );
    const read = upheld + overturned;
    const value = overturned / read;
    const rate = read ? { value, ...wilson(value, read) } : undefined;
    return { sent: own.length, waiting, read, overturned, rate };
  });
  const difference = suspect.rate && control.rate && differenceOf(suspect.rate, control.rate);
  return { groups: { suspect, control }, difference };
}
