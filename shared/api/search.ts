import { z } from 'zod';
import { TARGETS, TESTS, type Target, type TestName } from '../search/pattern';
import type { Batch } from '../search/relabel';
import { key, reveal } from './fields';
import { method } from './method';

export interface Hit {
  /** Names it in `except`. */
  id: string;
  essay: string;
  title: string;
  index: number;
  text: string;
  /** Its own label or, for an essay, the outline. */
  labels: { label: string; checked: boolean; changed: boolean }[];
  /** Where people changed the label. */
  suggested?: string;
}

export interface Found {
  target: Target;
  total: number;
  essays: string[];
  hits: Hit[];
  /** Essays that were not searched, because the caller has yet to read them. */
  withheld: { assigned: number; queued: number };
}

export interface Relabelling {
  /** By the label that they have now: how many, and how many of those people gave or dispute. */
  from: { label: string; count: number; checked: number }[];
  essays: number;
  /** Names just these units with these labels. */
  digest: string;
}

const MAX_CONDITIONS = 20;
export const PAGE = 50;

const pattern = z.strictObject({
  target: z.enum(TARGETS),
  conditions: z
    .array(
      z.strictObject({
        test: z.enum(Object.keys(TESTS) as TestName[]),
        not: z.boolean().optional(),
        value: z.string().max(1000, 'A condition can have at most 1,000 characters.').default(''),
      }),
    )
    .max(MAX_CONDITIONS, `A search can have at most ${MAX_CONDITIONS} conditions.`),
});

const chosen = { pattern, reveal, except: z.array(key).max(10_000).default([]) };

export const searchMethods = {
  /** Who can be asked after, and the caller's latest relabelling. */
  'search.options': method('adjudicator').returns<{
    people: { key: string; name: string }[];
    undo?: Batch;
  }>(),
  'search.find': method('adjudicator', {
    pattern,
    reveal,
    offset: z.int().min(0).default(0),
  }).returns<Found>(),
  'search.preview': method('adjudicator', chosen).returns<Relabelling>(),
  /** Decides the gold label of all that was previewed, in one event. */
  'search.relabel': method('adjudicator', {
    ...chosen,
    label: z.string().length(1, 'Choose a label.'),
    digest: key,
  }).returns(),
  'search.undo': method('adjudicator', { time: z.number() }).returns(),
  /** Splits or joins: sets the kind of break before the word that starts at `at`. */
  'essays.setBreak': method('adjudicator', {
    essay: key,
    at: z.int().min(0),
    kind: z.enum(['none', 'sentence', 'paragraph']),
  }).returns(),
};
