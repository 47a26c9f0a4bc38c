import { DEFAULT_SEED, seededRandom, type Random } from './random';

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

/** Each draw uses up only the leading bits of a random number, so one number serves several. */
function draw(kindOf: Int32Array, random: Random, draws: Float64Array): void {
  const essays = kindOf.length;
  const perNumber = Math.floor(40 / Math.log2(essays + 1));
  draws.fill(0);
  for (let left = essays; left > 0; left -= perNumber) {
    let bits = random();
    for (let turn = Math.min(left, perNumber); turn > 0; turn--) {
      bits *= essays;
      const essay = bits | 0;
      bits -= essay;
      draws[kindOf[essay]]++;
    }
  }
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
  let names: Name[] = [];
  let results = new Float64Array();
  for (let resample = 0; resample < resamples; resample++) {
    draw(kindOf, random, draws);
    const result = measure(draws);
    if (resample === 0) {
      names = Object.keys(result) as Name[];
      results = new Float64Array(names.length * resamples);
    }
    let at = resample;
    for (const name in result) {
      results[at] = Number.isFinite(result[name]) ? result[name] : Infinity;
      at += resamples;
    }
  }
  const intervals: Partial<Record<Name, Interval>> = {};
  names.forEach((name, at) => {
    const sorted = results.subarray(at * resamples, (at + 1) * resamples).sort();
    const defined = sorted.includes(Infinity)
      ? sorted.subarray(0, sorted.indexOf(Infinity))
      : sorted;
    if (defined.length * 2 >= resamples)
      intervals[name] = { low: quantile(defined, 0.025), high: quantile(defined, 0.975) };
  });
  return intervals;
}
