import { z } from 'zod';
import { ROLES, type Person } from '../domain/rows';
import type { PracticeStanding } from '../workflow/calibration';
import { key, name, seed, share } from './fields';
import { method } from './method';

export interface Member extends Person {
  key: string;
  done: number;
  /** Begun or assigned, and not yet submitted. */
  left: number;
  skipped: number;
  lastSubmittedAt?: number;
  practice: PracticeStanding;
  checks: { scores: number; close: number };
}

export interface Board {
  members: Member[];
  essays: number;
  /** Essays with a gold score or code for every asked trait and no read under way. */
  finished: number;
  /** Essays without gold that nobody has read, begun or been given. */
  untouched: number;
  thirdReads: number;
  decisions: number;
  /** Whether shared essays link everyone who has reads. */
  linked: boolean;
  uses: { practice: number; check: number; anchor: number };
}

export interface Assignment {
  readers: { name: string; added: number; total: number }[];
  reads: number;
  unfilled: number;
  linked: boolean;
}

export const MAX_PEOPLE = 1000;
const NOT_READS = 'An essay can have from 1 to 20 reads.';
export const reads = z.int(NOT_READS).min(1, NOT_READS).max(20, NOT_READS);
const exclusion = z.object({
  column: name,
  value: z.string().trim().min(1, 'Enter a value.').max(500),
});

export const teamMethods = {
  'team.board': method('lead').returns<Board>(),
  'team.add': method('lead', {
    names: z.array(name).min(1, 'Enter a name.').max(MAX_PEOPLE),
    role: z.enum(ROLES).default('reader'),
  }).returns(),
  /** When someone leaves or gains an exclusion, the reads that they can no longer do go to others. */
  'team.update': method('lead', {
    person: key,
    name: name.optional(),
    role: z.enum(ROLES).optional(),
    active: z.boolean().optional(),
    exclusions: z.array(exclusion).max(1000).optional(),
    excused: z.boolean().optional(),
  }).returns<Assignment>(),
  /** Tops every essay up to its reads; a repeat adds nothing. New names join as readers. */
  'team.assign': method('lead', {
    readers: z.array(name).min(1, 'Choose at least one reader.').max(MAX_PEOPLE),
    reads,
    extraShare: share.default(0),
    unaidedShare: share.optional(),
    set: z.string().optional(),
    seed,
    /** Only say what would happen. */
    preview: z.boolean().default(false),
  }).returns<Assignment>(),
  /** Gives the reads that someone has not begun to the others. */
  'team.handOver': method('lead', { person: key }).returns<Assignment>(),
  'team.repeatPractice': method('lead', { person: key }).returns(),
};
