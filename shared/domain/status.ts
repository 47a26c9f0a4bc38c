import type { Gold } from './gold';

export const ESSAY_STATUSES = {
  toRead: 'Yours to read',
  unread: 'Not read',
  reading: 'Being read',
  single: 'One score',
  rule: 'Readers agree',
  thirdRead: 'Needs a third read',
  adjudicator: 'Needs a decision',
  stale: 'Decision out of date',
  decided: 'Decided',
  imported: 'Imported gold',
  coded: 'Can’t be scored',
  submitted: 'Submitted',
} as const;
export type EssayStatus = keyof typeof ESSAY_STATUSES;

export function statusOf(gold: Gold, isBeingRead = false): EssayStatus {
  if (gold.stale) return 'stale';
  if (gold.code) return 'coded';
  return gold.needs ?? gold.source ?? (isBeingRead ? 'reading' : 'unread');
}
