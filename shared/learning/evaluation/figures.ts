/** How near some scores are to the gold ones. docs/models.md defines each figure. */
import { meanBy } from 'es-toolkit';
import { pairStatistics, pairTable } from '../../agreement/pairs';
import { roundToScale, type Scale } from '../../domain/scale';
import { bootstrap, wilson, Z95, type Interval } from '../../math/intervals';
import { meanAndDeviation } from '../../math/spread';

export const ERRORS = ['s1', 's2', 's3'] as const;
export type ErrorMeasure = (typeof ERRORS)[number];
export const MEASURES = [...ERRORS, 'qwk'] as const;
export type Measure = (typeof MEASURES)[number];

export interface Figures extends Record<ErrorMeasure, number> {
  n: number;
  /** Null where no score varies. */
  qwk: number | null;
}

export type Intervals = Partial<Record<Measure, Interval>>;

/** Gold and predicted scores on one scale. */
export interface Outcomes {
  scale: Scale;
  gold: readonly number[];
  raw: readonly number[];
  score: readonly number[];
}

export function lossesOf(parts: readonly Outcomes[]): Record<ErrorMeasure, number[]> {
  const s1 = parts.flatMap(({ scale, gold, score }) =>
    gold.map((value, at) => Number(roundToScale(scale, value) !== roundToScale(scale, score[at]))),
  );
  const s2 = parts.flatMap(({ gold, raw }) => gold.map((value, at) => Math.abs(value - raw[at])));
  return { s1, s2, s3: s2.map((gap) => gap * gap) };
}

export const tablesOf = (parts: readonly Outcomes[]) =>
  parts.map(({ scale, gold, score }) => pairTable(scale, gold, score));

export function meanQwk(tables: Parameters<typeof pairStatistics>[0][]): number {
  const defined = tables.map((table) => pairStatistics(table).qwk).filter(Number.isFinite);
  return meanBy(defined, (qwk) => qwk);
}

/** The errors are pooled over all essays. QWK is the mean of the parts'. */
export function figuresOf(parts: readonly Outcomes[]): Figures {
  const losses = lossesOf(parts);
  const [s1, s2, s3] = ERRORS.map((measure) => meanAndDeviation(losses[measure]).mean);
  const qwk = meanQwk(tablesOf(parts));
  return { n: losses.s1.length, s1, s2, s3, qwk: Number.isNaN(qwk) ? null : qwk };
}

function aroundMean(values: readonly number[]): Interval {
  const { mean, deviation } = meanAndDeviation(values);
  const reach = (Z95 * deviation) / Math.sqrt(values.length);
  return { low: Math.max(mean - reach, 0), high: mean + reach };
}

/** 95% intervals. They allow for the choice of test essays, not for that of training essays. */
export function intervalsOf(parts: readonly Outcomes[], seed: number): Intervals {
  const { s1, s2, s3 } = lossesOf(parts);
  const tables = tablesOf(parts);
  let cells = 0;
  const starts = tables.map(({ rows }) => (cells += rows.length) - rows.length);
  const { qwk } = bootstrap(
    tables.flatMap((table, at) => table.cells.map((cell) => starts[at] + cell)),
    (draws) => ({
      qwk: meanQwk(tables.map((table, at) => ({ ...table, counts: draws.subarray(starts[at]) }))),
    }),
    { seed },
  );
  const share = meanAndDeviation(s1).mean;
  return { s1: wilson(share, s1.length), s2: aroundMean(s2), s3: aroundMean(s3), qwk };
}
