/** Who may see others' judgments and a model's score for an essay. Every handler asks here. */
import { pairKey, readOf, readsOfReader } from '../domain/lookup';
import type { Sighting } from '../domain/rows';
import { put, type Edit } from '../log/event';
import type { State } from '../log/state';
import { mayTake, openEssays } from './queue';

/**
 * `assigned`: they must read it first. `queued`: it is open to them, and they may give up reading
 * it blind by asking to see it.
 */
export type Withheld = 'assigned' | 'queued';

/** Tells for each essay why a lead or adjudicator may not see its judgments, if they may not. */
export function withholding(
  state: State,
  person: string,
  reveal = false,
): (essay: string) => Withheld | undefined {
  // The owner, who works from the command line, has no queue.
  if (!state.people.has(person)) return () => undefined;
  const isReading = readsOfReader(state, person).some((read) => read.guideline !== undefined);
  return (essay) => {
    const read = readOf(state, essay, person);
    if (read?.status === 'submitted') return undefined;
    if (read && (read.order !== undefined || !read.skippedAt)) return 'assigned';
    if (reveal || state.sightings.has(pairKey(essay, person))) return undefined;
    if (read) return 'queued';
    if (!isReading) return undefined;
    const open = openEssays(state).get(essay);
    return open && !open.settled && mayTake(state, person, essay) ? 'queued' : undefined;
  };
}

/** Whether the person has begun, been given or could take the essay, and has not submitted it. */
export function mayYetRead(state: State, person: string, essay: string): boolean {
  const read = readOf(state, essay, person);
  if (read) return read.status !== 'submitted';
  return (
    state.people.has(person) && !!openEssays(state).get(essay) && mayTake(state, person, essay)
  );
}

/** Records what a person was shown, so that what they judge afterwards is marked as not blind. */
export function sightings(
  state: State,
  person: string,
  essays: Iterable<string>,
  what: keyof Sighting,
): Edit[] {
  if (!state.people.has(person)) return [];
  const isNews = (essay: string) => what === 'advice' || hasOthersJudgments(state, person, essay);
  return [...essays].filter(isNews).map((essay) => {
    const key = pairKey(essay, person);
    return put('sightings', key, { ...state.sightings.get(key), [what]: true });
  });
}

function hasOthersJudgments(state: State, person: string, essay: string): boolean {
  for (const read of state.readsByEssay.get(essay)?.values() ?? [])
    if (read.reader !== person && read.status === 'submitted') return true;
  if (state.labelDecisions.has(essay)) return true;
  return [...state.traits.keys()].some((trait) => state.decisions.has(pairKey(essay, trait)));
}
