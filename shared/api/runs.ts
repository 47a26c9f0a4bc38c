import { z } from 'zod';
import type { Matrix } from '../agreement/matrix';
import type { Run } from '../domain/modelRows';
import type { Scale } from '../domain/scale';
import type { Difference } from '../learning/evaluation/compare';
import { ARMS, EVALUATION_ARMS } from '../learning/evaluation/dataset';
import type { Fitness } from '../learning/evaluation/fitness';
import type { Results } from '../learning/evaluation/results';
import { SPLITS } from '../learning/evaluation/splits';
import { key, name, reveal, seed, type FileReply } from './fields';
import { method } from './method';

export const TABLE_FORMATS = ['csv', 'markdown', 'latex'] as const;

/** The choices that evaluation and training share. */
export const dataChoices = {
  trait: key.optional(),
  arm: z.enum(ARMS).default('curated'),
  perSet: z.boolean().default(false),
  seed,
};

export interface RunListing extends Run {
  key: string;
  /** The gold scores or labels have changed since. */
  stale: boolean;
}

export interface RunView extends RunListing {
  results: Results;
  parts: { set?: string; scale: Scale }[];
}

/** Essays with the same gold score and nearly the same raw prediction. */
export interface Dot {
  gold: number;
  raw: number;
  count: number;
  essays: string[];
}

export interface RunPlots {
  scale: Scale;
  dots: Dot[];
  matrix: Matrix;
}

const limit = z.number('Each limit must be a number.').min(0, 'A limit cannot be negative.');
const ofRun = { run: key, system: key };
const extra = z.boolean().default(false);

export const runMethods = {
  'runs.evaluate': method('lead', {
    ...dataChoices,
    arm: z.enum(EVALUATION_ARMS).default('curated'),
    systems: z.array(key).min(1, 'Choose at least one system.').max(100).optional(),
    split: z.enum(SPLITS).optional(),
    curve: extra,
    /** Also measures Rl without each of its feature groups. */
    featureGroups: extra,
    /** Also measures each chosen style learner on each family. */
    families: extra,
    subsequences: extra,
    name: name.optional(),
  }).returns<RunView>(),
  'runs.list': method('adjudicator', { trait: key.optional() }).returns<RunListing[]>(),
  'runs.get': method('adjudicator', { run: key }).returns<RunView>(),
  'runs.rename': method('lead', { run: key, name }).returns(),
  'runs.remove': method('lead', { run: key }).returns(),
  'runs.plots': method('adjudicator', {
    ...ofRun,
    part: z.int().min(0).default(0),
  }).returns<RunPlots>(),
  'runs.fitness': method('adjudicator', {
    ...ofRun,
    column: key.optional(),
    limits: z
      .object({
        agreement: limit,
        belowHumans: limit,
        difference: limit,
        subgroupDifference: limit,
      })
      .partial()
      .default({}),
  }).returns<Fitness[]>(),
  /** The tested essays that have a value in a column, or a subsequence of labels. */
  'runs.essays': method('adjudicator', {
    run: key,
    part: z.int().min(0).optional(),
    having: z.union([
      z.object({ column: key, value: z.string() }),
      z.object({ kind: z.enum(['sentence', 'paragraph']), labels: key }),
    ]),
  }).returns<string[]>(),
  /** Two systems, of one run or of two, on the essays that both were tested on. */
  'runs.compare': method('adjudicator', {
    a: z.object(ofRun),
    b: z.object(ofRun),
  }).returns<Difference>(),
  'runs.export': method('adjudicator', {
    run: key,
    format: z.enum([...TABLE_FORMATS, 'predictions']),
    reveal,
  }).returns<FileReply & { revealable?: number }>(),
};
