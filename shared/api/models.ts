import { z } from 'zod';
import type { CurrentModel, Provenance } from '../domain/modelRows';
import type { Split } from '../learning/evaluation/splits';
import type { Prediction } from '../learning/model';
import type { NearEssay } from '../learning/organization/nearest';
import type { ScoredRecord } from './duties';
import { file, key, reveal, type FileReply } from './fields';
import { method } from './method';
import { dataChoices } from './runs';

export interface ModelsOverview {
  trait: string;
  /** Essays with a gold score. */
  scored: number;
  /** The most of them that could share one model: what a system's `needs` is held against. */
  trainable: number;
  leftOut: Provenance['leftOut'];
  defaultSplit: Split;
  /** Why a split is not on offer. */
  splitProblems: Partial<Record<Split, string>>;
  current?: CurrentModel & { stale: boolean };
}

export interface ScoredByModel extends Prediction {
  key: string;
  title: string;
  id: string;
  /** Each paragraph's label, and whether a person gave it. */
  outline: { label: string; checked: boolean }[];
}

export interface ModelScores {
  total: number;
  /** Essays in the caller's open queue, which `reveal` would add. */
  queued: number;
  /** Essays that the caller must read first. */
  assigned: number;
  rows: ScoredByModel[];
}

export interface EssayInModels {
  title: string;
  outline: string;
  sentences: readonly string[];
  /** The current model's score, and whether it has seen this essay's gold score. */
  model?: Prediction & { system: string; trainedOn: boolean };
  nearest: (NearEssay & { title: string; gold: number })[];
  withheld?: 'assigned' | 'queued';
}

export const SCORE_ORDERS = ['number', 'lowest', 'highest'] as const;

const trait = key.optional();
const training = { ...dataChoices, system: key.optional() };

export const modelMethods = {
  'models.overview': method('adjudicator', { trait }).returns<ModelsOverview>(),
  /** Makes the trait's current model. `measure` also keeps a run of it beside Avg. */
  'models.train': method('lead', {
    ...training,
    measure: z.boolean().default(true),
  }).returns<Provenance>(),
  /** Trains a model and leaves the project as it was. */
  'models.trainFile': method('lead', training).returns<FileReply & { trained: Provenance }>(),
  'models.save': method('lead', { trait }).returns<FileReply>(),
  /** Makes a saved model the trait's current one. */
  'models.load': method('lead', { trait, file }).returns(),
  /** The current model's scores for the essays that have no gold score. */
  'models.scores': method('adjudicator', {
    trait,
    reveal,
    order: z.enum(SCORE_ORDERS).default('number'),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(1000).default(25),
  }).returns<ModelScores>(),
  'models.exportScores': method('adjudicator', { trait, reveal }).returns<FileReply>(),
  'models.essay': method('adjudicator', { essay: key, trait, reveal }).returns<EssayInModels>(),
  'models.scoreFiles': method('app', {
    model: file,
    files: z.array(file).min(1),
    explain: z.boolean().default(false),
  }).returns<ScoredRecord[]>(),
};
