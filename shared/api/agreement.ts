import { z } from 'zod';
import type { FairScore } from '../agreement/fairScores';
import type { Feedback } from '../agreement/feedback';
import type { Finding } from '../agreement/findings';
import type { LabelResult } from '../agreement/labels';
import type { TraitAgreement } from '../agreement/trait';
import { file, key, scale, seed, type FileReply } from './fields';
import { method } from './method';

export interface ScoresReply extends TraitAgreement {
  /** The essays that need a third read or a decision. */
  waiting: Finding[];
}

export interface FeedbackReply extends Feedback {
  /** The finished essays whose final score lies furthest from theirs. */
  furthest: { key: string; title: string; own: number; final: number }[];
  /** Essays that they have submitted, but that others have yet to finish or settle. */
  unfinished: number;
}

const readers = z.array(key).min(2, 'Choose at least two readers.').max(1000).optional();
const scope = { set: z.string().optional(), readers };
const trait = key.optional();
/** Sooner, without the breakdowns that no finding needs. */
const brief = z.boolean().optional();

export const agreementMethods = {
  'agreement.scores': method('adjudicator', {
    trait,
    ...scope,
    seed,
    brief,
  }).returns<ScoresReply>(),
  /** Paragraphs, then sentences; nothing in a project that wants scores only. */
  'agreement.labels': method('adjudicator', { ...scope, seed, brief }).returns<LabelResult[]>(),
  /** The essays whose score depends most on who happened to read them. */
  'agreement.mostMoved': method('adjudicator', { trait, ...scope }).returns<
    (FairScore & { title: string })[]
  >(),
  'agreement.fairScores': method('lead', { trait, ...scope }).returns<FileReply>(),
  'agreement.report': method('lead', { trait, ...scope, seed }).returns<FileReply>(),
  /** A bare table of ratings, which needs no project. */
  'agreement.table': method('app', {
    file,
    trait,
    scale: scale.optional(),
    ...scope,
    seed,
  }).returns<ScoresReply & { fairScores: FileReply }>(),
  /** The caller's own figures, on essays that everyone has finished. */
  'agreement.feedback': method('reader', { trait }).returns<FeedbackReply>(),
};
