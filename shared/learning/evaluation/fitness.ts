/** Whether a system is fit for use, by the rules of thumb of educational measurement. */
import { groupBy, mean, meanBy, sumBy } from 'es-toolkit';
import type { Scale } from '../../domain/scale';
import { byName } from '../../domain/words';
import { Z95 } from '../../math/intervals';
import { meanAndDeviation } from '../../math/spread';
import { figuresOf, type Figures } from './figures';
import { humanOutcomes, systemOutcomes, type Keep } from './outcomes';
import type { Predictions } from './results';

export interface Limits {
  /** The least QWK and Pearson's r. */
  agreement: number;
  /** How far they may lie under the human pair's. */
  belowHumans: number;
  /** The greatest standardised mean difference. */
  difference: number;
  subgroupDifference: number;
}

/** Those of RSMTool. */
export const DEFAULT_LIMITS: Limits = {
  agreement: 0.7,
  belowHumans: 0.1,
  difference: 0.15,
  subgroupDifference: 0.1,
};

/** A smaller group's figures could give away its essays' scores, and would mean little. */
export const LEAST_SUBGROUP = 5;

export interface Check {
  name: 'qwk' | 'r' | 'qwkBelowHumans' | 'rBelowHumans' | 'difference';
  /** Null where it cannot be measured. */
  value: number | null;
  limit: number;
  flagged: boolean;
}

export interface Subgroup extends Figures {
  value: string;
  meanGold: number;
  meanScore: number;
  /** The mean of standardised score less standardised gold. Positive: the model favours them. */
  difference: number;
  /** Half the width of the difference's 95% interval. */
  margin: number;
  flagged: boolean;
}

export interface Fitness {
  set?: string;
  scale: Scale;
  n: number;
  checks: Check[];
  prmse: number | null;
  doubleScored: number;
  subgroups: Subgroup[];
  /** Essays with no value in the column, or in a group too small to show. */
  ungrouped: number;
}

function standardised(values: readonly number[]): number[] {
  const { mean, deviation } = meanAndDeviation(values);
  return values.map((value) => (deviation > 1e-9 ? (value - mean) / deviation : 0));
}

function correlation(a: readonly number[], b: readonly number[]): number | null {
  const [x, y] = [a, b].map(standardised);
  if (![x, y].every((values) => values.some(Boolean))) return null;
  return sumBy(x, (value, at) => value * y[at]) / (a.length - 1);
}

/**
 * The share of the true scores' variance that the predictions explain. Raters' error comes from
 * `repeated`, the essays with several scores. With none, or where it swamps the rest, it is null.
 */
export function prmse(
  ratings: readonly number[][],
  predicted: readonly number[],
  repeated = ratings,
): number | null {
  const essays = ratings.length;
  const total = sumBy(ratings, (scores) => scores.length);
  const freedom = sumBy(repeated, (scores) => scores.length - 1);
  if (!freedom || essays < 2) return null;
  const means = ratings.map((scores) => mean(scores));
  const weighted = (value: (at: number) => number) =>
    sumBy(ratings, (scores, at) => scores.length * value(at));
  const within = sumBy(repeated, (scores) => sumBy(scores, (score) => (score - mean(scores)) ** 2));
  const raterError = within / freedom;
  const overall = weighted((at) => means[at]) / total;
  const trueVariance =
    (weighted((at) => (means[at] - overall) ** 2) - (essays - 1) * raterError) /
    (total - weighted((at) => ratings[at].length) / total);
  const error = (weighted((at) => (means[at] - predicted[at]) ** 2) - essays * raterError) / total;
  return trueVariance > 1e-9 ? 1 - error / trueVariance : null;
}

const gap = (a?: number | null, b?: number | null) => (a == null || b == null ? null : a - b);

/** One entry for each part. `groupOf` gives an essay's value in the subgroup column. */
export function fitnessOf(
  predictions: Predictions,
  system: string,
  limits: Limits,
  groupOf: (key: string) => string | undefined = () => undefined,
): Fitness[] {
  return predictions.parts.map(({ set, scale }, part) => {
    const inPart: Keep = (essay) => essay.part === part;
    const essays = predictions.essays.filter(inPart);
    const [outcomes] = systemOutcomes(predictions, system, inPart);
    const [humans] = humanOutcomes(predictions, inPart);
    const { gold, raw, score } = outcomes;
    const { qwk } = figuresOf([outcomes]);
    const r = correlation(gold, raw);
    const { deviation } = meanAndDeviation(gold);
    const check = (
      name: Check['name'],
      value: number | null,
      limit: number,
      bad: (value: number) => boolean,
    ) => ({ name, value, limit, flagged: value !== null && bad(value) });
    const tooLow = (name: Check['name'], value: number | null) => ({
      ...check(name, value, limits.agreement, (found) => found < limits.agreement),
      // Scores that never vary have no correlation, and are of no use either.
      ...(value === null && { flagged: true }),
    });
    const underHumans = (name: Check['name'], value: number | null) =>
      check(name, value, limits.belowHumans, (found) => found > limits.belowHumans);
    const checks = [
      tooLow('qwk', qwk),
      tooLow('r', r),
      underHumans('qwkBelowHumans', gap(humans && figuresOf([humans]).qwk, qwk)),
      underHumans('rBelowHumans', gap(humans && correlation(humans.gold, humans.raw), r)),
      check(
        'difference',
        deviation > 1e-9 ? (mean(score) - mean(gold)) / deviation : null,
        limits.difference,
        (found) => Math.abs(found) > limits.difference,
      ),
    ];

    const [zGold, zScore] = [gold, score].map(standardised);
    const places = [...essays.keys()];
    // The prefix keeps a value such as “__proto__” an ordinary key.
    const groups = groupBy(places, (at) => `=${groupOf(essays[at].key) ?? ''}`);
    const subgroups = Object.entries(groups)
      .filter(([key, members]) => key !== '=' && members.length >= LEAST_SUBGROUP)
      .sort(([a], [b]) => byName(a, b))
      .map(([key, members]): Subgroup => {
        const pick = (values: readonly number[]) => members.map((at) => values[at]);
        const differences = meanAndDeviation(members.map((at) => zScore[at] - zGold[at]));
        return {
          value: key.slice(1),
          ...figuresOf([{ scale, gold: pick(gold), raw: pick(raw), score: pick(score) }]),
          meanGold: meanBy(members, (at) => gold[at]),
          meanScore: meanBy(members, (at) => score[at]),
          difference: differences.mean,
          margin: (Z95 * differences.deviation) / Math.sqrt(members.length),
          flagged: Math.abs(differences.mean) > limits.subgroupDifference,
        };
      });

    const rated = places.filter((at) => essays[at].ratings.length);
    return {
      set,
      scale,
      n: essays.length,
      checks,
      prmse: prmse(
        rated.map((at) => essays[at].ratings),
        rated.map((at) => raw[at]),
        predictions.pairs.filter(inPart).map(({ ratings }) => ratings),
      ),
      doubleScored: humans?.gold.length ?? 0,
      subgroups,
      ungrouped: essays.length - sumBy(subgroups, ({ n }) => n),
    };
  });
}
