import { z } from 'zod';
import { CODES } from '../domain/rows';
import type { Dispute } from '../workflow/disputes';
import type { ReadingText } from './annotate';
import type { Judgments } from './essays';
import { key, note } from './fields';
import { method } from './method';

/** The readers are numbered, in an order that says nothing about who they are. */
export interface Case extends ReadingText, Judgments {}

const unitDecisions = z.record(key, z.string().length(1).nullable()).default({});

export const adjudicateMethods = {
  'adjudicate.queue': method('adjudicator').returns<Dispute[]>(),
  'adjudicate.open': method('adjudicator', { essay: key }).returns<Case>(),
  /** Null takes a decision back, so that the rule holds again. Labels are by `start-end`. */
  'adjudicate.decide': method('adjudicator', {
    essay: key,
    scores: z.record(key, z.union([z.number(), z.enum(CODES)]).nullable()).default({}),
    labels: z.object({ sentence: unitDecisions, paragraph: unitDecisions }).optional(),
    reason: note.trim().optional(),
    seen: z.string().optional(),
  }).returns(),
};
