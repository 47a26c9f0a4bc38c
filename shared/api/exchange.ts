import { z } from 'zod';
import type { Span } from '../domain/layout';
import type { FileReply } from './fields';
import { files } from './importing';
import { method } from './method';

export interface LabelledEssay {
  id: string;
  paragraphs: (Span & { sentences: Span[] })[];
}

export const exchangeMethods = {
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
