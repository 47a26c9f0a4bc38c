/** Statistics of two scores for the same essays. docs/agreement.md defines each. */
import { roundToScale, type Scale } from '../domain/scale';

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

/** One minus observed over expected disagreement; NaN where chance leaves nothing to explain. */
export const beyondChance = (observed: number, expected: number): number =>
  expected > 1e-12 ? 1 - observed / expected : NaN;

/** Writes the rank of each value, ties sharing the middle of their ranks. */
export function midRanks(counts: Float64Array, ranks: Float64Array): Float64Array {
  let passed = 0;
  for (let at = 0; at < counts.length; at++) {
    ranks[at] = passed + counts[at] / 2;
    passed += counts[at];
  }
  return ranks;
}

export function countedMean(values: Float64Array, counts: Float64Array): number {
  let total = 0;
  let sum = 0;
  for (let at = 0; at < values.length; at++) {
    total += counts[at];
    sum += counts[at] * values[at];
  }
  return sum / total;
}

/** The sum of squares about `mean`. */
export function countedSquares(values: Float64Array, counts: Float64Array, mean: number): number {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += counts[at] * (values[at] - mean) ** 2;
  return squares;
}

const correlation = (products: number, firstSquares: number, secondSquares: number) =>
  firstSquares > SLACK && secondSquares > SLACK
    ? products / Math.sqrt(firstSquares * secondSquares)
    : NaN;

/** Measures a table's cells under any counts, allocating little, for use in a `bootstrap`. */
export function pairMeasure(table: Omit<PairTable, 'counts'>) {
  const { rows, columns } = table;
  const values = Float64Array.from(table.values);
  const [down, across, downRanks, acrossRanks] = [0, 1, 2, 3].map(
    () => new Float64Array(values.length),
  );

  return (counts: ArrayLike<number>): Record<PairStatistic, number> => {
    down.fill(0);
    across.fill(0);
    let total = 0,
      exact = 0,
      withinHalf = 0,
      withinOne = 0,
      gaps = 0,
      squaredGaps = 0;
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
    let chanceExact = 0,
      chanceGap = 0,
      firstBelow = 0,
      secondBelow = 0;
    for (let at = 0; at < values.length; at++) {
      const separated = firstBelow * (total - secondBelow) + secondBelow * (total - firstBelow);
      if (at > 0) chanceGap += (values[at] - values[at - 1]) * separated;
      chanceExact += down[at] * across[at];
      firstBelow += down[at];
      secondBelow += across[at];
    }

    const firstMean = countedMean(values, down);
    const secondMean = countedMean(values, across);
    const firstSquares = countedSquares(values, down, firstMean);
    const secondSquares = countedSquares(values, across, secondMean);
    const chanceSquaredGaps = firstSquares + secondSquares + total * (firstMean - secondMean) ** 2;

    const middle = total / 2;
    midRanks(down, downRanks);
    midRanks(across, acrossRanks);
    let rankProducts = 0;
    for (let cell = 0; cell < rows.length; cell++)
      rankProducts +=
        counts[cell] * (downRanks[rows[cell]] - middle) * (acrossRanks[columns[cell]] - middle);

    return {
      exact: exact / total,
      withinHalf: withinHalf / total,
      withinOne: withinOne / total,
      mae: gaps / total,
      mse: squaredGaps / total,
      kappa: beyondChance(total - exact, total - chanceExact / total),
      linearKappa: beyondChance(gaps, chanceGap / total),
      qwk: beyondChance(squaredGaps, chanceSquaredGaps),
      pearson: correlation((chanceSquaredGaps - squaredGaps) / 2, firstSquares, secondSquares),
      spearman: correlation(
        rankProducts,
        countedSquares(downRanks, down, middle),
        countedSquares(acrossRanks, across, middle),
      ),
    };
  };
}

/** Every statistic of a table. One that is undefined, as when no score varies, is NaN. */
export const pairStatistics = (table: PairTable) => pairMeasure(table)(table.counts);
