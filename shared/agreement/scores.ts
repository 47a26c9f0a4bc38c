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
import { scoreFindings, type Finding } from './findings';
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
  /** Leaves out the breakdowns, which are half of the work. */
  brief?: boolean;
}

export interface ReaderAnalysis {
  networks: string[][];
  profiles: ReaderProfile[];
  concerns: Concern[];
}

export type ScoreFigures = Figures<ScoreStatistic>;

export interface ScoreAgreement extends ReaderAnalysis {
  scale: Scale;
  overall: ScoreFigures;
  /** Without third reads, where there were any. */
  firstReads?: ScoreFigures;
  /** Whether every reader scored every shared essay. */
  complete: boolean;
  matrix: Matrix;
  by: Breakdowns<ScoreFigures>;
  /** How many essays have a score that counts, shared or not. */
  scored: number;
  findings: Finding[];
}

/** The model's information matrix grows with the square of this. */
const MAX_MODELLED_READERS = 500;

export function raschOrReason(
  essays: ScoredEssay[],
  scale: Scale,
  networks = networksOf(essays),
): RaschAnalysis | string {
  if (networks.length === 0) return NOTHING_SHARED;
  if (networks.length > 1) return 'Shared essays do not link all readers into one network.';
  if (networks[0].length > MAX_MODELLED_READERS)
    return `Severity is estimated for at most ${MAX_MODELLED_READERS} readers.`;
  const shared = essays.filter(isShared);
  const varies = shared.some(({ reads }) =>
    reads.some(({ score }) => score !== shared[0].reads[0].score),
  );
  return varies ? raschAnalysis(shared, scale.step) : 'Every score is the same.';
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
  };
}

export function scoreAgreement(input: ScoreInput): ScoreAgreement {
  const { scale, seed } = input;
  const essays = inOrder(input.essays);
  const all = everyone(essays);
  const first = firstTwoReads(essays);
  const measured = {
    scale,
    overall: scoreFigures(all, scale, essays, { seed }),
    firstReads: first && scoreFigures(first, scale, essays, { seed }),
    complete: all.fixed,
    matrix: scoreMatrix(all, scale),
    by: breakdowns(input.brief ? [] : essays, (comparison, whole) =>
      scoreFigures(comparison, scale, whole, { seed, resamples: ROW_RESAMPLES }),
    ),
    ...analyseReaders({ ...input, essays }),
    scored: essays.length,
  };
  return { ...measured, findings: scoreFindings(measured, essays) };
}
