/** Turns the measures into columns, so that the model can fit a bent line to each. */
import { MEASURES } from './measures';

/** By measure. A spread of zero marks one that did not vary in training and is ignored. */
export interface Standard {
  means: Float32Array;
  spreads: Float32Array;
}

export const CURVE_KERNELS = ['length', 'measures', 'bends'] as const;
export type CurveKernel = (typeof CURVE_KERNELS)[number];

/** Past this many standard deviations, more of a thing changes nothing. */
const LIMIT = 3.5;
const KNOTS = [-1, 0, 1];
export const COLUMNS_PER_MEASURE = 1 + KNOTS.length;
export const COLUMNS = MEASURES.length * COLUMNS_PER_MEASURE;

/** The kernel that each column belongs to. */
export const COLUMN_KERNELS: readonly CurveKernel[] = MEASURES.flatMap(({ theme }) =>
  [0, ...KNOTS].map((_, at) => (theme === 'length' ? 'length' : at ? 'bends' : 'measures')),
);

export function standardOf(rows: readonly Float32Array[]): Standard {
  const means = new Float32Array(MEASURES.length);
  const spreads = new Float32Array(MEASURES.length);
  MEASURES.forEach((_, at) => {
    let [count, total, squares] = [0, 0, 0];
    for (const { [at]: value } of rows) {
      if (Number.isNaN(value)) continue;
      count++;
      total += value;
      squares += value * value;
    }
    means[at] = total / (count || 1);
    const spread = Math.sqrt(squares / count - (total / count) ** 2);
    spreads[at] = spread > 1e-4 ? spread : 0;
  });
  return { means, spreads };
}

/** Standard scores. A measure that does not apply counts as usual. */
export const standardised = ({ means, spreads }: Standard, measures: Float32Array): Float32Array =>
  measures.map((value, at) => (spreads[at] && (value - means[at]) / spreads[at]) || 0);

/** The standard scores that the model goes by. */
export const limited = (standard: Standard, measures: Float32Array): Float32Array =>
  standardised(standard, measures).map((z) => Math.min(Math.max(z, -LIMIT), LIMIT));

/** For each measure, its standard score and how far that is from each knot: all zero at the mean. */
export function columnsOf(scores: Float32Array): Float32Array {
  const columns = new Float32Array(COLUMNS);
  for (let at = 0, next = 0; at < scores.length; at++) {
    const z = (columns[next++] = scores[at]);
    for (const knot of KNOTS) columns[next++] = Math.abs(z - knot) - Math.abs(knot);
  }
  return columns;
}
