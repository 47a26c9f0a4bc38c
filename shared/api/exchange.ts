import { z } from 'zod';
import type { Span } from '../domain/layout';
import type { ImportSummary } from '../records/importPlan';
import { file, scale, type FileReply } from './fields';
import { method } from './method';

export interface LabelledEssay {
  id: string;
  paragraphs: (Span & { sentences: Span[] })[];
}

const files = z.array(file).min(1, 'Choose at least one file.');

export const exchangeMethods = {
  'essays.import': method('lead', {
    files,
    scale: scale.optional(),
    replace: z.boolean().optional(),
  }).returns<ImportSummary>(),
  /** `withheld` counts essays exported bare, because the caller has yet to read them. */
  'essays.export': method('lead', {
    format: z.enum(['jsonl', 'csv']).default('jsonl'),
  }).returns<FileReply & { withheld: number }>(),
  /** Suggests labels for essays that stay outside the project. */
  'essays.label': method('lead', {
    files,
    labeller: z.enum(['rules']).default('rules'),
  }).returns<LabelledEssay[]>(),
};
