import { z } from 'zod';
import type { Gold } from '../domain/gold';
import type { GoldLabel } from '../domain/goldLabels';
import type { Labelling, UnitKind } from '../domain/layout';
import { ESSAY_USES, type Code, type EssayUse, type Read } from '../domain/rows';
import type { Scale } from '../domain/scale';
import { ESSAY_STATUSES, type EssayStatus } from '../domain/status';
import type { Withheld } from '../workflow/blindness';
import type { HistoryEntry } from '../workflow/history';
import type { ReadingText } from './annotate';
import { key, note, reveal } from './fields';
import { method } from './method';

const ESSAY_SORTS = ['number', 'id', 'set', 'words', 'outline', 'status', 'score'] as const;
export type EssaySort = (typeof ESSAY_SORTS)[number];

export interface EssayRow {
  key: string;
  title: string;
  /** Not for readers, since it may name the student. */
  id?: string;
  /** Only beside judgments that the caller may see. */
  student?: string;
  set?: string;
  use?: EssayUse;
  words: number;
  /** The opening words, or those around what was searched for. */
  excerpt: string;
  /** Paragraph label ids, and whether a person gave each. */
  outline: { label: string; checked: boolean }[];
  status: EssayStatus;
  /** The gold score; for a reader, their own. */
  value?: number | Code;
  given: (number | Code)[];
  flagged: boolean;
}

export interface EssayPage {
  rows: EssayRow[];
  total: number;
  /** Essays whose scores the caller could see by asking to. */
  revealable: number;
}

export interface ReadView extends Pick<
  Read,
  'kind' | 'status' | 'scores' | 'code' | 'note' | 'flag'
> {
  reader: string;
  name: string;
  isBlind: boolean;
  activeMs: number;
  /** A label id, or null, for each unit. */
  labels: Record<UnitKind, (string | null)[]>;
}

export interface GoldView extends Gold {
  trait: string;
  scale: Scale;
  reason?: string;
  decidedBy?: string;
}

export interface Judgments {
  reads: ReadView[];
  gold: GoldView[];
  goldLabels: Record<UnitKind, GoldLabel[]>;
  /** Gold labels, and suggestions where there are none. */
  labels: Labelling;
  /** Stands for the reads as shown, so that no decision is made on ones that have changed. */
  seen: string;
}

export interface EssayDetail extends ReadingText {
  id: string;
  use: EssayUse;
  /** Its set, student and other columns. */
  facts: [name: string, value: string][];
  judgments?: Judgments;
  withheld?: Withheld;
  /** Whether the caller can open it in Annotate. */
  canRead: boolean;
}

export const essayMethods = {
  'essays.list': method('reader', {
    trait: key.optional(),
    search: z.string().max(500).default(''),
    status: z.enum(Object.keys(ESSAY_STATUSES) as [EssayStatus]).optional(),
    set: z.string().optional(),
    use: z.enum(ESSAY_USES).optional(),
    column: z.object({ name: z.string(), value: z.string() }).optional(),
    reader: key.optional(),
    score: z.number().optional(),
    flagged: z.boolean().optional(),
    /** Just these essays, as when a chart's cell was chosen. */
    keys: z.array(key).optional(),
    sort: z.enum(ESSAY_SORTS).default('number'),
    descending: z.boolean().default(false),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(500).default(50),
    reveal,
  }).returns<EssayPage>(),
  /** A few ordinary essays of each score whose gold is surest: possible anchors, practice or checks. */
  'essays.candidates': method('lead', {
    trait: key.optional(),
    perScore: z.int().min(1).max(20),
  }).returns<EssayRow[]>(),
  'essays.get': method('adjudicator', { essay: key, reveal }).returns<EssayDetail>(),
  'essays.history': method('lead', { essay: key }).returns<HistoryEntry[]>(),
  'essays.columnValues': method('adjudicator', { column: z.string() }).returns<string[]>(),
  /** Any use but `corpus` fixes the present gold scores as the essay's known ones. */
  'essays.setUse': method('lead', {
    essay: key,
    use: z.enum(ESSAY_USES),
    reason: note.optional(),
  }).returns(),
  /** For good: from the log, caches, models and backups too. */
  'essays.erase': method('lead', { essay: key }).returns(),
  'essays.handleFlag': method('lead', { essay: key, reader: key, handled: z.boolean() }).returns(),
};
