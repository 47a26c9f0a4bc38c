import { z } from 'zod';
import type { JsonItem } from '../json';
import { parsed } from '../recordSchema';
import { flatLabel, type AnnotatedEssay, type NamedSpan } from './annotated';
import { located } from './offsets';

const offset = z.int().min(0);
const triples = z.array(z.tuple([offset, offset, z.string()])).nullish();
const schema = z.looseObject({
  id: z.unknown().optional(),
  /** doccano numbers the essays itself, so we send their ids along under this name. */
  essay_id: z.union([z.string(), z.number()]).optional(),
  text: z.string(),
  label: triples,
  labels: triples,
  entities: z
    .array(z.object({ start_offset: offset, end_offset: offset, label: z.string() }))
    .nullish(),
});

export const isDoccano = (value: Record<string, unknown>): boolean =>
  !('spans' in value) &&
  [value.label, value.labels, value.entities].some(
    (list) => Array.isArray(list) && list.every((item) => typeof item === 'object'),
  );

export function readDoccano({ value, source }: JsonItem, holder: string): AnnotatedEssay {
  const { id, essay_id, text, label, labels, entities, ...fields } = parsed(schema, value, source);
  const spans = [
    ...(label ?? labels ?? []).map(([start, end, label]) => ({ start, end, label })),
    ...(entities ?? []).map((e) => ({ start: e.start_offset, end: e.end_offset, label: e.label })),
  ];
  const name = essay_id ?? (typeof id === 'string' || typeof id === 'number' ? id : undefined);
  const annotations = [{ spans: located(source, text, spans, 'utf16') }];
  return { source, id: name?.toString(), text, fields, holder, annotations };
}

export const writeDoccano = (
  { id, text, fields }: AnnotatedEssay,
  spans: readonly NamedSpan[],
): string =>
  `${JSON.stringify({ ...fields, essay_id: id, text, label: spans.map((span) => [span.start, span.end, flatLabel(span)]) })}\n`;
