import { escape, isPlainObject } from 'es-toolkit';
import { z } from 'zod';
import { UserError } from '../../domain/errors';
import { UNIT_KINDS, type UnitKind } from '../../domain/layout';
import type { Label } from '../../domain/rows';
import type { Scale } from '../../domain/scale';
import type { JsonItem } from '../json';
import { parsed } from '../recordSchema';
import { numberIn } from '../tables/cells';
import type { AnnotatedEssay, Annotation } from './annotated';
import { located, toCodePoints } from './offsets';

const offset = z.int().min(0);
const region = z.object({
  start: offset,
  end: offset,
  text: z.string().nullish(),
  labels: z.array(z.string()),
});
const result = z.object({
  from_name: z.string().default(''),
  type: z.string(),
  value: z.record(z.string(), z.unknown()).default({}),
});
const user = z.union([
  z.number(),
  z.string(),
  z.object({ id: z.number().optional(), email: z.string().optional() }),
]);
const annotation = z.object({
  completed_by: user.nullish(),
  created_username: z.string().nullish(),
  was_cancelled: z.boolean().nullish(),
  ground_truth: z.boolean().nullish(),
  result: z.array(result).default([]),
});
const task = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  data: z.record(z.string(), z.unknown()),
  annotations: z.array(annotation).nullish(),
  /** The same, in exports from before 2021. */
  completions: z.array(annotation).nullish(),
});

export const isLabelStudio = (value: Record<string, unknown>): boolean =>
  (isPlainObject(value.data) && !('text' in value)) || 'annotation_id' in value;

function annotatorOf(work: z.output<typeof annotation>): string | undefined {
  const by = work.completed_by;
  if (by == null) return work.created_username?.trim() || undefined;
  if (typeof by === 'string') return by;
  return typeof by === 'number' ? `Annotator ${by}` : by.email || `Annotator ${by.id}`;
}

function workIn(source: string, text: string, results: z.output<typeof result>[]): Annotation {
  const regions = results
    .filter(({ type }) => type === 'labels')
    .flatMap(({ from_name, value }) => {
      const { start, end, text: quote, labels } = parsed(region, value, source);
      const kind = /paragraph/i.test(from_name) ? ('paragraph' as const) : undefined;
      return labels.map((label) => ({ start, end, quote: quote ?? undefined, label, kind }));
    });
  const scores = results.flatMap(({ from_name, value }) => {
    const score = numberIn(String(value.number ?? value.rating ?? value.choices ?? ''));
    return score === undefined ? [] : [[from_name, score] as const];
  });
  const spans = located(source, text, regions, 'codePoints').map(({ quote, ...span }) => span);
  return { spans, scores: Object.fromEntries(scores) };
}

export function readLabelStudio({ value, source }: JsonItem): AnnotatedEssay {
  if (isPlainObject(value) && !value.data)
    throw new UserError(
      `${source} is in Label Studio’s JSON-MIN format. Export the project as JSON.`,
    );
  const { id, data, annotations, completions } = parsed(task, value, source);
  const texts = Object.keys(data).filter((key) => typeof data[key] === 'string');
  const longest = texts.sort((a, b) => String(data[b]).length - String(data[a]).length)[0];
  const field = texts.includes('text') ? 'text' : longest;
  if (!field) throw new UserError(`${source}: this task holds no text. Export a text project.`);
  const { [field]: content, id: ownId, essay_id = ownId ?? id, ...fields } = data;
  const text = content as string;
  const works = (annotations ?? completions ?? []).filter((work) => !work.was_cancelled);
  const others = works.filter((work) => !work.ground_truth).length;
  return {
    source,
    id: typeof essay_id === 'string' || typeof essay_id === 'number' ? String(essay_id) : undefined,
    text,
    fields,
    annotations: works.flatMap((work, i) => {
      const done = workIn(source, text, work.result);
      const annotator = annotatorOf(work);
      if (work.ground_truth) return annotator ? [done, { ...done, annotator }] : done;
      return { ...done, annotator: annotator ?? (others > 1 ? `Unnamed ${i + 1}` : undefined) };
    }),
  };
}

/** Label Studio refuses annotators that it has no account for, so names go in `created_username`. */
export function writeLabelStudio(essays: readonly AnnotatedEssay[]): string {
  const tasks = essays.map(({ id, text, fields, annotations }) => {
    const point = toCodePoints(text);
    return {
      data: { ...fields, essay_id: id, text },
      annotations: annotations.map(({ annotator, spans, scores = {} }) => ({
        created_username: annotator,
        ground_truth: annotator === undefined,
        result: [
          ...spans.map(({ start, end, label, kind }, i) => ({
            id: `span${i + 1}`,
            from_name: kind,
            to_name: 'text',
            type: 'labels',
            value: {
              start: point(start),
              end: point(end),
              text: text.slice(start, end),
              labels: [label],
            },
          })),
          ...Object.entries(scores).map(([trait, number]) => ({
            from_name: trait,
            to_name: 'text',
            type: 'number',
            value: { number },
          })),
        ],
      })),
    };
  });
  return `[\n${tasks.map((one) => JSON.stringify(one)).join(',\n')}\n]\n`;
}

export function labelStudioConfig(
  labels: Record<UnitKind, Label[]>,
  traits: readonly { name: string; scale: Scale }[],
): string {
  const lines = [
    ...UNIT_KINDS.flatMap((kind) => [
      `<Labels name="${kind}" toName="text">`,
      ...labels[kind].map(
        ({ name, colour }) => `  <Label value="${escape(name)}" background="${escape(colour)}"/>`,
      ),
      '</Labels>',
    ]),
    '<Text name="text" value="$text"/>',
    ...traits.flatMap(({ name, scale: { min, max, step } }) => [
      `<Header value="${escape(name)}"/>`,
      `<Number name="${escape(name)}" toName="text" min="${min}" max="${max}" step="${step}"/>`,
    ]),
  ];
  return `<View>\n${lines.map((line) => `  ${line}\n`).join('')}</View>\n`;
}
