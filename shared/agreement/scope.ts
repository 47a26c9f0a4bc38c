/** Which essays count in the figures that one person is shown, and which of them they may open. */
import { UserError } from '../domain/errors';
import { goldsOf } from '../domain/gold';
import { countedReads, readOf, readsOfEssay, requirePerson } from '../domain/lookup';
import { nameKey } from '../domain/words';
import type { State } from '../log/state';
import { withholding } from '../workflow/blindness';
import { holdsSlot, shortfallOf } from '../workflow/queue';

export interface Scope {
  /** The keys of the essays in it. */
  essays: string[];
  /** By name. */
  readers?: string[];
  /** `masked` essays count, under an id that leads nowhere; `withheld` ones do not. */
  access(essay: string): 'open' | 'masked' | 'withheld';
  masks: Map<string, string>;
}

/**
 * Essays that wait in a lead's open queue for a third read are just the ones where readers differ,
 * so leaving them out would flatter the figures. They are masked instead.
 */
export function scopeFor(
  { state, person }: { state: State; person: string },
  { set, readers }: { set?: string; readers?: string[] },
): Scope {
  const inSet = (key: string) =>
    set === undefined || nameKey(state.essays.get(key)!.set ?? '') === nameKey(set);
  const essays = [...state.essays.keys()].filter(inSet);
  if (set !== undefined && essays.length === 0)
    throw new UserError(`No essay is in a set called “${set}”.`, 'notFound');
  const whyWithheld = withholding(state, person);
  return {
    essays,
    masks: new Map(),
    readers: readers?.map((reader) => requirePerson(state, reader)[1].name),
    access(essay) {
      const why = whyWithheld(essay);
      if (!why) return 'open';
      return why === 'queued' && countedReads(state, essay).length > 1 ? 'masked' : 'withheld';
    },
  };
}

/**
 * A reader may open their essays that are finished. Those that wait for a third read or a decision
 * are their widest differences, so these count too, masked, as do all that they have not read.
 */
export function feedbackScope(state: State, person: string, trait: string): Scope {
  const isFinished = (essay: string) =>
    readOf(state, essay, person)?.status === 'submitted' &&
    state.essays.get(essay)!.use === 'corpus' &&
    readsOfEssay(state, essay).every(
      (read) => read.status === 'submitted' || !holdsSlot(state, read),
    ) &&
    !shortfallOf(state, essay).extra &&
    !goldsOf(state, essay).get(trait)?.needs;
  return {
    essays: [...state.essays.keys()],
    masks: new Map(),
    access: (essay) => (isFinished(essay) ? 'open' : 'masked'),
  };
}

export function idOf({ access, masks }: Scope, essay: string): string {
  if (access(essay) === 'open') return essay;
  if (!masks.has(essay)) masks.set(essay, `masked ${masks.size}`);
  return masks.get(essay)!;
}
