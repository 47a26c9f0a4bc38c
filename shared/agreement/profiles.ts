/** How each reader scores: severity, consistency, use of the scale, drift, pace and accuracy. */
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { chunk, mean, meanBy, median, sum, sumBy } from 'es-toolkit';
import type { Scale } from '../domain/scale';
import { byName } from '../domain/words';
import { wilson, Z95, type Interval } from '../math/intervals';
import { variance } from '../math/spread';
import { estimate, undefinedBecause, type Estimate } from './figures';
import { bandsOf } from './matrix';
import type { RaschAnalysis, Residual } from './rasch';
import type { ScoredEssay } from './reads';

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

/** One reader's work, as lists of numbers. */
interface Ledger {
  scores: number[];
  /** On each shared essay: their score, and the mean and the mean square of their partners'. */
  own: number[];
  theirs: number[];
  theirSquares: number[];
  used: ReaderProfile['used'];
  /** Of each read that was timed. */
  seconds: number[];
  wordsPerMinute: number[];
}

/** In one pass, since going back to the essays for each reader takes several times as long. */
function ledgersOf(essays: ScoredEssay[], scale: Scale): [reader: string, ledger: Ledger][] {
  const { headings, bandOf } = bandsOf(scale);
  const ledgers = new Map<string, Ledger>();
  const blank = (): Ledger => ({
    scores: [],
    own: [],
    theirs: [],
    theirSquares: [],
    used: { own: headings.map(() => []), partners: headings.map(() => 0) },
    seconds: [],
    wordsPerMinute: [],
  });
  for (const { id, words = 0, reads } of essays)
    for (const read of reads) {
      const { reader, score, activeMs } = read;
      const ledger = ledgers.get(reader) ?? ledgers.set(reader, blank()).get(reader)!;
      ledger.scores.push(score);
      if (activeMs) {
        ledger.seconds.push(activeMs / 1000);
        ledger.wordsPerMinute.push((words * 60_000) / activeMs);
      }
      if (reads.length === 1) continue;
      let [total, squares] = [0, 0];
      for (const partner of reads) {
        if (partner === read) continue;
        total += partner.score;
        squares += partner.score ** 2;
        ledger.used.partners[bandOf(partner.score)]++;
      }
      ledger.own.push(score);
      ledger.theirs.push(total / (reads.length - 1));
      ledger.theirSquares.push(squares / (reads.length - 1));
      ledger.used.own[bandOf(score)].push(id);
    }
  return [...ledgers].sort(([a], [b]) => byName(a, b));
}

/** Pitman and Morgan's test: two scores vary alike if their sum and difference are unrelated. */
function spreadOf({ own, theirs, theirSquares }: Ledger): ReaderProfile['spread'] {
  if (own.length < ENOUGH_READS) return undefined;
  const theirVariance = mean(theirSquares) - mean(theirs) ** 2;
  const line = slopeOf(
    own.map((score, at) => score + theirs[at]),
    own.map((score, at) => score - theirs[at]),
  );
  if (!line || theirVariance < 1e-9) return undefined;
  return { ratio: Math.sqrt(variance(own) / theirVariance), p: line.p };
}

const paceOf = ({ seconds, wordsPerMinute }: Ledger): ReaderProfile['pace'] =>
  seconds.length
    ? { essays: seconds.length, seconds: median(seconds), wordsPerMinute: median(wordsPerMinute) }
    : undefined;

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
  return ledgersOf(essays, scale).map(([reader, ledger]) => {
    const measure = model?.readers.get(reader);
    return {
      reader,
      essays: ledger.scores.length,
      shared: ledger.own.length,
      meanScore: mean(ledger.scores),
      used: ledger.used,
      severity: measure
        ? estimate(measure.severity, measure)
        : undefinedBecause(typeof rasch === 'string' ? rasch : 'They share no essay with anyone.'),
      logits: measure?.logits,
      infit: measure?.infit,
      outfit: measure?.outfit,
      spread: spreadOf(ledger),
      drift: driftOf(model?.residuals.get(reader) ?? []),
      pace: paceOf(ledger),
      checks: checksOf(
        checks.filter((check) => check.reader === reader),
        checkSteps * scale.step,
      ),
    };
  });
}
