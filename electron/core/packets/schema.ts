/** What packets and returns hold. Changing a shape here changes the format: see docs/packets.md. */
import { name, scale, share } from '#shared/api/fields';
import { rules } from '#shared/api/labeller';
import { CODES, FLAGS, type Marks } from '#shared/domain/rows';
import { isPlainObject } from 'es-toolkit';
import { z } from 'zod';

export const PACKET_FORMAT = 1;

const MAX_EVENT_NUMBER = 100_000_000;
const MAX_WRITERS = 1000;
const MAX_GUIDELINES = 10_000;
const MAX_ACTIVE_MS = 365 * 24 * 3600 * 1000;

const key = z.string().regex(/^[0-9a-z]{12}$/);
const time = z.int().min(0).max(Date.UTC(2200, 0));
const labelId = z.string().length(1);
const offset = z.int().min(0);
const lineage = z
  .record(z.string().regex(/^[0-9a-z]{12,40}$/), z.int().min(1).max(MAX_EVENT_NUMBER))
  .refine((writers) => Object.keys(writers).length <= MAX_WRITERS);

const isLabelId = (id: unknown) => typeof id === 'string' && id.length === 1;

function areMarks(given: unknown): boolean {
  if (!isPlainObject(given)) return false;
  for (const unit in given) {
    const mark = given[unit];
    if (!/^\d{1,7}-\d{1,7}$/.test(unit) || !isLabelId(mark?.label)) return false;
    for (const field in mark)
      if (!['label', 'suggested'].includes(field) || !isLabelId(mark[field])) return false;
  }
  return true;
}

/** Checked where they lie: a schema would build each of a season's million marks a second time. */
const marks = z.custom<Marks>(areMarks, 'expected labels by START-END');

const work = z.strictObject({
  status: z.enum(['started', 'submitted']),
  scores: z.record(key, z.number()),
  code: z.enum(CODES).optional(),
  marks: z.strictObject({ sentence: marks, paragraph: marks }),
  note: z.string().max(100_000).optional(),
  flag: z.strictObject({ kind: z.enum(FLAGS), note: z.string().max(100_000) }).optional(),
  skippedAt: time.optional(),
  submittedAt: time.optional(),
  guideline: z.int().min(1).optional(),
  activeMs: z.number().min(0).max(MAX_ACTIVE_MS),
  isPractice: z.boolean(),
  isAided: z.boolean(),
});

const scheme = z.object({
  labels: z
    .array(
      z.object({
        id: labelId,
        letter: z.string(),
        name: z.string(),
        definition: z.string(),
        colour: z.string().regex(/^#[0-9a-f]{6}$/i),
        mergedInto: labelId.optional(),
      }),
    )
    .min(1),
});

const essay = z
  .object({
    key,
    number: z.int(),
    text: z.string(),
    prompt: z.string().optional(),
    /** Named after its scales, and only if they are not the traits' own. */
    set: z.string().optional(),
    words: offset,
    layout: z
      .array(
        z
          .array(z.tuple([offset, offset]).readonly())
          .min(1)
          .readonly(),
      )
      .readonly(),
    suggested: z
      .object({ outline: z.string(), sentences: z.array(z.string()).readonly() })
      .optional(),
    /** A check essay is `corpus`, like those around it. */
    use: z.enum(['corpus', 'practice', 'anchor']),
    /** The scores of a practice or anchor essay. */
    known: z
      .array(
        z.object({
          trait: key,
          value: z.union([z.number(), z.enum(CODES)]),
          reason: z.string().optional(),
        }),
      )
      .optional(),
    /** False for an anchor that is only there to be looked at. */
    isToRead: z.boolean(),
    work: work.optional(),
  })
  .refine(
    ({ layout, suggested }) =>
      !suggested ||
      (suggested.outline.length === layout.length &&
        layout.every(({ length }, at) => suggested.sentences[at]?.length === length)),
  );

export const packetSchema = z.object({
  format: z.literal(PACKET_FORMAT),
  project: key,
  clock: z.int().min(0),
  savedAt: time,
  reader: z.object({ key, name, excused: z.boolean().optional() }),
  secret: z.string().max(100),
  settings: z.object({
    name: z.string(),
    notice: z.string().optional(),
    labelling: z.boolean(),
    calibration: z.object({ required: z.boolean(), withinSteps: z.number(), share }),
  }),
  guideline: z.object({ version: z.int().min(1).max(MAX_GUIDELINES), text: z.string(), time }),
  schemes: z.object({ sentence: scheme, paragraph: scheme }),
  /** If the project has its own, for clues and paragraph votes. */
  rules: rules.optional(),
  traits: z.array(
    z.object({
      key,
      name: z.string(),
      asked: z.boolean(),
      scale,
      setScales: z.array(z.object({ set: z.string(), scale })),
      rubric: z.array(z.object({ score: z.number(), text: z.string() })),
    }),
  ),
  /** In the order of the reader's queue. */
  essays: z.array(essay),
  /** For every essay ever sent to this reader, how much of their work on it the lead has. */
  lineages: z.record(key, lineage),
  /** Essays that leave the reader's copy whatever work has been done on them. */
  erased: z.array(key).default([]),
});

export const returnSchema = z.strictObject({
  format: z.literal(PACKET_FORMAT),
  project: key,
  projectName: z.string().max(1000),
  reader: key,
  savedAt: time,
  reads: z.array(z.strictObject({ essay: key, lineage, work })),
});

export type Packet = z.infer<typeof packetSchema>;
export type PacketEssay = Packet['essays'][number];
export type Return = z.infer<typeof returnSchema>;
