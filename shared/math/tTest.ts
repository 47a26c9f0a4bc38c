import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { meanAndDeviation } from './spread';

/** Two-tailed. Lists that never differ have t = 0 and p = 1. */
export function pairedT(a: ArrayLike<number>, b: ArrayLike<number>): { t: number; p: number } {
  const differences = new Float64Array(a.length).map((_, at) => a[at] - b[at]);
  const { mean, deviation } = meanAndDeviation(differences);
  if (a.length < 2 || Math.abs(mean) < 1e-12) return { t: 0, p: 1 };
  const t = mean / (Math.max(deviation, 1e-12) / Math.sqrt(a.length));
  return { t, p: 2 * tCdf(-Math.abs(t), a.length - 1) };
}
