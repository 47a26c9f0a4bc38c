import { z } from 'zod';
import type { ModelDuties, Opinion } from '../domain/modelRows';
import type { Explanation } from '../learning/system';
import type { Prediction } from '../learning/model';
import { file, key, reveal } from './fields';
import { method } from './method';

export interface DutiesView extends Omit<ModelDuties, 'lessons'> {
  /** Whether the current model, or a first one, is of the kind that can retrain in the background. */
  canRetrain: boolean;
  /** Why the model cannot read second yet, or has nothing to read. */
  obstacle?: string;
}

export interface Referral extends Omit<Opinion, 'trait' | 'refers'> {
  title: string;
  id: string;
  /** The next person's score, on the gold scale, or the gold score if someone has decided it. */
  second?: number;
  isWaiting: boolean;
}

export interface Referrals {
  /** Essays that the model has read, and those of them that it sent on. */
  read: number;
  sent: number;
  /** Of those sent on and scored since, how many went the model's way. */
  rescored: number;
  towardsModel: number;
  /** Left out of all the rest: in the caller's open queue, and theirs to read first. */
  queued: number;
  assigned: number;
  /** Waiting essays first. */
  rows: Referral[];
}

export interface SimilarEssay {
  key: string;
  title: string;
  id: string;
  gold: number;
  /** 1 for the same text, and 0 for an essay no nearer than most. */
  similarity: number;
}

export type Explained = Explanation & { similar?: SimilarEssay[] };

export type ScoredRecord = Prediction & Partial<Explained> & { id: string };

const trait = key.optional();

/** The model as a colleague: what it does by itself, and the reasons that it gives. */
export const dutyMethods = {
  'duties.get': method('adjudicator', { trait }).returns<DutiesView>(),
  /** Changes what is given, and then does whatever is due. */
  'duties.set': method('lead', {
    trait,
    retrains: z.boolean().optional(),
    readsSecond: z.boolean().optional(),
    farSteps: z
      .int('Enter a whole number of steps.')
      .min(0, 'Enter 0 steps or more.')
      .max(1000)
      .nullish(),
    ordersQueue: z.boolean().optional(),
  }).returns(),
  'duties.referrals': method('adjudicator', {
    trait,
    reveal,
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).default(25),
  }).returns<Referrals>(),
  /** Nothing if the current model's system gives no reasons. */
  'duties.explain': method('adjudicator', { essay: key, trait, reveal }).returns<
    (Explained & { heldOut?: Prediction }) | undefined
  >(),
  /** `models.scoreFiles` with reasons, and with this project's most similar scored essays. */
  'duties.explainFiles': method('lead', { model: file, files: z.array(file).min(1) }).returns<
    ScoredRecord[]
  >(),
};
