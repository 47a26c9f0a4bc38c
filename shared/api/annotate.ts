import { z } from 'zod';
import type { Labelling, Layout } from '../domain/layout';
import { CODES, FLAGS, type Code, type Place } from '../domain/rows';
import type { Scale } from '../domain/scale';
import type { Explanation, Rules } from '../labelling/rules';
import type { Comparison, PracticeStanding } from '../workflow/calibration';
import type { Work } from '../workflow/work';
import { key, note } from './fields';
import { method } from './method';

/** An essay as a reader gets it: no id, no student's name, nobody else's judgments. */
export interface ReadingText {
  key: string;
  title: string;
  text: string;
  prompt?: string;
  layout: Layout;
}

export interface Reading extends ReadingText {
  /** By key of each asked trait. */
  scales: Record<string, Scale>;
  /** Absent if this read comes without suggestions. */
  suggestions?: {
    labels: Labelling;
    sentences: Explanation[];
    /** Null where the sentences' vote explains it. */
    paragraphs: (Explanation | null)[];
    rules: Pick<Rules, 'paragraphs'>;
  };
  work: Work;
  activeMs: number;
  cursor?: Pick<Place, 'kind' | 'index'>;
  isPractice: boolean;
  isBlind: boolean;
  /** A submitted practice essay beside its known scores. It can no longer be changed. */
  feedback?: (Comparison & { reason?: string })[];
}

export interface Desk {
  /** Absent when nothing is left to read. */
  reading?: Reading;
  done: number;
  left: number;
  /** The essay that “go back” leads to. */
  previous?: string;
  practice: PracticeStanding;
  hasAnchors: boolean;
}

export interface Anchor extends ReadingText {
  trait: string;
  value: number | Code;
  reason?: string;
}

const labels = z.record(key, z.string().length(1).nullable()).optional();

/** A merge patch on the reader's work: null removes. Sending it twice is the same as once. */
const change = z.strictObject({
  scores: z.record(key, z.number().nullable()).optional(),
  code: z.enum(CODES).nullish(),
  labels: z.strictObject({ sentence: labels, paragraph: labels }).optional(),
  note: note.nullish(),
  flag: z.strictObject({ kind: z.enum(FLAGS).optional(), note: note.optional() }).nullish(),
  submitted: z.boolean().nullish(),
  skipped: z.boolean().nullish(),
});

const cursor = z.object({ kind: z.enum(['sentence', 'paragraph']), index: z.int().min(0) });

export const annotateMethods = {
  /** Without `essay`: where they stopped or, with `next`, the first in their queue. */
  'annotate.open': method('reader', {
    essay: key.optional(),
    next: z.boolean().optional(),
    /** What `annotate.ahead` gave. It is the next one, as it was given, if it is still theirs. */
    expected: key.optional(),
  }).returns<Desk>(),
  /** The essay that will follow this one. Nothing if others may well take it first. */
  'annotate.ahead': method('reader', { after: key }).returns<Reading | undefined>(),
  'annotate.save': method('reader', {
    essay: key,
    change: change.default({}),
    /** Their whole active reading time on this essay so far. */
    activeMs: z.int().min(0).optional(),
    cursor: cursor.optional(),
    /** With `cursor`: a save that comes again after later ones from its page is passed over. */
    serial: z.object({ page: key, number: z.int() }).optional(),
  }).returns(),
  'annotate.anchors': method('reader', { essay: key }).returns<Anchor[]>(),
};
