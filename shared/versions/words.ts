/** A study in words and as a table, for the screen, the terminal and the exported file. */
import { sumBy } from 'es-toolkit';
import type { Judged, Study, StudyRow } from '../domain/curation';
import { count, grouped, listOf } from '../domain/words';
import type { SystemInfo } from '../learning/catalogue';
import type { Change } from '../learning/evaluation/change';
import { MEASURES, type Measure } from '../learning/evaluation/figures';
import { figure, MEASURE_NAMES } from '../learning/evaluation/report';
import type { Changes } from './goldVersion';

/** The 2010 paper's best system goes by labels alone, so the arms differ most in it. */
export const ARMS_SYSTEM = 'Rlsa';

export const seesLabels = ({ family }: SystemInfo): boolean =>
  family === 'organization' || family === 'combined';

export function describeDifferences({ unchanged, scores, labels }: Changes) {
  if (!scores.length && !labels.length) return 'No gold score or label differs.';
  const tally = (changes: { before?: Judged; after?: Judged; count?: number }[], what: string) => {
    const total = (isOne: (change: (typeof changes)[number]) => boolean) =>
      sumBy(changes.filter(isOne), (change) => change.count ?? 1);
    const added = total(({ before }) => before === undefined);
    const removed = total(({ after }) => after === undefined);
    const others = [added && `${added} new`, removed && `${removed} gone`].filter(Boolean);
    const changed = count(total(() => true) - added - removed, what);
    return listOf([`${changed} changed`, ...(others as string[])]);
  };
  const advised = scores.filter((change) => change.advised).length;
  const onAdvice = advised ? `, ${advised} of them on a model’s advice` : '';
  return `${tally(scores, 'score')}${onAdvice}; ${grouped(unchanged)} stayed the same. ${tally(labels, 'label')}.`;
}

export const ROW_NAMES: Record<StudyRow, string> = {
  independent: 'Scores not changed on advice',
  advised: 'Scores changed on a model’s advice',
  all: 'All essays',
  curated: 'Curated: people’s labels',
  learned: 'Learned: a labeller taught by them',
};

export function gapOf({ before, after }: Change, measure: Measure): number | undefined {
  const [was, is] = [before[measure], after[measure]];
  return was === null || is === null ? undefined : is - was;
}

/** Nothing unless the whole interval lies on one side of zero. */
function ownDirection(change: Change, measure: Measure): 'better' | 'worse' | undefined {
  const interval = change.intervals[measure];
  if (!interval || (interval.low <= 0 && interval.high >= 0)) return undefined;
  return interval.low > 0 === (measure === 'qwk') ? 'better' : 'worse';
}

/**
 * Retraining nudges many scores across a rounding line at once, which resampling the test essays
 * does not allow for. So a measure counts as moved only where the squared error moved with it.
 */
export function directionOf(change: Change, measure: Measure): 'better' | 'worse' | undefined {
  const direction = ownDirection(change, measure);
  return direction === ownDirection(change, 's3') ? direction : undefined;
}

function movement(change: Change): string {
  const span = `${figure(change.before.s3)} to ${figure(change.after.s3)}`;
  if (figure(change.before.s3) === figure(change.after.s3))
    return `stays at ${figure(change.after.s3)}`;
  const direction = directionOf(change, 's3');
  if (direction)
    return `${direction === 'better' ? 'falls' : 'rises'} from ${span}, which is more than chance`;
  return `goes from ${span}, which could be chance`;
}

export function readingOf({ kind, rows, without }: Study): string {
  const named = (name: StudyRow) => rows.find((row) => row.name === name);
  if (kind === 'arms')
    return [
      `With people’s labels in place of the rules’, the mean squared error ${movement(named('curated')!)}.`,
      `With a labeller that learned from them, as new essays would have, it ${movement(named('learned')!)}.`,
      without
        ? `Nobody has labelled ${grouped(without)} of the ${count(rows[0].after.n, 'essay')}.`
        : '',
    ]
      .join(' ')
      .trim();
  const [independent, advised] = [named('independent'), named('advised')];
  return [
    independent &&
      `On the ${count(independent.after.n, 'essay')} not changed on a model’s advice, the mean squared error ${movement(independent)}.`,
    advised &&
      `The ${count(advised.after.n, 'score')} changed on a model’s advice ${advised.after.n === 1 ? 'is' : 'are'} set apart: a model agreeing with its own advice proves nothing.`,
    without &&
      `Not tested: ${count(without, 'essay')} scored in one version only, or in too small a set.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A line for each row and measure. The first is the heading. */
export const studyTable = ({ kind, rows }: Study): (string | number | undefined)[][] => [
  [
    kind === 'arms' ? 'arm' : 'tested on',
    'essays',
    'measure',
    ...(kind === 'arms' ? ['rules', 'this arm'] : ['before', 'after']),
    'change',
    'low',
    'high',
  ],
  ...rows.flatMap((row) =>
    MEASURES.map((measure) => [
      ROW_NAMES[row.name],
      row.after.n,
      MEASURE_NAMES[measure],
      row.before[measure] ?? undefined,
      row.after[measure] ?? undefined,
      gapOf(row, measure),
      row.intervals[measure]?.low,
      row.intervals[measure]?.high,
    ]),
  ),
];
