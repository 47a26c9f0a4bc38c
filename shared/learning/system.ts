/**
 * The one shape of every scoring system.
 *
 *   const learner = await system.prepare(essays, context); // sees no score; once for all folds
 *   const fitted = await learner.fit({ rows, scores });    // sees one training part's scores
 *   await fitted.predict(otherRows);
 *   const scorer = await system.load(await fitted.save(), context);
 *   await scorer.score(newEssays);                         // as `predict` would have
 */
import type { Labelling, Layout } from '../domain/layout';
import type { Scale } from '../domain/scale';
import type { ContentCache } from './cache';
import type { Threads } from './threads';

export interface LearningEssay {
  text: string;
  prompt?: string;
  layout: Layout;
  labels: Labelling;
}

/** The rated word norms that the user has added, by kind and then by word. */
export type Norms = Record<string, Record<string, number>>;

export interface Context {
  /** The scale of the gold scores. Essay sets with different scales never meet in one call. */
  scale: Scale;
  seed: number;
  aboutOrder: boolean;
  norms: Norms;
  /** Outlives the job, so that retraining repeats no score-free work. */
  cache: ContentCache;
  threads: Threads;
  /** How far the current call has come, from 0 to 1. Cancelling ends the thread: do not poll. */
  progress(share: number, note?: string): void;
}

/** Places in the prepared essays, with their gold scores, which may lie between scale points. */
export interface Training {
  rows: readonly number[];
  scores: readonly number[];
}

/**
 * Only `raw` is required. Without `score`, `raw` is rounded to the scale. Without `low` and `high`,
 * a trained model gets them from its cross-validated errors.
 */
export interface Estimate {
  /** What S2 and S3 are measured on. */
  raw: number;
  /** A point of the scale: what S1 and QWK are measured on. */
  score?: number;
  /** A 90% interval for a human's score. */
  low?: number;
  high?: number;
  /** Reasons not to trust the score, as short camelCase names. */
  flags?: string[];
}

export interface Explanation {
  /** The raw score of a typical essay. With the effects, it adds up to this essay's. */
  baseline: number;
  /** What raised and lowered the raw score, in score points, the largest first. */
  reasons: { name: string; text: string; effect: number }[];
}

export interface Fitted<Model = unknown> {
  predict(rows: readonly number[]): Promise<Estimate[]>;
  /**
   * All that `load` needs and no student's text, as JSON values and typed arrays (no Map, class,
   * NaN or Infinity outside a typed array). Evaluation never calls it.
   */
  save(): Promise<Model>;
  /** Where the fit gives them for free: each training essay's estimate without its own score. */
  heldOut?(): Required<Estimate>[];
  /** Set by a system with intervals of its own, if other labels would change its scores much. */
  leansOnLabels?: boolean;
  /** What was chosen or learned on this training part, for the run's record. Small, JSON only. */
  details?: Record<string, unknown>;
}

export interface Learner<Model = unknown> {
  /** Everything learned (vocabularies, means, selections, weights) comes from `training.rows`. */
  fit(training: Training): Promise<Fitted<Model>>;
}

export interface Neighbour {
  /** In the candidates. */
  place: number;
  /** 1 for the same essay, and 0 for one as far away as the average candidate. */
  similarity: number;
}

export interface Scorer {
  score(essays: readonly LearningEssay[]): Promise<Estimate[]>;
  explain?(essay: LearningEssay): Promise<Explanation>;
  /** Ranks the candidates, the most like an essay first. */
  nearestAmong?(candidates: readonly LearningEssay[]): (essay: LearningEssay) => Neighbour[];
}

export interface System<Model = unknown> {
  /** Raised whenever saved models of the system stop being readable. */
  version: number;
  /**
   * The work on each essay and each pair that needs no score. `essays` holds the training and the
   * test essays of every fold. All systems of a run get the same array, and then the same
   * `Training` objects, so that `oncePer` shares work between them.
   */
  prepare(essays: readonly LearningEssay[], context: Context): Promise<Learner<Model>>;
  load(model: Model, context: Context): Promise<Scorer>;
}
