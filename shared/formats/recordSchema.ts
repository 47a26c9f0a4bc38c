import { z } from 'zod';
import { UserError } from '../domain/errors';
import { unitsOf, type Span } from '../domain/layout';
import { CODES, ESSAY_USES, FLAGS, READ_KINDS } from '../domain/rows';
import { scaleProblem } from '../domain/scale';
import { LIMITS, tooLong } from './limits';
import type { EssayRecord } from './record';
import { numberIn } from './tables/cells';

/** pandas and R write null for whatever a record lacks. */
const maybe = <T extends z.ZodType>(schema: T) =>
  schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();

const name = z.union([z.string(), z.number()], 'expected text or a number').transform(String);
const number = z.preprocess(
  (value) => (typeof value === 'string' ? (numberIn(value) ?? value) : value),
  z.number(),
);
const offset = z.int().min(0);

function withoutNulls<T>(values: Record<string, T | null>): Record<string, T> {
  const entries = Object.entries(values).filter(([, value]) => value !== null);
  return Object.fromEntries(entries) as Record<string, T>;
}
const byName = <T extends z.ZodType>(value: T) =>
  z.record(z.string(), value.nullable()).transform(withoutNulls<z.output<T>>);

const scale = z
  .object({ min: z.number(), max: z.number(), step: z.number() })
  .refine((value) => !scaleProblem(value), 'its steps do not lead from its min up to its max');
const span = z.object({ start: offset, end: offset, label: z.string().min(1) });
const goldSpans = maybe(z.array(span.extend({ byRule: maybe(z.boolean()) })));
const marks = maybe(z.array(span.extend({ suggested: maybe(z.string()) })));

const read = z.object({
  spans: marks,
  paragraphSpans: marks,
  code: maybe(z.enum(CODES)),
  note: maybe(z.string()),
  flag: maybe(
    z.object({ kind: z.enum(FLAGS), note: maybe(z.string()), handled: maybe(z.boolean()) }),
  ),
  kind: maybe(z.enum(READ_KINDS)),
  draft: maybe(byName(number)),
  labeller: maybe(z.string()),
  guideline: maybe(offset),
  activeMs: maybe(z.number().min(0)),
  submittedAt: maybe(
    z.string().refine((time) => !Number.isNaN(Date.parse(time)), 'expected a date'),
  ),
  notBlind: maybe(z.object({ scores: maybe(z.boolean()), labels: maybe(z.boolean()) })),
  sawAdvice: maybe(z.boolean()),
});

const trait = z.object({
  scale: maybe(scale),
  finalScale: maybe(scale),
  byRule: maybe(z.boolean()),
  code: maybe(z.enum(CODES)),
  decidedBy: maybe(z.string()),
  reason: maybe(z.string()),
  advised: maybe(z.boolean()),
});

/** A bare number is the gold score. */
const traitScores = z.preprocess(
  (value) => (typeof value === 'object' ? value : { final: value }),
  byName(number),
);

const recordSchema = z.object({
  id: maybe(name),
  text: z.string({ error: ({ input }) => (input == null ? 'it is missing' : 'expected text') }),
  prompt: maybe(z.string()),
  set: maybe(name),
  fold: maybe(number.pipe(offset)),
  student: maybe(name),
  use: maybe(z.enum(ESSAY_USES)),
  columns: maybe(byName(z.union([name, z.boolean().transform(String)]))),
  scores: maybe(byName(traitScores)),
  traits: maybe(byName(trait)),
  spans: goldSpans,
  paragraphSpans: goldSpans,
  reads: maybe(byName(read)),
  masked: maybe(z.array(z.tuple([offset, offset]))),
  layout: maybe(z.array(z.array(z.tuple([offset, offset])).min(1))),
}) satisfies z.ZodType<EssayRecord>;

export const RECORD_FIELDS: readonly string[] = Object.keys(recordSchema.shape);

/** Refuses a record that is too long, or whose spans or boundaries do not lie in its text. */
export function checkRecord(record: EssayRecord, source: string): void {
  const { length } = record.text;
  if (length > LIMITS.essayCharacters) throw tooLong(source);
  const spans = [record, ...Object.values(record.reads ?? {})].flatMap((holder): Span[] => [
    ...(holder.spans ?? []),
    ...(holder.paragraphSpans ?? []),
  ]);
  const stray = spans.find(({ start, end }) => start >= end || end > length);
  if (stray)
    throw new UserError(
      `${source}: the span ${stray.start}–${stray.end} does not lie in the text, which has ` +
        `${length} characters. Offsets count UTF-16 units, and the end comes after the start.`,
    );
  for (const [field, ranges = []] of [
    ['layout', record.layout && unitsOf(record.layout, 'sentence')],
    ['masked', record.masked],
  ] as const) {
    let reached = 0;
    for (const [start, end] of ranges) {
      if (start < reached || start >= end || end > length)
        throw new UserError(
          `${source}: the range ${start}–${end} of “${field}” overlaps another or leaves the text. ` +
            `Correct it, or remove “${field}” to have it worked out again.`,
        );
      reached = end;
    }
  }
}

/** Checks a value against a schema, and says in the user's terms where it fails. */
export function parsed<T>(schema: z.ZodType<T>, value: unknown, source: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const cause = message.replace(/^Invalid (input|option): /, '');
  const field = path.length ? `“${z.core.toDotPath(path)}” is not valid` : 'this is not a record';
  throw new UserError(`${source}: ${field} (${cause}).`);
}

export const parseRecord = (value: unknown, source: string): EssayRecord =>
  parsed(recordSchema, value, source);
