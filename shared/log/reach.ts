/** How much of what follows from a state a change can put out of date. */
import type { Read } from '../domain/rows';
import type { Table } from './event';

/**
 * - `draft`: nothing that screens or caches follow.
 * - `record`: what lists such records, but nothing known of any essay.
 * - `essay`: what follows from one essay.
 * - `corpus`: also the lists and orders of essays.
 * - `setup`: everything.
 */
export type Reach = 'draft' | 'record' | 'essay' | 'corpus' | 'setup';

/** Every table, with the furthest that a change to it reaches. */
export const REACH: Record<Table, Reach> = {
  settings: 'setup',
  traits: 'setup',
  schemes: 'setup',
  rules: 'setup',
  guidelines: 'setup',
  people: 'setup',
  prompts: 'setup',
  essays: 'corpus',
  reads: 'essay',
  decisions: 'essay',
  labelDecisions: 'essay',
  sightings: 'draft',
  places: 'draft',
  invitations: 'record',
  runs: 'record',
  models: 'record',
  modelDuties: 'setup',
  opinions: 'essay',
  norms: 'record',
  packetReads: 'record',
  packetReaders: 'record',
  origin: 'setup',
  reviews: 'essay',
  batches: 'record',
  versions: 'record',
  studies: 'record',
  erasures: 'setup',
};

const touchesOnly = (patch: object, fields: string[]) =>
  Object.keys(patch).every((field) => fields.includes(field));

/** The exceptions are the changes that come with every key, every essay opened and every retraining. */
export function reachOf(table: Table, before: object | undefined, patch: object | null): Reach {
  if (!before || !patch) return REACH[table];
  if (table === 'reads' && (before as Read).status === 'started')
    return 'status' in patch || 'skippedAt' in patch || 'flag' in patch ? 'essay' : 'draft';
  if (table === 'essays' && touchesOnly(patch, ['suggested', 'labeller', 'reasons']))
    return 'essay';
  if (table === 'modelDuties' && touchesOnly(patch, ['lessons'])) return 'corpus';
  return REACH[table];
}
