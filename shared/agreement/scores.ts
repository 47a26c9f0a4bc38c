/** Everything that is measured about the scores given on one scale. */
import type { PassRule } from '../domain/rows';
import type { Scale } from '../domain/scale';
import { breakdowns, everyone, firstTwoReads, type Breakdowns } from './comparisons';
import { concernsOf, type Concern } from './concerns';
import {
  NOTHING_SHARED,
  ROW_RESAMPLES,
  scoreFigures,
  type Figures,
  type ScoreStatistic,
} from './figures';
import { withFairScores, type FairScore } from './fairScores';
import { scoreMatrix, type Matrix } from './matrix';
import { networksOf } from './network';
import { readerProfiles, type CheckRead, type ReaderProfile } from './profiles';
import { raschAnalysis, type RaschAnalysis } from './rasch';
import { inOrder, isShared, type ScoredEssay } from './reads';

export interface ScoreInput {
  scale: Scale;
  essays: ScoredEssay[];
  checks?: { reads: CheckRead[]; rule: Pick<PassRule, 'withinSteps' | 'share'> };
  seed?: number;
}

export interface ReaderAnalysis {
  networks: string[][];
  profiles: ReaderProfile[];
  concerns: Concern[];
  fairScores: Map<string, number>;
}

export type ScoreFigures = Figures<ScoreStatistic>;

export interface ScoreAgreement extends Omit<ReaderAnalysis, 'fairScores'> {
  scale: Scale;
  overall: ScoreFigures;
  /** Without third reads, where there were any. */
  firstReads?: ScoreFigures;
  /** Whether every reader scored every shared essay. */
  complete: boolean;
  matrix: Matrix;
  by: Breakdowns<ScoreFigures>;
  /** Every essay with a score that counts, shared or not. */
  essays: FairScore[];
}

/** The model's information matrix grows with the square of this. */
export const MAX_MODELLED_READERS = 500;

function raschOrReason(
  essays: ScoredEssay[],
  scale: Scale,
  networks: string[][],
): RaschAnalysis | string {
  if (networks.length === 0) return NOTHING_SHARED;
  if (networks.length > 1) return 'Shared essays do not link all readers into one network.';
  if (networks[0].length > MAX_MODELLED_READERS)
    return `Severity is estimated for at most ${MAX_MODELLED_READERS} readers.`;
  const given = new Set(
    essays.filter(isShared).flatMap(({ reads }) => reads.map(({ score }) => score)),
  );
  return given.size > 1 ? raschAnalysis(essays, scale.step) : 'Every score is the same.';
}

/** The part that needs no resampling. */
export function analyseReaders({ scale, essays, checks }: ScoreInput): ReaderAnalysis {
  const networks = networksOf(essays);
  const rasch = raschOrReason(essays, scale, networks);
  const model = typeof rasch === 'string' ? undefined : rasch;
  const profiles = readerProfiles({
    essays,
    scale,
    rasch,
    checks: checks?.reads ?? [],
    checkSteps: checks?.rule.withinSteps ?? 0,
  });
  return {
    networks,
    profiles,
    concerns: concernsOf(profiles, model?.scoreSd ?? 0, checks?.rule.share ?? 0),
    fairScores: model?.fairScores ?? new Map(),
  };
}

export function scoreAgreement(input: ScoreInput): ScoreAgreement {
  const { scale, seed } = input;
  const essays = inOrder(input.essays);
  const all = everyone(essays);
  const first = firstTwoReads(essays);
  const { fairScores, ...readers } = analyseReaders({ ...input, essays });
  return {
    scale,
    overall: scoreFigures(all, scale, essays, { seed }),
    firstReads: first && scoreFigures(first, scale, essays, { seed }),
    complete: all.fixed,
    matrix: scoreMatrix(all, scale),
    by: breakdowns(essays, (comparison, whole) =>
      scoreFigures(comparison, scale, whole, { seed, resamples: ROW_RESAMPLES }),
    ),
    ...readers,
    essays: withFairScores(essays, fairScores),
  };
}
