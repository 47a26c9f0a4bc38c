/** What one reader is told of their own work. It names nobody else. */
import { meanBy, pick } from 'es-toolkit';
import type { UnitKind } from '../domain/layout';
import { NO_LABEL } from '../domain/marks';
import type { Label } from '../domain/rows';
import type { Scale } from '../domain/scale';
import { count } from '../domain/words';
import { everyone, keepingReads, versus } from './comparisons';
import { labelFigures, ROW_RESAMPLES, scoreFigures, type Estimate } from './figures';
import { ADVICE, describeConcern, type Finding } from './findings';
import type { LabelInput } from './labels';
import { bandsOf, labelMatrix } from './matrix';
import { ENOUGH_READS, type ReaderProfile } from './profiles';
import {
  ESSAYS_PER_UPDATE,
  inOrder,
  type CountedRead,
  type LabelRead,
  type ReadEssay,
} from './reads';
import { analyseReaders, type ScoreInput } from './scores';
import { byScale, type TraitInput } from './trait';

export interface FeedbackInput {
  reader: string;
  scores: TraitInput;
  labels: LabelInput[];
}

export interface ScoreFeedback extends Pick<ReaderProfile, 'shared' | 'used'> {
  scale: Scale;
  bands: string[];
  findings: Finding[];
  own: Record<'exact' | 'mae' | 'qwk', Estimate>;
  team: Record<'exact' | 'mae' | 'qwk', Estimate>;
  /** Their mean score less their partners', on the same essays. */
  gap: number;
  seconds?: number;
  checks?: { essays: number; close: number };
}

export interface LabelFeedback {
  kind: UnitKind;
  units: number;
  exact: Estimate;
  /** The commonest ways in which they and a partner differed. */
  differences: { own: Label; partner: Label; times: number }[];
}

export interface Feedback {
  scores: ScoreFeedback[];
  labels: LabelFeedback[];
}

/** With fewer, a reader could tell which essays were checks. */
const ENOUGH_CHECKS = 5;
const DIFFERENCES = 3;

const isBy = (reader: string) => (read: CountedRead) => read.reader === reader;

/** The reads as they stood when the reader's shared essays last came to a whole number of updates. */
function asOfLastUpdate<R extends CountedRead>(
  reader: string,
  essays: ReadEssay<R>[],
  compares: (own: R, other: R) => boolean = () => true,
): ReadEssay<R>[] {
  const timeOf = ({ time = 0 }: R) => time;
  const sharedSince = versus(essays, isBy(reader)).essays.flatMap(({ panels }) => {
    const pairs = panels.filter(([own, other]) => compares(own, other));
    return pairs.length ? Math.min(...pairs.map((pair) => Math.max(...pair.map(timeOf)))) : [];
  });
  const whole = sharedSince.length - (sharedSince.length % ESSAYS_PER_UPDATE);
  const until = sharedSince.sort((a, b) => a - b)[whole - 1];
  return whole ? keepingReads(essays, (read) => timeOf(read) <= until) : [];
}

const shareAUnit = (own: LabelRead, other: LabelRead) =>
  [...own.labels].some((label, unit) => label !== NO_LABEL && other.labels[unit] !== NO_LABEL);

function nothingFound(shared: number): Finding {
  const essays = count(shared, 'essay');
  return shared < ENOUGH_READS
    ? {
        kind: 'few',
        tone: 'note',
        text: `With only ${essays} shared with others, these figures are rough.`,
      }
    : {
        kind: 'overall',
        tone: 'good',
        text: `On ${essays}, your scoring is in line with your partners’.`,
      };
}

function scoreFeedback(reader: string, input: ScoreInput): ScoreFeedback[] {
  const { scale } = input;
  const essays = inOrder(asOfLastUpdate(reader, input.essays).filter(({ reads }) => reads.length));
  const own = versus(essays, isBy(reader));
  if (own.essays.length === 0) return [];
  const { profiles, concerns } = analyseReaders({ ...input, essays });
  const { shared, used, pace, checks } = profiles.find((profile) => profile.reader === reader)!;
  const tellsChecks = checks && checks.essays.length >= ENOUGH_CHECKS;
  const figures = (comparison: typeof own) =>
    pick(scoreFigures(comparison, scale, [], { resamples: ROW_RESAMPLES }).statistics, [
      'exact',
      'mae',
      'qwk',
    ]);
  const findings = concerns
    .filter((concern) => concern.reader === reader && (concern.kind !== 'checks' || tellsChecks))
    .map((concern): Finding => ({
      kind: concern.kind,
      tone: 'act',
      text: describeConcern(concern, 'You', 'your partners', true),
      advice: ADVICE[concern.kind],
    }));
  return [
    {
      scale,
      bands: bandsOf(scale).headings,
      shared,
      used,
      findings: findings.length ? findings : [nothingFound(shared)],
      own: figures(own),
      team: figures(everyone(essays)),
      gap: meanBy(
        own.essays.flatMap(({ panels }) => panels),
        ([mine, theirs]) => mine.score - theirs.score,
      ),
      seconds: pace?.seconds,
      checks: tellsChecks
        ? { essays: checks.essays.length, close: checks.close.value! }
        : undefined,
    },
  ];
}

function labelFeedback(reader: string, { kind, labels, essays }: LabelInput): LabelFeedback[] {
  const own = versus(asOfLastUpdate(reader, essays, shareAUnit), isBy(reader));
  const { units, statistics } = labelFigures(own, labels, { resamples: ROW_RESAMPLES });
  if (units === 0) return [];
  const { cells } = labelMatrix(own, labels);
  const differences = cells
    .flatMap((row, i) =>
      row.map(({ count }, j) => ({ own: labels[i], partner: labels[j], times: count })),
    )
    .filter(({ own, partner, times }) => own !== partner && times > 0)
    .sort((a, b) => b.times - a.times);
  return [{ kind, units, exact: statistics.exact, differences: differences.slice(0, DIFFERENCES) }];
}

export const feedback = ({ reader, scores, labels }: FeedbackInput): Feedback => ({
  scores: byScale(scores).flatMap((part) => scoreFeedback(reader, part)),
  labels: labels.flatMap((input) => labelFeedback(reader, input)),
});
