/** Turns the measures into columns, so that the model can fit a bent line to each. */
import { MEASURES } from './measures';

/** By measure. A spread of zero marks one that did not vary in training and is ignored. */
export interface Standard {
  means: Float32Array;
  spreads: Float32Array;
}

export const CURVE_KERNELS = ['length', 'measures', 'bends'] as const;
type CurveKernel = (typeof CURVE_KERNELS)[number];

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
  const [counts, totals, squares] = [0, 1, 2].map(() => new Float64Array(MEASURES.length));
  for (const row of rows)
    for (let at = 0; at < row.length; at++) {
      if (Number.isNaN(row[at])) continue;
      counts[at]++;
      totals[at] += row[at];
      squares[at] += row[at] * row[at];
    }
  const means = totals.map((total, at) => total / (counts[at] || 1));
  const spreads = Float32Array.from(means, (mean, at) => {
    const spread = Math.sqrt(squares[at] / counts[at] - mean * mean);
    return spread > 1e-4 ? spread : 0;
  });
  return { means: Float32Array.from(means), spreads };
}

/** Standard scores, cut off at `limit`. A measure that does not apply counts as usual. */
export function standardised({ means, spreads }: Standard, measures: Float32Array, limit = LIMIT) {
  const scores = new Float32Array(measures.length);
  for (let at = 0; at < scores.length; at++) {
    const z = (spreads[at] && (measures[at] - means[at]) / spreads[at]) || 0;
    scores[at] = Math.min(Math.max(z, -limit), limit);
  }
  return scores;
}

/** For each measure, its standard score and how far that is from each knot: all zero at the mean. */
export function columnsOf(scores: Float32Array): Float32Array {
  const columns = new Float32Array(COLUMNS);
  for (let at = 0, next = 0; at < scores.length; at++) {
    const z = (columns[next++] = scores[at]);
    for (const knot of KNOTS) columns[next++] = Math.abs(z - knot) - Math.abs(knot);
  }
  return columns;
}
