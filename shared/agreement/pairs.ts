/** Statistics of two scores for the same essays. docs/agreement.md defines each. */
import { pointCount, pointIndex, roundToScale, type Scale } from '../domain/scale';

export const PAIR_STATISTICS = [
  'exact',
  'withinHalf',
  'withinOne',
  'mae',
  'mse',
  'kappa',
  'linearKappa',
  'qwk',
  'pearson',
  'spearman',
] as const;
export type PairStatistic = (typeof PAIR_STATISTICS)[number];

/**
 * A confusion table that lists only the cells in use, so that a long scale costs no more than a
 * short one. Distances come from `values`, so the scale points between them still count.
 */
export interface PairTable {
  /** The scores in use, ascending. */
  values: number[];
  /** For each cell, the place in `values` of its first and second score. */
  rows: number[];
  columns: number[];
  counts: ArrayLike<number>;
}

const SLACK = 1e-9;

/**
 * Tabulates two lists of scores, each rounded to the scale. `cells` gives each essay's cell: as
 * the kinds of a `bootstrap`, it makes the draws a new `counts`.
 */
export function pairTable(
  scale: Scale,
  first: ArrayLike<number>,
  second: ArrayLike<number>,
): PairTable & { cells: number[] } {
  const [a, b] = [first, second].map((scores) =>
    Array.from(scores, (score) => roundToScale(scale, score)),
  );
  const values = [...new Set([...a, ...b])].sort((x, y) => x - y);
  const places = new Map(values.map((value, place) => [value, place]));
  const keys = a.map((score, essay) => places.get(score)! * values.length + places.get(b[essay])!);
  const used = [...new Set(keys)].sort((x, y) => x - y);
  const cellOf = new Map(used.map((key, cell) => [key, cell]));
  const cells = keys.map((key) => cellOf.get(key)!);
  const counts = new Float64Array(used.length);
  for (const cell of cells) counts[cell]++;
  const rows = used.map((key) => Math.floor(key / values.length));
  return { values, rows, columns: used.map((key) => key % values.length), counts, cells };
}

/** Counts for every point of the scale: the first scores down, the second across. */
export function confusionMatrix(
  scale: Scale,
  first: ArrayLike<number>,
  second: ArrayLike<number>,
): number[][] {
  const size = pointCount(scale);
  const matrix = Array.from({ length: size }, () => new Array<number>(size).fill(0));
  for (let essay = 0; essay < first.length; essay++)
    matrix[pointIndex(scale, first[essay])][pointIndex(scale, second[essay])]++;
  return matrix;
}

/** One minus observed over expected disagreement; NaN where chance leaves nothing to explain. */
export const beyondChance = (observed: number, expected: number): number =>
  expected > 1e-12 ? 1 - observed / expected : NaN;

/** The rank of each value, ties sharing the middle of their ranks. */
export function midRanks(counts: number[]): number[] {
  let passed = 0;
  return counts.map((count) => (passed += count) - count / 2);
}

export function moments(values: number[], counts: number[]): { mean: number; variance: number } {
  let total = 0;
  let sum = 0;
  for (let at = 0; at < values.length; at++) {
    total += counts[at];
    sum += counts[at] * values[at];
  }
  const mean = sum / total;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += counts[at] * (values[at] - mean) ** 2;
  return { mean, variance: squares / total };
}

/** Every statistic of a table. One that is undefined, as when no score varies, is NaN. */
export function pairStatistics(table: PairTable): Record<PairStatistic, number> {
  const { values, rows, columns, counts } = table;
  const down = values.map(() => 0);
  const across = values.map(() => 0);
  let [total, exact, withinHalf, withinOne, gaps, squaredGaps] = [0, 0, 0, 0, 0, 0];
  for (let cell = 0; cell < rows.length; cell++) {
    const count = counts[cell];
    const gap = Math.abs(values[rows[cell]] - values[columns[cell]]);
    down[rows[cell]] += count;
    across[columns[cell]] += count;
    total += count;
    if (gap === 0) exact += count;
    if (gap < 0.5 + SLACK) withinHalf += count;
    if (gap < 1 + SLACK) withinOne += count;
    gaps += count * gap;
    squaredGaps += count * gap * gap;
  }

  // By chance, a stretch of the scale separates two scores when just one of them lies below it.
  let [chanceExact, chanceGap, firstBelow, secondBelow] = [0, 0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const separated = firstBelow * (1 - secondBelow) + secondBelow * (1 - firstBelow);
    if (at > 0) chanceGap += (values[at] - values[at - 1]) * separated;
    chanceExact += (down[at] / total) * (across[at] / total);
    firstBelow += down[at] / total;
    secondBelow += across[at] / total;
  }

  const compare = (x: number[], y: number[]) => {
    const [a, b] = [moments(x, down), moments(y, across)];
    let products = 0;
    for (let cell = 0; cell < rows.length; cell++)
      products += counts[cell] * (x[rows[cell]] - a.mean) * (y[columns[cell]] - b.mean);
    const varies = a.variance > 1e-12 && b.variance > 1e-12;
    return {
      correlation: varies ? products / total / Math.sqrt(a.variance * b.variance) : NaN,
      chanceSquaredGap: a.variance + b.variance + (a.mean - b.mean) ** 2,
    };
  };
  const scores = compare(values, values);

  return {
    exact: exact / total,
    withinHalf: withinHalf / total,
    withinOne: withinOne / total,
    mae: gaps / total,
    mse: squaredGaps / total,
    kappa: beyondChance(1 - exact / total, 1 - chanceExact),
    linearKappa: beyondChance(gaps / total, chanceGap),
    qwk: beyondChance(squaredGaps / total, scores.chanceSquaredGap),
    pearson: scores.correlation,
    spearman: compare(midRanks(down), midRanks(across)).correlation,
  };
}
