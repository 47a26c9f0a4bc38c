import { z } from 'zod';
import { VERDICTS, type Group, type Judged, type Subject, type Verdict } from '../domain/curation';
import type { BatchResult, Outcome } from '../suspects/rereading';
import { SUSPECT_KINDS } from '../suspects/suspect';
import { key, note, reveal, seed, type FileReply } from './fields';
import { method } from './method';

export interface SuspectView {
  key: string;
  subject: Subject;
  id: string;
  title: string;
  /** For a changed one, what it was before. */
  given: Judged;
  /** Absent for a reviewed one that the last search no longer found. */
  expected?: Judged;
  doubt?: number;
  reasons: string[];
  /** For a label: its unit's place in the essay, and its text. */
  index?: number;
  text?: string;
  review?: { verdict: Verdict; value?: Judged; by: string };
}

export interface SuspectList {
  /** What the project lacks for a search. */
  needs?: string;
  /** Absent until there has been one. */
  search?: { time: number; checked: number };
  counts: Record<Shown, number>;
  /** Doubtful ones that the caller could see by giving up reading them blind. */
  revealable: number;
  suspects: SuspectView[];
}

export interface BatchView {
  key: string;
  time: number;
  trait?: string;
  readers: string[];
  /** Absent for someone who has yet to do their part of it. */
  result?: BatchResult & {
    items: ({ essay: string; group: Group } & Pick<Outcome, 'status'>)[];
  };
}

/** `doubtful`: worth a look, and the next few if they are few. `open`: all that are not reviewed. */
export const SHOWN = ['doubtful', 'open', 'reviewed', 'all'] as const;
export type Shown = (typeof SHOWN)[number];

const MAX_BATCH = 1000;
const BATCH_SIZE = `A batch takes from 1 to ${MAX_BATCH} suspects, and as many controls.`;
const batchSize = z.int(BATCH_SIZE).min(1, BATCH_SIZE).max(MAX_BATCH, BATCH_SIZE);

const which = { kind: z.enum(SUSPECT_KINDS).default('scores'), trait: key.optional() };
const judged = z.union([z.number(), z.string().length(1)]);
const subject = z.union([
  z.strictObject({ essay: key, trait: key }),
  z.strictObject({ essay: key, kind: z.enum(['sentence', 'paragraph']), unit: key }),
]);

export const suspectMethods = {
  /** Does nothing if the judgments are as they were at the last search. */
  'suspects.search': method('adjudicator', { ...which, seed }).returns(),
  /** From the last search, so that the order holds still while someone reviews. */
  'suspects.list': method('adjudicator', {
    ...which,
    show: z.enum(SHOWN).default('doubtful'),
    limit: z.int().min(0).optional(),
    reveal,
  }).returns<SuspectList>(),
  'suspects.review': method('adjudicator', {
    subject,
    given: judged,
    verdict: z.enum(VERDICTS),
    value: judged.optional(),
    reason: note.trim().optional(),
  }).returns(),
  'suspects.undo': method('adjudicator', { subject }).returns(),
  'suspects.export': method('lead', { ...which, seed }).returns<FileReply>(),
  /** Says how many of each group could be sent. */
  'rereads.send': method('lead', {
    ...which,
    size: batchSize,
    controls: batchSize.optional(),
    readers: z.array(key).min(1, 'Choose at least one reader.').max(MAX_BATCH),
    seed,
  }).returns<Record<Group, number>>(),
  'rereads.list': method('adjudicator').returns<BatchView[]>(),
  /** Takes back the reads that nobody has begun. */
  'rereads.withdraw': method('lead', { batch: key }).returns(),
};
