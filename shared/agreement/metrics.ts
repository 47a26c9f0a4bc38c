/** Each statistic's name and meaning, for the window, the command line and the report alike. */
import { capitalised, decimal, percent } from '../domain/words';
import type { Estimate, Statistic } from './figures';

interface Metric {
  name: string;
  meaning: string;
  unit: 'share' | 'points' | 'coefficient';
}

const metric = (unit: Metric['unit'], name: string, meaning: string): Metric => ({
  unit,
  name,
  meaning,
});

export const METRICS: Record<Statistic, Metric> = {
  exact: metric('share', 'Exact agreement', 'How often two readers judge alike.'),
  withinHalf: metric(
    'share',
    'Within half a point',
    'How often two scores are at most half a point apart.',
  ),
  withinOne: metric(
    'share',
    'Within one point',
    'How often two scores are at most one point apart.',
  ),
  mae: metric('points', 'Mean error', 'The average distance between two scores, in points.'),
  mse: metric(
    'points',
    'Mean squared error',
    'The average squared distance, so that wide gaps weigh more.',
  ),
  kappa: metric(
    'coefficient',
    'Kappa',
    'Exact agreement beyond chance. A near miss counts as a miss.',
  ),
  linearKappa: metric(
    'coefficient',
    'Linear kappa',
    'Agreement beyond chance, a miss costing its distance.',
  ),
  qwk: metric(
    'coefficient',
    'Quadratic weighted kappa',
    'Agreement beyond chance, wide misses costing most. Programmes usually ask for 0.70.',
  ),
  pearson: metric(
    'coefficient',
    'Pearson correlation',
    'Whether scores rise and fall together, even if one reader is harsher.',
  ),
  spearman: metric(
    'coefficient',
    'Spearman correlation',
    'Whether readers put the essays in the same order.',
  ),
  alphaNominal: metric(
    'coefficient',
    'Krippendorff’s alpha, nominal',
    'Exact agreement beyond chance, for any number of readers.',
  ),
  alphaOrdinal: metric(
    'coefficient',
    'Krippendorff’s alpha, ordinal',
    'Agreement beyond chance on the ranks of the scores.',
  ),
  alphaInterval: metric(
    'coefficient',
    'Krippendorff’s alpha, interval',
    'Agreement beyond chance on the scores, for any number of readers.',
  ),
  fleissKappa: metric(
    'coefficient',
    'Fleiss’ kappa',
    'Exact agreement beyond chance, each item weighing the same.',
  ),
  gwetAc1: metric('coefficient', 'Gwet’s AC1', 'Like kappa, but steady when one label dominates.'),
  gwetAc2: metric(
    'coefficient',
    'Gwet’s AC2',
    'Like weighted kappa, but steady when one score dominates. It runs high.',
  ),
  icc: metric(
    'coefficient',
    'Intraclass correlation',
    'How much of the variation in a single score is due to the essay.',
  ),
};

export const NO_VALUE = '–';

export function formatValue(name: Statistic, value: number | null): string {
  if (value === null) return NO_VALUE;
  return METRICS[name].unit === 'share' ? percent(value) : decimal(value);
}

export const formatInterval = (name: Statistic, { low, high }: Estimate): string =>
  low === null ? '' : `${formatValue(name, low)} to ${formatValue(name, high)}`;

/** "0.66 (0.43 to 0.82)". */
export function formatEstimate(name: Statistic, estimate: Estimate): string {
  const interval = formatInterval(name, estimate);
  return formatValue(name, estimate.value) + (interval && ` (${interval})`);
}

/** The bands of Landis and Koch (1977), by their upper ends. */
const STRENGTHS: [number, string][] = [
  [0, 'no better than chance'],
  [0.2, 'slight'],
  [0.4, 'fair'],
  [0.6, 'moderate'],
  [0.8, 'substantial'],
  [Infinity, 'almost perfect'],
];

export const strengthOf = (coefficient: number): string =>
  STRENGTHS.find(([top]) => coefficient <= top)![1];

/** These can be near 1 between readers who seldom agree, so the bands would flatter them. */
const UNBANDED: Statistic[] = ['pearson', 'spearman', 'gwetAc2'];

export function strengthIn(name: Statistic, { value }: Estimate): string | undefined {
  const isAgreement = METRICS[name].unit === 'coefficient' && !UNBANDED.includes(name);
  return isAgreement && value !== null ? strengthOf(value) : undefined;
}

/** What a figure means, or why it is missing, in plain words. */
export function readingOf(name: Statistic, estimate: Estimate): string {
  const strength = strengthIn(name, estimate);
  return (
    estimate.reason ?? `${strength ? `${capitalised(strength)}. ` : ''}${METRICS[name].meaning}`
  );
}
