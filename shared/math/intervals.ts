import { DEFAULT_SEED, seededRandom } from './random';

export interface Interval {
  low: number;
  high: number;
}

/** The normal quantile that makes a 95% interval. */
export const Z95 = 1.959963984540054;

export const RESAMPLES = 1000;

/** Wilson's 95% interval for a share of `trials`. */
export function wilson(share: number, trials: number): Interval {
  const pull = (Z95 * Z95) / trials;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (Z95 * Math.sqrt((share * (1 - share) + pull / 4) / trials)) / (1 + pull);
  return { low: share === 0 ? 0 : centre - reach, high: share === 1 ? 1 : centre + reach };
}

function quantile(sorted: Float64Array, share: number): number {
  const place = Math.min(Math.max(share * (sorted.length + 1) - 1, 0), sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

export interface BootstrapOptions {
  seed?: number;
  resamples?: number;
}

/**
 * 95% percentile intervals from resampling whole essays.
 *
 * `kinds` gives each essay a number from zero up. Essays that `measure` cannot tell apart may
 * share one, which saves time; otherwise number them 0, 1, 2... `measure` is told how often each
 * kind was drawn, and answers NaN for what is undefined. A statistic that is undefined in most
 * resamples gets no interval.
 */
export function bootstrap<Name extends string>(
  kinds: ArrayLike<number>,
  measure: (draws: Float64Array) => Record<Name, number>,
  { seed = DEFAULT_SEED, resamples = RESAMPLES }: BootstrapOptions = {},
): Partial<Record<Name, Interval>> {
  const random = seededRandom(seed);
  const kindOf = Int32Array.from(kinds).sort();
  const essays = kindOf.length;
  const draws = new Float64Array(essays && kindOf[essays - 1] + 1);
  const results: Record<Name, number>[] = [];
  for (let resample = 0; resample < resamples; resample++) {
    draws.fill(0);
    for (let drawn = 0; drawn < essays; drawn++) draws[kindOf[(random() * essays) | 0]]++;
    results.push(measure(draws));
  }
  const intervals: Partial<Record<Name, Interval>> = {};
  for (const name of Object.keys(results[0]) as Name[]) {
    const values = new Float64Array(results.map((result) => result[name]).filter(Number.isFinite));
    if (values.length * 2 < resamples) continue;
    values.sort();
    intervals[name] = { low: quantile(values, 0.025), high: quantile(values, 0.975) };
  }
  return intervals;
}
