/** Every statistic of a comparison, each with its interval or the reason that it has no value. */
import { pick } from 'es-toolkit';
import { NO_LABEL } from '../domain/marks';
import type { Label } from '../domain/rows';
import type { Scale } from '../domain/scale';
import { bootstrap, wilson, type BootstrapOptions, type Interval } from '../math/intervals';
import type { Comparison } from './comparisons';
import { beyondChance, PAIR_STATISTICS, pairMeasure } from './pairs';
import { gwet, nominalMeasure, scoreMeasure } from './panels';
import type { LabelRead, ScoredEssay, ScoreRead } from './reads';
import { pairsOf, tally, type Tally, type Unit } from './tally';

export const SCORE_STATISTICS = [
  ...PAIR_STATISTICS,
  'alphaNominal',
  'alphaOrdinal',
  'alphaInterval',
  'fleissKappa',
  'gwetAc2',
  'icc',
] as const;
export type ScoreStatistic = (typeof SCORE_STATISTICS)[number];

export const LABEL_STATISTICS = [
  'exact',
  'kappa',
  'alphaNominal',
  'fleissKappa',
  'gwetAc1',
] as const;
export type LabelStatistic = (typeof LABEL_STATISTICS)[number];

export type Statistic = ScoreStatistic | LabelStatistic;

export interface Estimate {
  value: number | null;
  /** The 95% interval. Null where the essays are too few to give one. */
  low: number | null;
  high: number | null;
  /** Why there is no value. */
  reason?: string;
}

export interface Figures<Name extends Statistic = Statistic> {
  /** The essays that were compared. */
  essays: string[];
  statistics: Record<Name, Estimate>;
}

export const NOTHING_SHARED = 'There are no shared essays.';

/** Rows of a breakdown are many, and are read for their pattern more than their last digit. */
export const ROW_RESAMPLES = 200;

export const undefinedBecause = (reason: string): Estimate => ({
  value: null,
  low: null,
  high: null,
  reason,
});

export function estimate(value: number, interval?: Interval): Estimate {
  // Rounding hides the noise of sums, which would make a kappa of zero negative.
  const clean = (figure: number) => Math.round(figure * 1e12) / 1e12 + 0;
  return {
    value: clean(value),
    low: interval ? clean(Math.min(interval.low, value)) : null,
    high: interval ? clean(Math.max(interval.high, value)) : null,
  };
}

export const allUndefined = <Name extends string>(names: readonly Name[], reason: string) =>
  Object.fromEntries(names.map((name) => [name, undefinedBecause(reason)])) as Record<
    Name,
    Estimate
  >;

function estimates<Name extends string>(
  { kinds, observed, weigh }: Tally,
  measure: (weights: Float64Array) => Record<Name, number>,
  whyUndefined: (name: Name) => string,
  options: BootstrapOptions,
): Record<Name, Estimate> {
  const intervals =
    kinds.length > 1 ? bootstrap(kinds, (draws) => measure(weigh(draws)), options) : undefined;
  const values = Object.entries(measure(weigh(observed))) as [Name, number][];
  return Object.fromEntries(
    values.map(([name, value]) => [
      name,
      Number.isFinite(value)
        ? estimate(value, intervals?.[name])
        : undefinedBecause(whyUndefined(name)),
    ]),
  ) as Record<Name, Estimate>;
}

/** `whole` supplies the essays with one score, which Gwet counts towards chance agreement. */
export function scoreFigures(
  { essays, fixed }: Comparison<ScoreRead>,
  scale: Scale,
  whole: ScoredEssay[] = [],
  options: BootstrapOptions = {},
): Figures<ScoreStatistic> {
  if (essays.length === 0)
    return { essays: [], statistics: allUndefined(SCORE_STATISTICS, NOTHING_SHARED) };

  // Scores are numbered as they are met, and put in order once they are all known.
  const numbers = new Map<number, number>();
  const numberOf = ({ score }: ScoreRead) =>
    numbers.get(score) ?? numbers.set(score, numbers.size).size - 1;
  const counted = tally(
    essays,
    fixed,
    ({ panels }, add) => {
      for (const panel of panels) add(panel.map(numberOf));
    },
    options,
  );
  const { ids } = counted;
  const isUniform = numbers.size === 1;
  const loneScores = whole
    .filter(({ reads }) => reads.length === 1)
    .map(({ reads }) => numberOf(reads[0]));
  const values = [...numbers.keys()].sort((a, b) => a - b);
  const places = [...numbers.keys()].map((score) => values.indexOf(score));
  const patterns = counted.patterns.map((unit) => unit.map((number) => places[number]));
  const lone = values.map(() => 0);
  for (const number of loneScores) lone[places[number]]++;

  const pairs = pairsOf(patterns, values, fixed);
  const ofPairs = pairMeasure(pairs);
  const ofPanels = scoreMeasure({ patterns, values, scale, fixed, lone });
  const whyUndefined = (name: ScoreStatistic) => {
    if (isUniform) return 'Every score is the same, so there is no variation to agree on.';
    if (ids.length === 1) return 'One essay is too few.';
    return name === 'icc'
      ? 'The essays do not differ in their mean score.'
      : 'One reader gave every essay the same score.';
  };
  const measure = (weights: Float64Array) => {
    // Named one by one, because spreading would cost more than the statistics do.
    const { exact, withinHalf, withinOne, mae, mse, kappa, linearKappa, qwk, pearson, spearman } =
      ofPairs(pairs.count(weights));
    const { alphaNominal, alphaOrdinal, alphaInterval, fleissKappa, gwetAc2, icc } =
      ofPanels(weights);
    // prettier-ignore
    return {
      exact, withinHalf, withinOne, mae, mse, kappa, linearKappa, qwk, pearson, spearman,
      alphaNominal, alphaOrdinal, alphaInterval, fleissKappa, gwetAc2, icc,
    };
  };
  const statistics = estimates(counted, measure, whyUndefined, options);
  for (const share of ['exact', 'withinHalf', 'withinOne'] as const) {
    const value = statistics[share].value!;
    statistics[share] = estimate(value, wilson(value, ids.length));
  }
  return { essays: ids, statistics };
}

