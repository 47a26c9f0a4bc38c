/** How several readers' scores become one, by the trait's rule. */
import { mean } from 'es-toolkit';
import type { ResolutionRule } from './rows';
import { formatScore, isOnScale, pointAt, tidy, type Scale } from './scale';
import { rescale } from './traitScales';
import { count } from './words';

export type Need = 'thirdRead' | 'adjudicator';
export type Resolution = { score: number } | { needs: Need };

function areClose(low: number, high: number, rule: ResolutionRule, scale: Scale): boolean {
  const isAstride = rule.cutScore !== undefined && low < rule.cutScore && high >= rule.cutScore;
  return !isAstride && tidy((high - low) / scale.step) <= rule.closeSteps;
}

/** The sorted scores that count, or who must look at the essay first. */
function closeScores(sorted: number[], rule: ResolutionRule, scale: Scale): number[] | Need {
  if (areClose(sorted[0], sorted[sorted.length - 1], rule, scale)) return sorted;
  if (rule.whenApart === 'adjudicator' || sorted.length > 3) return 'adjudicator';
  if (sorted.length === 2) return 'thirdRead';
  const [low, middle, high] = sorted;
  const gap = (a: number, b: number) => (areClose(a, b, rule, scale) ? tidy(b - a) : Infinity);
  const [below, above] = [gap(low, middle), gap(middle, high)];
  if (below !== above) return below < above ? [low, middle] : [middle, high];
  if (below === Infinity || rule.thirdReadTie === 'adjudicator') return 'adjudicator';
  return rule.thirdReadTie === 'middle' ? [middle] : [middle, high];
}

export function resolve(
  scores: readonly number[],
  rule: ResolutionRule,
  scale: Scale,
  final: Scale,
): Resolution {
  const sorted = [...scores].sort((a, b) => a - b);
  const close = closeScores(sorted, rule, scale);
  if (typeof close === 'string') return { needs: close };
  const joint = rule.whenClose === 'higher' ? close[close.length - 1] : tidy(mean(close));
  const score = rescale(joint, scale, final);
  if (rule.between === 'keep' || isOnScale(final, score)) return { score };
  if (rule.between === 'adjudicator') return { needs: 'adjudicator' };
  const round = rule.between === 'up' ? Math.ceil : Math.floor;
  return { score: pointAt(final, round((score - final.min) / final.step)) };
}

const WHEN_CLOSE = { mean: 'are averaged', sum: 'are added', higher: 'give the higher one' };
const BETWEEN = {
  keep: '',
  up: 'A result between two scale points is rounded up.',
  down: 'A result between two scale points is rounded down.',
  adjudicator: 'A result between two scale points goes to an adjudicator.',
};
const THIRD_READ_TIE = {
  middle: 'the middle score stands',
  higher: 'the higher two count',
  adjudicator: 'an adjudicator decides',
};

/** The rule in words, for screens and reports. */
export function describeRule(rule: ResolutionRule): string {
  const close = rule.closeSteps
    ? `Scores at most ${count(rule.closeSteps, 'step')} apart`
    : 'Equal scores';
  const cut =
    rule.cutScore === undefined ? '' : `, unless only one reaches ${formatScore(rule.cutScore)}`;
  return [
    rule.whenClose === 'sum' ? 'A single score is doubled.' : 'A single score stands.',
    `${close} ${WHEN_CLOSE[rule.whenClose]}${cut}.`,
    rule.whenClose === 'higher' ? '' : BETWEEN[rule.between],
    rule.whenApart === 'adjudicator'
      ? 'The rest wait for an adjudicator.'
      : `The rest get a third read. Then the two nearest scores count if they are close; on a tie ${THIRD_READ_TIE[rule.thirdReadTie]}; if no two are close, an adjudicator decides.`,
  ]
    .filter(Boolean)
    .join(' ');
}
