/** Which essays a person is to read, and in what order. */
import { groupBy } from 'es-toolkit';
import { goldsOf } from '../domain/gold';
import {
  askedTraits,
  columnOf,
  pairKey,
  readOf,
  readsOfEssay,
  readsOfReader,
  settingsOf,
} from '../domain/lookup';
import type { Essay, Person, Read } from '../domain/rows';
import { nameKey } from '../domain/words';
import { essayIndex } from '../log/essayIndex';
import { perCorpus, perEssay, perRevision } from '../log/memo';
import type { State } from '../log/state';
import { chanceOf } from '../math/random';
import { isReferred, lessonRanks } from './modelDuties';
import { awaitsPractice, essaysUsedAs, practiceEssays } from './calibration';

/** However long the queue, a check essay comes about this often until they run out. */
const MAX_READS_BETWEEN_CHECKS = 20;

export const isExcluded = (person: Person, essay: Essay): boolean =>
  person.exclusions.some(
    ({ column, value }) => nameKey(columnOf(essay, column) ?? '') === nameKey(value),
  );

/** Whether a read counts towards those that its essay needs. */
export function holdsSlot(state: State, read: Read): boolean {
  if (read.kind !== 'live') return false;
  if (read.status === 'submitted') return true;
  const isGivenUp = read.skippedAt !== undefined && read.order === undefined;
  return !isGivenUp && state.people.get(read.reader)!.active;
}

export const holdersOf = (state: State, essay: string): string[] =>
  readsOfEssay(state, essay)
    .filter((read) => holdsSlot(state, read))
    .map((read) => read.reader);

export interface Shortfall {
  /** Reads that are done, begun or assigned. */
  held: number;
  /** Further reads that nobody has taken on. */
  missing: number;
  /** Whether a further read is called for by the reads so far, as when two scores are far apart. */
  extra: boolean;
  /** Whether every asked trait has a decided or imported gold score, which no read would change. */
  settled: boolean;
}

export const shortfallOf = perEssay((state, essay): Shortfall => {
  const { queue, readsPerEssay } = settingsOf(state);
  const reads = readsOfEssay(state, essay).filter((read) => holdsSlot(state, read));
  const traits = askedTraits(state).map(([trait]) => trait);
  const extra =
    reads.every((read) => read.status === 'submitted') &&
    traits.some(
      (trait) =>
        goldsOf(state, essay).get(trait)!.needs === 'thirdRead' || isReferred(state, essay, trait),
    );
  const wanted = Math.max(queue === 'open' ? readsPerEssay : 0, extra ? reads.length + 1 : 0);
  const settled = traits.every((trait) => state.decisions.has(pairKey(essay, trait)));
  return { held: reads.length, missing: Math.max(0, wanted - reads.length), extra, settled };
});

/** Essays that anyone may take. Those half done come first, so that readers overlap early. */
export const openEssays = essayIndex((state, essay) => {
  const shortfall = shortfallOf(state, essay);
  if (!shortfall.missing || state.essays.get(essay)!.use !== 'corpus') return undefined;
  return [shortfall, [-shortfall.held, +shortfall.settled, lessonRanks(state)(essay)]];
});

const excludedFor = perCorpus((state, key: string): Set<string> => {
  const person = state.people.get(key)!;
  const essays = person.exclusions.length ? [...state.essays] : [];
  return new Set(essays.filter(([, essay]) => isExcluded(person, essay)).map(([essay]) => essay));
});

/** The open essays that the person may take. */
function offeredTo(state: State, person: string): string[] {
  const others = openEssays(state).essaysBut(state.readsByReader.get(person));
  const excluded = excludedFor(state, person);
  return excluded.size ? others.filter((essay) => !excluded.has(essay)) : others;
}

/** Whether the person could be handed this essay for the first time. */
export const mayTake = (state: State, person: string, essay: string): boolean =>
  !readOf(state, essay, person) && !isExcluded(state.people.get(person)!, state.essays.get(essay)!);

/** These live essays, with the check essays that the person has yet to be given among them. */
export function withChecks(state: State, person: string, live: string[]): string[] {
  const { name, role } = state.people.get(person)!;
  if (role === 'lead' || !live.length || !essaysUsedAs(state, 'check').length) return live;
  const reads = readsOfReader(state, person);
  const done = reads.filter(({ kind, status }) => kind === 'live' && status === 'submitted').length;
  const turnOf = (essay: string) => chanceOf(`${name}/${state.essays.get(essay)!.fingerprint}`);
  const checks = essaysUsedAs(state, 'check')
    .filter(
      (essay) => mayTake(state, person, essay) || readOf(state, essay, person)?.kind === 'check',
    )
    .sort((a, b) => turnOf(a) - turnOf(b));
  const gap = Math.min((done + live.length) / checks.length, MAX_READS_BETWEEN_CHECKS);
  if (!checks.length) return live;
  const queue = [...live];
  // From the back, so that each position still counts live essays only.
  for (let turn = checks.length - 1; turn >= 0; turn--) {
    if (readOf(state, checks[turn], person)) continue;
    const due = Math.floor((turn + chanceOf(`${name}/${turn}`)) * gap);
    queue.splice(Math.max(0, due - done), 0, checks[turn]);
  }
  return queue;
}

/** Practice, then what they have begun or been given, then open essays, then what they skipped. */
export const queueOf = perRevision((state, person: string): string[] => {
  if (!state.people.get(person)?.active) return [];
  const practice = practiceEssays(state, person).filter((essay) => !readOf(state, essay, person));
  const isGated = awaitsPractice(state, person);
  const own = readsOfReader(state, person)
    .filter((read) => read.status !== 'submitted' && (!isGated || read.kind === 'practice'))
    .sort((a, b) => (a.skippedAt ?? 0) - (b.skippedAt ?? 0) || (a.order ?? 0) - (b.order ?? 0));
  const essaysOf = (wanted: (read: Read) => boolean) =>
    own.filter(wanted).map((read) => read.essay);
  const begun = essaysOf((read) => !read.skippedAt && read.status === 'started');
  const rank = lessonRanks(state);
  const given = essaysOf((read) => !read.skippedAt && read.status === 'assigned').sort(
    (a, b) => rank(a) - rank(b),
  );
  const skipped = essaysOf((read) => read.skippedAt !== undefined);
  const live = isGated ? given : given.concat(offeredTo(state, person));
  return begun.concat(practice, withChecks(state, person, live), skipped);
});

/** The essay to show next. Open essays that they can still read blind, and alone, go first. */
export function nextEssay(
  state: State,
  person: string,
  busy?: ReadonlySet<string>,
  queue = queueOf(state, person),
): string | undefined {
  const lookers = groupBy([...state.places], ([, { essay }]) => essay);
  const othersOn = (essay: string) =>
    (lookers[essay] ?? []).filter(([other]) => other !== person && mayTake(state, other, essay));
  const suits = (essay: string) => {
    const open = openEssays(state).get(essay);
    if (!open || readOf(state, essay, person)) return true;
    const isTaken = busy?.has(essay) || othersOn(essay).length >= open.missing;
    return !isTaken && !state.sightings.has(pairKey(essay, person));
  };
  const unskipped = (essay: string) => !readOf(state, essay, person)?.skippedAt;
  return queue.find((essay) => unskipped(essay) && suits(essay)) ?? queue[0];
}

/** What they have submitted, oldest first. */
export const finishedBy = (state: State, person: string): Read[] =>
  readsOfReader(state, person)
    .filter((read) => read.status === 'submitted')
    .sort((a, b) => (a.submittedAt ?? 0) - (b.submittedAt ?? 0));
