/** Relabelling search results. Each decision remembers the one it replaced, so undo outlasts a restart. */
import { mapValues, pickBy } from 'es-toolkit';
import { goldLabels } from '../domain/goldLabels';
import { UNIT_KINDS, unitsOf, type UnitKind } from '../domain/layout';
import { marksByUnit, marksOnUnits, rangeKey } from '../domain/marks';
import type { DecidedMark } from '../domain/rows';
import { put, remove, type Edit } from '../log/event';
import type { State } from '../log/state';

export interface Batch {
  time: number;
  kind: UnitKind;
  label: string;
  units: number;
}

export function relabelled(
  state: State,
  essay: string,
  units: readonly number[],
  { time, kind, label, by }: Omit<Batch, 'units'> & { by: string },
): Edit {
  const ranges = unitsOf(state.essays.get(essay)!.layout, kind);
  const gold = goldLabels(state, essay, kind);
  const { marks = { sentence: {}, paragraph: {} } } = state.labelDecisions.get(essay) ?? {};
  const decided = marksByUnit(ranges, marksOnUnits(ranges, marks[kind]));
  for (const unit of units) {
    const key = rangeKey(ranges[unit]);
    const batch = { time, replaced: decided[key] };
    decided[key] = { label, by, basis: gold[unit].given || undefined, batch };
  }
  return put('labelDecisions', essay, { marks: { ...marks, [kind]: decided } });
}

/** The person's latest relabelling of which anything still stands. */
export function lastBatch(state: State, person: string): Batch | undefined {
  let last: Batch | undefined;
  for (const { marks } of state.labelDecisions.values())
    for (const kind of UNIT_KINDS)
      for (const { batch, by, label } of Object.values(marks[kind])) {
        if (!batch || by !== person || batch.time < (last?.time ?? 0)) continue;
        if (last?.time !== batch.time) last = { time: batch.time, kind, label, units: 0 };
        last.units++;
      }
  return last;
}

/** Labels that anyone has decided since stay as they are. */
export function undone(state: State, person: string, time: number): Edit[] {
  const isOfBatch = ({ batch, by }: DecidedMark) => batch?.time === time && by === person;
  return [...state.labelDecisions].flatMap(([essay, before]) => {
    if (!UNIT_KINDS.some((kind) => Object.values(before.marks[kind]).some(isOfBatch))) return [];
    const marks = mapValues(before.marks, (ofKind) => {
      const restored = mapValues(ofKind, (mark) => (isOfBatch(mark) ? mark.batch!.replaced : mark));
      return pickBy(restored, (mark) => !!mark) as Record<string, DecidedMark>;
    });
    const isEmpty = UNIT_KINDS.every((kind) => !Object.keys(marks[kind]).length);
    return isEmpty ? remove('labelDecisions', essay) : put('labelDecisions', essay, { marks });
  });
}
