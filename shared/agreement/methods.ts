/** A paragraph on how agreement was measured and what came out, written for a paper to quote. */
import { describeScale } from '../domain/scale';
import { capitalised, count, decimal, listOf, signed } from '../domain/words';
import { RESAMPLES } from '../math/intervals';
import type { LabelAgreement } from './labels';
import { formatEstimate } from './metrics';
import type { ScoreAgreement } from './scores';

export function scoreMethods(trait: string, part: ScoreAgreement): string {
  const { scale, overall, firstReads, profiles, complete, scored } = part;
  if (overall.essays.length === 0) return '';
  const readers = profiles.filter(({ shared }) => shared > 0).length;
  const figure = (name: keyof typeof overall.statistics, words: string) =>
    overall.statistics[name].value === null
      ? []
      : `${words} ${formatEstimate(name, overall.statistics[name])}`;
  const coefficients = [
    figure('qwk', 'quadratic weighted kappa was'),
    figure('alphaInterval', 'Krippendorff’s interval alpha was'),
    figure('icc', `${complete ? 'ICC(2,1)' : 'ICC(1)'} was`),
  ].flat();
  const severities = profiles.flatMap(({ severity }) => severity.value ?? []);
  return [
    `${count(profiles.length, 'reader')} scored ${count(scored, 'essay')} for ${trait} on a scale from ${describeScale(scale)}.`,
    `Agreement was measured on the ${count(overall.essays.length, 'essay')} with two or more scores, before any adjudication${readers > 2 ? ', pooling all pairs of scores in both orders' : ''}.`,
    `Scores were ${listOf([figure('exact', 'identical in'), figure('withinHalf', 'within half a point in'), figure('withinOne', 'within one point in')].flat())} of pairs.`,
    coefficients.length > 0 && `${capitalised(listOf(coefficients))}.`,
    firstReads?.statistics.qwk.value != null &&
      `On the first two reads of each essay alone, exact agreement was ${formatEstimate('exact', firstReads.statistics.exact)} and quadratic weighted kappa ${formatEstimate('qwk', firstReads.statistics.qwk)}.`,
    severities.length > 0 &&
      `In a many-facet Rasch rating scale model fitted by marginal maximum likelihood, reader severity ranged from ${signed(Math.min(...severities))} to ${signed(Math.max(...severities))} score points.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function labelMethods({ kind, overall, labels }: LabelAgreement): string {
  const { exact, kappa } = overall.statistics;
  if (kappa.value === null) return '';
  const f1 = labels.flatMap(({ f1 }) => f1.value ?? []);
  return (
    `For the ${count(overall.units, kind)} in ${count(overall.essays.length, 'essay')} that two or more readers labelled (a suggested label left unconfirmed did not count), ` +
    `agreement was ${formatEstimate('exact', exact)} and kappa ${formatEstimate('kappa', kappa)}, with F1 from ${decimal(Math.min(...f1))} to ${decimal(Math.max(...f1))} by label.`
  );
}

export const INTERVAL_METHODS =
  'Ranges in brackets are 95% intervals: Wilson’s for shares of scores, and otherwise percentile ' +
  `intervals from ${count(RESAMPLES, 'bootstrap resample')} of whole essays.`;
