import { oncePer } from '../../domain/oncePer';
import type { Scale } from '../../domain/scale';
import { scoreOf } from '../model';
import { loadSystem } from '../registry';
import type { Context, Learner, Training } from '../system';
import type { ScoredEssay } from './dataset';
import type { Fold } from './splits';

export const trainingOf = (essays: readonly ScoredEssay[], rows: readonly number[]): Training => ({
  rows,
  scores: rows.map((row) => essays[row].gold),
});

const preparedFor = oncePer<readonly ScoredEssay[], [], Map<string, Learner>>(() => new Map());

/** Prepares a system once for an array of essays, so that training can follow evaluation. */
export async function learnerFor(
  system: string,
  essays: readonly ScoredEssay[],
  context: Context,
): Promise<Learner> {
  const prepared = preparedFor(essays);
  if (!prepared.has(system))
    prepared.set(system, await (await loadSystem(system)).prepare(essays, context));
  return prepared.get(system)!;
}

/** One system's out-of-fold predictions, in the order of the folds and of their test essays. */
export interface Validation {
  raw: number[];
  score: number[];
  /** For each fold, what was chosen on its training part. */
  details: Record<string, unknown>[];
}

/** Folds are the outer loop: the systems share each fold's work, which is then let go. */
export async function crossValidate(
  learners: readonly Learner[],
  essays: readonly ScoredEssay[],
  folds: readonly Fold[],
  scale: Scale,
  onFit: (learner: number, fold: number) => void,
): Promise<Validation[]> {
  const results = learners.map((): Validation => ({ raw: [], score: [], details: [] }));
  for (const [fold, { train, test }] of folds.entries()) {
    const training = trainingOf(essays, train);
    for (const [at, learner] of learners.entries()) {
      onFit(at, fold);
      const fitted = await learner.fit(training);
      for (const estimate of await fitted.predict(test)) {
        if (!Number.isFinite(estimate.raw)) throw new Error('A system predicted no number.');
        results[at].raw.push(estimate.raw);
        results[at].score.push(scoreOf(estimate, scale));
      }
      if (fitted.details) results[at].details.push(fitted.details);
    }
  }
  return results;
}
