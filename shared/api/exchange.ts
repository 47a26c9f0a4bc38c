import { z } from 'zod';
import type { Span } from '../domain/layout';
import { EXPORT_FORMATS } from '../exports/formats';
import type { GradebookView } from '../exports/gradebook';
import { file, key, reveal, type FileReply } from './fields';
import { files } from './importing';
import { method } from './method';

export interface LabelledEssay {
  id: string;
  paragraphs: (Span & { sentences: Span[] })[];
}

export type Exported = FileReply & {
  /** Essays that went without their judgments, because the caller has yet to read them. */
  withheld: number;
  /** Those of them that `reveal` would include. */
  revealable: number;
  /** What else was left out, and why. */
  notes: string[];
};

/** `learned` is the labeller in use: the rules, until it has beaten them. */
export const LABELLERS = ['rules', 'learned'] as const;

export const exchangeMethods = {
  'essays.export': method('lead', {
    format: z.enum(EXPORT_FORMATS).default('jsonl'),
    set: z.string().optional(),
    /** For `csv` and `xlsx`. */
    per: z.enum(['essay', 'read']).default('essay'),
    text: z.boolean().default(true),
    /** For `feedback`: whether students get the notes that readers wrote. */
    readersNotes: z.boolean().default(false),
    /** For `rsmtool`. Without a system, the best of the trait's latest run. */
    trait: key.optional(),
    system: key.optional(),
    reveal,
  }).returns<Exported>(),
  'gradebook.columns': method('lead', { file }).returns<GradebookView>(),
  /** The same file with one column filled, or added if it has none of that name. */
  'gradebook.fill': method('lead', {
    file,
    column: z.string().trim().min(1, 'Name the column.').max(500).optional(),
    trait: key.optional(),
    set: z.string().optional(),
    /** What the top of the scale is worth. Without it, scores are written as they are. */
    outOf: z.number().positive('Enter points above zero.').optional(),
    reveal,
  }).returns<Exported>(),
  /** Suggests labels for essays that stay outside the project. */
  'essays.label': method('lead', {
    files,
    labeller: z.enum(LABELLERS).default('rules'),
  }).returns<LabelledEssay[]>(),
};
