import type { Gold } from './gold';
import { CODE_NAMES, type Code } from './rows';
import { formatScore } from './scale';

export const ESSAY_STATUSES = {
  toRead: 'Yours to read',
  unread: 'Not read',
  reading: 'Being read',
  single: 'One score',
  rule: 'Settled by the rule',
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

export const formatValue = (value: number | Code): string =>
  typeof value === 'number' ? formatScore(value) : CODE_NAMES[value];
