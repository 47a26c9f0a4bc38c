import { z } from 'zod';
import type { UnitKind } from '../domain/layout';
import type { Audit, RuleChange } from '../labelling/audit';
import type { Trial } from '../labelling/learned/verdict';
import type { Rules } from '../labelling/rules';
import { method } from './method';

/** A run of reads in the order of their submission. */
export interface Corrections {
  reads: number;
  /** The mean number of suggested sentence labels that were changed in a read. */
  changed: number;
  /** How many of the reads had the learned labeller's suggestions. */
  learned: number;
  essays: string[];
}

export interface LabellerStatus {
  /** Absent while it learns for the first time, unless the caller waits. */
  trials?: Record<UnitKind, Trial>;
  corrections: Corrections[];
  /** Essays that nobody has begun, whose suggestions are still the rules'. */
  waiting: number;
}

/** How many essays a figure rests on, of how many that the caller may see. */
export interface Sample {
  sampled: number;
  of: number;
}

const MAX_POINTS = 100;
const MAX_PHRASES = 1000;
const NOT_POINTS = `Points run from 0 to ${MAX_POINTS}.`;
const TOO_MANY = `A rule can have at most ${MAX_PHRASES} words and phrases.`;

const points = z.number(NOT_POINTS).min(0, NOT_POINTS).max(MAX_POINTS, NOT_POINTS);
const id = z.string().length(1);
const ids = z.string().max(200);
const phrase = z
  .string()
  .trim()
  .max(100, 'A cue can have at most 100 characters.')
  .regex(/^(?=.*\p{L})[\p{L}\p{M}\s'’-]+$/u, {
    error: ({ input }) => `“${input}” cannot be a cue: the rules read only words, in letters.`,
  });

export const rules: z.ZodType<Rules, Rules> = z.strictObject({
  sentences: z
    .array(
      z.strictObject({
        label: id,
        words: z
          .array(z.union([phrase, z.tuple([phrase, points])]))
          .max(MAX_PHRASES, TOO_MANY)
          .optional(),
        anyOf: z.array(phrase).max(MAX_PHRASES, TOO_MANY).optional(),
        anyOfPoints: points.optional(),
        question: points.optional(),
        firstSentence: points.optional(),
        endsParagraph: points.optional(),
        promptShare: points.optional(),
      }),
    )
    .min(1)
    .max(200),
  paragraphs: z.strictObject({
    order: ids.min(1),
    votes: z
      .array(
        z.strictObject({
          from: id,
          name: z.string().max(100),
          to: ids,
          points: points.optional(),
          amongFirst: z.int().min(1).optional(),
          amongLast: z.int().min(1).optional(),
        }),
      )
      .max(400),
    first: ids,
    middle: ids,
    last: ids,
  }),
});

export const labellerMethods = {
  /** Retrains if anything has changed: first, or without `wait` afterwards, and then tells. */
  'labeller.status': method('adjudicator', {
    wait: z.boolean().default(true),
  }).returns<LabellerStatus>(),
  /** Gives the labeller's suggestions now to all essays that nobody has begun. */
  'labeller.suggestAll': method('lead').returns<{ changed: number }>(),
  'rules.get': method('adjudicator').returns<Rules>(),
  'rules.audit': method('adjudicator').returns<Audit & Sample>(),
  'rules.preview': method('lead', { rules }).returns<{ changes: RuleChange[] } & Sample>(),
  /** `changed` counts the essays, all of them not yet begun, that got new suggestions. */
  'rules.save': method('lead', { rules }).returns<{ changed: number }>(),
};
