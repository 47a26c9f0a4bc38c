/** Judgments boiled down to their distinct patterns, which is what makes resampling quick. */
import { range, sumBy } from 'es-toolkit';
import { RESAMPLES, type BootstrapOptions } from '../math/intervals';
import { DEFAULT_SEED, seededRandom, shuffled } from '../math/random';
import type { PairTable } from './pairs';

/** What the readers of one essay, paragraph or sentence gave it, as places in a list of values. */
export type Unit = number[];

export interface Tally {
  /** The essays that had a unit, and how many units they had. */
  ids: string[];
  units: number;
  patterns: Unit[];
  /** For `bootstrap`, the kind of each essay, or of each group of essays where they are many. */
  kinds: number[];
  /** How many there are of each kind. */
  observed: Float64Array;
  /** How often each pattern occurs when the kinds are drawn so often. The array is reused. */
  weigh(draws: Float64Array): Float64Array;
}

/** Each row lists columns, with repeats. The result sums the rows, each taken so many times. */
function rowSummer(rows: number[][], width: number): (times: Float64Array) => Float64Array {
  const size = sumBy(rows, (row) => Math.min(row.length, width));
  const ends = new Int32Array(rows.length);
  const columns = new Int32Array(size);
  const amounts = new Float64Array(size);
  const slotOf = new Int32Array(width).fill(-1);
  let filled = 0;
  rows.forEach((listed, row) => {
    const start = filled;
    for (const column of listed) {
      if (slotOf[column] < start) columns[(slotOf[column] = filled++)] = column;
      amounts[slotOf[column]]++;
    }
    ends[row] = filled;
  });
  const totals = new Float64Array(width);
  return (times) => addRows(totals.fill(0), times, ends, columns, amounts);
}

function addRows(
  totals: Float64Array,
  times: Float64Array,
  ends: Int32Array,
  columns: Int32Array,
  amounts: Float64Array,
): Float64Array {
  let start = 0;
  for (let row = 0; row < times.length; row++) {
    const weight = times[row];
    const end = ends[row];
    if (weight > 0)
      for (let at = start; at < end; at++) totals[columns[at]] += weight * amounts[at];
    start = end;
  }
  return totals;
}

/**
 * More essays than there are resamples are dealt at random into that many groups, which are drawn
 * whole. The groups are as independent as the essays, so the intervals estimate the same thing.
 */
function groupsOf(
  essays: number,
  { seed = DEFAULT_SEED, resamples = RESAMPLES }: BootstrapOptions,
) {
  const places = range(essays);
  if (essays <= resamples) return places;
  return shuffled(places, seededRandom(seed + 1)).map((place) => place % resamples);
}

interface Branch {
  next: Branch[];
  pattern: number;
}

/**
 * `visitUnits` passes each of an essay's units to `add`, and may reuse the array. Essays without
 * any are passed over. Unless places are `fixed`, the order of a unit's values makes no difference.
 */
export function tally<Essay extends { id: string }>(
  essays: Essay[],
  fixed: boolean,
  visitUnits: (essay: Essay, add: (unit: Unit) => void) => void,
  options: BootstrapOptions,
): Tally {
  const patterns: Unit[] = [];
  const root: Branch = { next: [], pattern: -1 };
  let found: number[] = [];
  function add(unit: Unit) {
    if (!fixed && unit.length > 2) unit.sort((a, b) => a - b);
    else if (!fixed && unit[0] > unit[1]) [unit[0], unit[1]] = [unit[1], unit[0]];
    let branch = root;
    for (let at = 0; at < unit.length; at++)
      branch = branch.next[unit[at]] ??= { next: [], pattern: -1 };
    if (branch.pattern < 0) branch.pattern = patterns.push([...unit]) - 1;
    found.push(branch.pattern);
  }

  const groupOf = groupsOf(essays.length, options);
  const groups: number[][] = [];
  const ids: string[] = [];
  essays.forEach((essay, at) => {
    found = groups[groupOf[at]] ??= [];
    const before = found.length;
    visitUnits(essay, add);
    if (found.length > before) ids.push(essay.id);
  });

  // Groups of a single unit are of one kind if it has the same pattern.
  const rows: number[][] = [];
  const kindOfPattern: number[] = [];
  const kinds = groups
    .filter((group) => group.length > 0)
    .map((group) =>
      group.length === 1
        ? (kindOfPattern[group[0]] ??= rows.push(group) - 1)
        : rows.push(group) - 1,
    );
  const observed = new Float64Array(rows.length);
  for (const kind of kinds) observed[kind]++;
  return {
    ids,
    units: sumBy(groups, (group) => group.length),
    patterns,
    kinds,
    observed,
    weigh: rowSummer(rows, patterns.length),
  };
}

/**
 * The cells of a table of pairs, with their counts under given weights of the patterns. Two
 * fixed readers keep their sides; otherwise every pair counts in both orders.
 */
export function pairsOf(
  patterns: Unit[],
  values: number[],
  fixed: boolean,
): Omit<PairTable, 'counts'> & { count(weights: Float64Array): Float64Array } {
  const rows: number[] = [];
  const columns: number[] = [];
  const cells = new Map<number, number>();
  const cellOf = (row: number, column: number) => {
    const key = row * values.length + column;
    if (!cells.has(key)) {
      cells.set(key, rows.push(row) - 1);
      columns.push(column);
    }
    return cells.get(key)!;
  };
  const byPattern = patterns.map((unit) =>
    fixed && unit.length === 2
      ? [cellOf(unit[0], unit[1])]
      : unit.flatMap((a, i) => unit.filter((_, j) => j !== i).map((b) => cellOf(a, b))),
  );
  return { values, rows, columns, count: rowSummer(byPattern, rows.length) };
}