/**
 * Visits the units of a panel that at least two of its readers judged, with each label as its
 * place in `labels`. It reuses one array.
 */
export function unitVisitor(labels: readonly Pick<Label, 'id'>[]) {
  const codes = labels.map(({ id }) => id.charCodeAt(0));
  const places = new Int16Array(Math.max(NO_LABEL.charCodeAt(0), ...codes) + 1).fill(-1);
  codes.forEach((code, place) => (places[code] = place));
  return (panel: LabelRead[], visit: (unit: Unit) => void): void => {
    const whole = panel.map(() => 0);
    for (let at = 0; at < panel[0].labels.length; at++) {
      let judged = 0;
      for (let read = 0; read < panel.length; read++) {
        const place = places[panel[read].labels.charCodeAt(at)];
        if (place >= 0) whole[judged++] = place;
      }
      if (judged > 1) visit(judged === whole.length ? whole : whole.slice(0, judged));
    }
  };
}

export interface LabelFigures extends Figures<LabelStatistic> {
  units: number;
}

/** `f1` has an entry for each label of the scheme, if it is asked for. */
export function labelFigures(
  comparison: Comparison<LabelRead>,
  scheme: readonly Pick<Label, 'id'>[],
  { withF1, ...options }: BootstrapOptions & { withF1?: boolean } = {},
): LabelFigures & { f1?: Estimate[] } {
  const [labelCount, visitJudged] = [scheme.length, unitVisitor(scheme)];
  const fixed = comparison.fixed && comparison.essays[0]?.panels[0].length === 2;
  const counted = tally(
    comparison.essays,
    fixed,
    ({ panels }, add) => {
      for (const panel of panels) visitJudged(panel, add);
    },
    options,
  );
  const { ids, units } = counted;
  if (ids.length === 0)
    return { essays: ids, units: 0, statistics: allUndefined(LABEL_STATISTICS, NOTHING_SHARED) };

  const labels = Array.from({ length: labelCount }, (_, label) => label);
  const pairs = pairsOf(counted.patterns, labels, fixed);
  const nominal = nominalMeasure(counted.patterns, labelCount);
  const [first, second, both] = [0, 1, 2].map(() => new Float64Array(labelCount));

  const measure = (weights: Float64Array) => {
    const { rows, columns } = pairs;
    const counts = pairs.count(weights);
    first.fill(0);
    second.fill(0);
    let total = 0,
      agreed = 0,
      chance = 0;
    for (let cell = 0; cell < rows.length; cell++) {
      first[rows[cell]] += counts[cell];
      second[columns[cell]] += counts[cell];
      if (rows[cell] === columns[cell]) agreed += both[rows[cell]] = counts[cell];
      total += counts[cell];
    }
    for (let label = 0; label < labelCount; label++)
      chance += (first[label] * second[label]) / (total * total);
    const { alpha, fleiss, disagreement, shares } = nominal(weights);
    const values: Record<string, number> = {
      exact: agreed / total,
      kappa: beyondChance(1 - agreed / total, 1 - chance),
      alphaNominal: alpha,
      fleissKappa: fleiss,
      gwetAc1: gwet(disagreement, shares, labelCount, 1),
    };
    if (withF1)
      for (const label of labels)
        values[label] = (2 * both[label]) / (first[label] + second[label]);
    return values;
  };
  const whyUndefined = (name: string) =>
    Number.isInteger(Number(name))
      ? 'Nobody chose this label.'
      : 'Every label is the same, so there is no variation to agree on.';
  const found = estimates(counted, measure, whyUndefined, options);
  return {
    essays: ids,
    units,
    statistics: pick(found, LABEL_STATISTICS),
    ...(withF1 && { f1: labels.map((label) => found[label]) }),
  };
}
