/** How each reader scores: severity, consistency, use of the scale, drift, pace and accuracy. */
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { chunk, mean, meanBy, median, sum, sumBy } from 'es-toolkit';
import type { Scale } from '../domain/scale';
import { wilson, Z95, type Interval } from '../math/intervals';
import { variance } from '../math/spread';
import { essaysByReader } from './comparisons';
import { estimate, undefinedBecause, type Estimate } from './figures';
import { bandsOf } from './matrix';
import type { RaschAnalysis, Residual } from './rasch';
import { isShared, type ScoredEssay, type ScoreRead } from './reads';

/** A score for an essay whose right score was known. */
export interface CheckRead {
  essay: string;
  reader: string;
  score: number;
  known: number;
}

export interface ReaderProfile {
  reader: string;
  essays: number;
  shared: number;
  meanScore: number;
  /** For each band of the scale, the shared essays that they put in it, and how often partners did. */
  used: { own: string[][]; partners: number[] };
  /** In points, positive for a harsh reader. */
  severity: Estimate;
  logits?: number;
  infit?: number;
  outfit?: number;
  /** The standard deviation of their scores over that of their partners'. */
  spread?: { ratio: number; p: number };
  drift?: Drift;
  pace?: { essays: number; seconds: number; wordsPerMinute: number };
  checks?: { essays: string[]; close: Estimate; meanGap: number };
}

export interface Drift extends Interval {
  /** How far their scores moved against their partners', from their first read to their last. */
  points: number;
  p: number;
  /** Their reads in order, in a few runs: how far each run lay from their usual. */
  runs: { points: number; essays: string[] }[];
}

/** Fewer shared essays than this say too little about a person's habits. */
export const ENOUGH_READS = 20;
const DRIFT_RUNS = 5;

/** The least-squares line of y on x, with the two-sided p of its slope. */
function slopeOf(x: number[], y: number[]) {
  const [meanX, meanY] = [mean(x), mean(y)];
  const squares = sumBy(x, (value) => (value - meanX) ** 2);
  if (squares < 1e-12) return undefined;
  const slope = sum(x.map((value, at) => (value - meanX) * (y[at] - meanY))) / squares;
  const left = sum(x.map((value, at) => (y[at] - meanY - slope * (value - meanX)) ** 2));
  const error = Math.sqrt(left / (x.length - 2) / squares);
  const p = Math.abs(slope) < 1e-9 ? 1 : 2 * tCdf(-Math.abs(slope / error), x.length - 2);
  return { slope, error, p };
}

function driftOf(residuals: Residual[]): Drift | undefined {
  const timed = residuals
    .filter(({ time }) => time !== undefined)
    .sort((a, b) => a.time! - b.time!);
  // Reads that came in one batch have no order.
  const moments = timed.filter(({ time }, at) => at === 0 || time !== timed[at - 1].time);
  if (moments.length < ENOUGH_READS) return undefined;
  const { slope, error, p } = slopeOf(
    timed.map((_, at) => at / (timed.length - 1)),
    timed.map(({ points }) => points),
  )!;
  const runs = chunk(timed, Math.ceil(timed.length / DRIFT_RUNS)).map((run) => ({
    points: meanBy(run, ({ points }) => points),
    essays: run.map(({ essay }) => essay),
  }));
  return { points: slope, low: slope - Z95 * error, high: slope + Z95 * error, p, runs };
}

/** Pitman and Morgan's test: two scores vary alike if their sum and difference are unrelated. */
function spreadOf(own: number[], partners: number[][]): ReaderProfile['spread'] {
  if (own.length < ENOUGH_READS) return undefined;
  const theirs = partners.map(mean);
  const theirMean = mean(theirs);
  const theirVariance = meanBy(partners, (scores) => meanBy(scores, (s) => (s - theirMean) ** 2));
  const line = slopeOf(
    own.map((score, at) => score + theirs[at]),
    own.map((score, at) => score - theirs[at]),
  );
  if (!line || theirVariance < 1e-12) return undefined;
  return { ratio: Math.sqrt(variance(own) / theirVariance), p: line.p };
}

function paceOf(reads: { read: ScoreRead; words?: number }[]): ReaderProfile['pace'] {
  const timed = reads.filter(({ read }) => read.activeMs);
  if (timed.length === 0) return undefined;
  return {
    essays: timed.length,
    seconds: median(timed.map(({ read }) => read.activeMs! / 1000)),
    wordsPerMinute: median(timed.map(({ read, words = 0 }) => (words * 60_000) / read.activeMs!)),
  };
}

function checksOf(checks: CheckRead[], tolerance: number): ReaderProfile['checks'] {
  if (checks.length === 0) return undefined;
  const close = meanBy(checks, ({ score, known }) =>
    Number(Math.abs(score - known) < tolerance + 1e-9),
  );
  return {
    essays: checks.map(({ essay }) => essay),
    close: estimate(close, wilson(close, checks.length)),
    meanGap: meanBy(checks, ({ score, known }) => score - known),
  };
}

export interface ProfileInput {
  essays: ScoredEssay[];
  scale: Scale;
  /** The model, or why there is none. */
  rasch: RaschAnalysis | string;
  checks: CheckRead[];
  /** How many steps from a known score still count as close. */
  checkSteps: number;
}

export function readerProfiles(input: ProfileInput): ReaderProfile[] {
  const { essays, scale, rasch, checks, checkSteps } = input;
  const model = typeof rasch === 'string' ? undefined : rasch;
  const { headings, bandOf } = bandsOf(scale);

  return [...essaysByReader(essays)].map(([reader, theirs]) => {
    const ownRead = ({ reads }: ScoredEssay) => reads.find((read) => read.reader === reader)!;
    const shared = theirs.filter(isShared);
    const own = shared.map((essay) => ownRead(essay).score);
    const partners = shared.map(({ reads }) =>
      reads.filter((read) => read.reader !== reader).map(({ score }) => score),
    );
    const used = { own: headings.map((): string[] => []), partners: headings.map(() => 0) };
    own.forEach((score, at) => used.own[bandOf(score)].push(shared[at].id));
    for (const scores of partners) for (const score of scores) used.partners[bandOf(score)]++;
    const measure = model?.readers.get(reader);
    return {
      reader,
      essays: theirs.length,
      shared: shared.length,
      meanScore: meanBy(theirs, (essay) => ownRead(essay).score),
      used,
      severity: measure
        ? estimate(measure.severity, measure)
        : undefinedBecause(typeof rasch === 'string' ? rasch : 'They share no essay with anyone.'),
      logits: measure?.logits,
      infit: measure?.infit,
      outfit: measure?.outfit,
      spread: spreadOf(own, partners),
      drift: driftOf(model?.residuals.get(reader) ?? []),
      pace: paceOf(theirs.map((essay) => ({ read: ownRead(essay), words: essay.words }))),
      checks: checksOf(
        checks.filter((check) => check.reader === reader),
        checkSteps * scale.step,
      ),
    };
  });
}
