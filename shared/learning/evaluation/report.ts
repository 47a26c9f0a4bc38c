/** A run in words and as a table, for the screen, the terminal and papers alike. */
import { sumBy } from 'es-toolkit';
import type { Provenance } from '../../domain/modelRows';
import { count, decimal, grouped, listOf } from '../../domain/words';
import type { Interval } from '../../math/intervals';
import { MEASURES, type Measure } from './figures';
import type { Check } from './fitness';
import type { Measured, Results, Tests } from './results';

export const MEASURE_NAMES: Record<Measure, string> = { s1: 'S1', s2: 'S2', s3: 'S3', qwk: 'QWK' };

export const MEASURE_MEANINGS: Record<Measure, string> = {
  s1: 'share of wrong scores',
  s2: 'mean error in points',
  s3: 'mean squared error',
  qwk: 'agreement beyond chance',
};

export const CHECK_NAMES: Record<Check['name'], string> = {
  qwk: 'QWK with the gold scores',
  r: 'Correlation with the gold scores',
  qwkBelowHumans: 'QWK under the reader pair’s',
  rBelowHumans: 'Correlation under the reader pair’s',
  difference: 'Standardised mean difference',
};

export const limitText = ({ name, limit }: Check): string =>
  `${name === 'qwk' || name === 'r' ? 'at least ' : name === 'difference' ? 'within ±' : 'at most '}${decimal(limit)}`;

export const HUMANS = 'Reader pair';
export const SIGNIFICANT = 0.05;

export const figure = (value: number | null | undefined): string =>
  value == null ? '–' : decimal(value, Math.abs(value) < 10 ? 3 : 1);

export const intervalText = (interval?: Interval): string =>
  interval ? `${figure(interval.low)} to ${figure(interval.high)}` : '';

export const pText = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${decimal(p, 3)}`);

export function describeLeftOut(leftOut: Provenance['leftOut']): string {
  if (!leftOut.length) return 'No essay was left out.';
  const total = count(
    sumBy(leftOut, (each) => each.count),
    'essay',
  );
  if (leftOut.length === 1) return `Left out: ${total} ${leftOut[0].reason}.`;
  const reasons = leftOut.map((each) => `${grouped(each.count)} ${each.reason}`);
  return `Left out ${total}: ${listOf(reasons)}.`;
}

/** The tests of `system` against `other`, with a negative `t` where `system` errs less. */
export function testsOf(
  { comparisons }: Results,
  system: string,
  other: string,
): Tests | undefined {
  const direct = comparisons.find(({ a, b }) => a === system && b === other);
  const reversed = comparisons.find(({ a, b }) => a === other && b === system);
  if (!reversed) return direct;
  const flipped = ({ t, p }: Tests['s1']) => ({ t: -t, p });
  return { s1: flipped(reversed.s1), s2: flipped(reversed.s2), s3: flipped(reversed.s3) };
}

/** `*` for significantly better than the reference, `†` for worse; doubled at p < 0.01. */
export const marksOf = (test?: Tests['s1']): string =>
  !test || test.p >= SIGNIFICANT ? '' : (test.t < 0 ? '*' : '†').repeat(test.p < 0.01 ? 2 : 1);

export const describeMarks = (reference: string): string =>
  `* marks less error than ${reference} has, and † more (p < 0.05 in a two-tailed paired t-test). Two marks mean p < 0.01.`;

export interface TableRow extends Measured {
  name: string;
  tests?: Tests;
}

/** Table 6: the systems, each tested against `reference`, and then the human pair. */
export function tableRows(
  results: Results,
  systems: readonly string[],
  reference: string,
): TableRow[] {
  const rows: TableRow[] = results.systems
    .filter(({ system }) => systems.includes(system))
    .map((result) => ({
      ...result,
      name: result.system,
      tests: testsOf(results, result.system, reference),
    }));
  return results.humans ? [...rows, { ...results.humans, name: HUMANS }] : rows;
}

export const referenceOf = (systems: readonly string[]): string =>
  systems.includes('Avg') ? 'Avg' : systems[0];

export const testOf = ({ tests }: TableRow, measure: Measure) =>
  measure === 'qwk' ? undefined : tests?.[measure];

/** The heading and the rows as text. Each set's figures follow its system's. */
export function tableText(rows: readonly TableRow[]): string[][] {
  const cell = (row: TableRow, measure: Measure) => {
    const interval = intervalText(row.intervals[measure]);
    return figure(row[measure]) + marksOf(testOf(row, measure)) + (interval && ` (${interval})`);
  };
  return [
    ['System', 'n', ...MEASURES.map((measure) => MEASURE_NAMES[measure])],
    ...rows.flatMap((row) => [
      [row.name, String(row.n), ...MEASURES.map((measure) => cell(row, measure))],
      ...(row.sets ?? []).map((set) => [
        `${row.name}, ${set.set === null ? 'no set' : `set ${set.set}`}`,
        String(set.n),
        ...MEASURES.map((measure) => figure(set[measure])),
      ]),
    ]),
  ];
}
