import { z } from 'zod';
import type { Guideline } from '../domain/rows';
import { key, name, note, scale, share } from './fields';
import { method } from './method';
import { reads } from './team';

const NOT_STEPS = 'Enter a whole number of steps, zero or more.';
const steps = z.int(NOT_STEPS).min(0, NOT_STEPS);

const resolution = z.strictObject({
  closeSteps: steps,
  whenClose: z.enum(['mean', 'sum', 'higher']),
  whenApart: z.enum(['thirdRead', 'adjudicator']),
  cutScore: z.number().optional(),
  between: z.enum(['keep', 'up', 'down', 'adjudicator']),
  thirdReadTie: z.enum(['middle', 'higher', 'adjudicator']),
});

const label = z.object({
  /** Absent for a new label. */
  id: z.string().length(1).optional(),
  letter: z
    .string()
    .toUpperCase()
    .regex(/^[A-Z]$/, 'Each label needs one letter from A to Z.'),
  name,
  definition: note,
  colour: z.string().regex(/^#[0-9a-f]{6}$/i),
});

export const setupMethods = {
  'setup.settings': method('lead', {
    name: name.optional(),
    labelling: z.boolean().optional(),
    queue: z.enum(['open', 'assigned']).optional(),
    readsPerEssay: reads.optional(),
    unaidedShare: share.optional(),
    calibration: z.object({ required: z.boolean(), withinSteps: steps, share }).optional(),
  }).returns(),
  /** Adds a trait or, given `trait`, changes what is named. */
  'setup.trait': method('lead', {
    trait: key.optional(),
    name: name.optional(),
    asked: z.boolean().optional(),
    aboutOrder: z.boolean().optional(),
    scale: scale.optional(),
    setScales: z
      .array(z.object({ set: z.string(), scale }))
      .max(1000)
      .optional(),
    rubric: z
      .array(z.object({ score: z.number('Each rubric line needs a score.'), text: note }))
      .max(200)
      .optional(),
    resolution: resolution.optional(),
  }).returns<{ trait: string }>(),
  /** Only a trait without scores can go. */
  'setup.removeTrait': method('lead', { trait: key }).returns(),
  /** The labels from now on. `remap` gives each id that is left out the letter it will read as. */
  'setup.scheme': method('lead', {
    kind: z.enum(['sentence', 'paragraph']),
    labels: z.array(label).min(2, 'A scheme needs at least two labels.'),
    remap: z.record(z.string(), z.string()).default({}),
  }).returns(),
  'setup.guidelines': method('lead').returns<(Guideline & { reads: number })[]>(),
  'setup.publishGuidelines': method('lead', { text: z.string().max(200_000) }).returns(),
};
