/**
 * While a team works at once, an open read is kept for whoever has its essay on screen, so that
 * nobody reads an essay only to find its last read gone. Their first edit then claims it for good.
 */
import { readOf } from '../domain/lookup';
import type { State } from '../log/state';
import { holdsSlot, shortfallOf } from './queue';

/** Long enough to read an essay or sit out a lost connection; then an abandoned one moves on. */
const HOLD_MS = 30 * 60_000;

/** Whether working on this essay would take one of its open reads. */
function needsOpenRead(state: State, essay: string, person: string): boolean {
  const read = readOf(state, essay, person);
  if (read) return read.kind === 'live' && !holdsSlot(state, read);
  return state.essays.get(essay)?.use === 'corpus';
}

/** Whether every open read of this essay is taken by, or kept for, someone else. */
export function isSpokenFor(state: State, essay: string, person: string, now: number): boolean {
  if (!needsOpenRead(state, essay, person)) return false;
  let kept = 0;
  for (const [holder, place] of state.places) {
    if (place.essay !== essay || (place.heldUntil ?? 0) <= now) continue;
    if (holder === person) return false;
    if (state.people.get(holder)?.active && needsOpenRead(state, essay, holder)) kept++;
  }
  return kept >= shortfallOf(state, essay).missing;
}

export const holdEnd = (state: State, essay: string, person: string, now: number) =>
  needsOpenRead(state, essay, person) ? now + HOLD_MS : undefined;
