/** What the lead's project records before packets leave it. */
import { pairKey, readOf, readsOfReader, settingsOf } from '#shared/domain/lookup';
import type { Read } from '#shared/domain/rows';
import { put, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { DEFAULT_SEED, seededRandom } from '#shared/math/random';
import { assignmentEdits, planReads } from '#shared/workflow/assign';
import { practiceEssays } from '#shared/workflow/calibration';
import { holdersOf, openEssays, shortfallOf, withChecks } from '#shared/workflow/queue';
import { blankRead } from '#shared/workflow/work';
import { sortBy, union } from 'es-toolkit';
import { newSecret } from '../invitations';
import { recordOf, versionsOf } from './versions';

export const hasAssignments = (state: State, person: string): boolean =>
  readsOfReader(state, person).some((read) => read.order !== undefined);

/** Nobody can claim an essay offline, so these readers are assigned their share of the open ones. */
export function shareOfOpenEssays(state: State, readers: readonly string[]): Edit[] {
  const isOpenQueue = settingsOf(state).queue === 'open';
  const team = [...state.people]
    .filter(
      ([key, { active, role }]) =>
        active && ((isOpenQueue && role === 'reader') || hasAssignments(state, key)),
    )
    .map(([key]) => key);
  const demands = openEssays(state)
    .essays()
    .map((essay) => ({
      essay,
      missing: shortfallOf(state, essay).missing,
      holders: holdersOf(state, essay),
    }));
  if (!demands.length) return [];
  const random = seededRandom(DEFAULT_SEED);
  const plan = planReads(state, demands, union(team, readers), random);
  const pairs = plan.pairs.filter(({ reader }) => readers.includes(reader));
  return assignmentEdits(state, { ...plan, pairs }, random);
}

/** What a person has been given since their last packet. */
export const unsentReads = (state: State, reader: string): Read[] =>
  readsOfReader(state, reader).filter(
    ({ essay, status }) => status === 'assigned' && !state.packetReads.has(pairKey(essay, reader)),
  );

/**
 * Check essays get a fixed place among the essays that travel for the first time, so that they
 * neither move nor turn up alone from one packet to the next.
 */
function checkReads(state: State, reader: string): Read[] {
  const live = sortBy(unsentReads(state, reader), ['order']);
  const checks: Read[] = [];
  let order = (live[0]?.order ?? 0) - 1;
  const essays = live.map((read) => read.essay);
  for (const essay of withChecks(state, reader, essays)) {
    const read = readOf(state, essay, reader);
    if (read) order = read.order ?? order;
    else checks.push({ ...blankRead(state, essay, reader), order: order + 0.5 });
  }
  return checks;
}

/** Records every read that goes into this reader's packet: a return may speak of no others. */
export function departureEdits(state: State, reader: string, now: number): Edit[] {
  const checks = checkReads(state, reader);
  const practice = practiceEssays(state, reader).map((essay) => blankRead(state, essay, reader));
  const reads = [...practice, ...readsOfReader(state, reader), ...checks];
  const before = state.packetReaders.get(reader);
  const secret = before?.secret ?? newSecret();
  return [
    put('packetReaders', reader, { ...before, secret, savedAt: now }),
    ...checks.map((read) => put('reads', pairKey(read.essay, reader), read)),
    ...reads.map(({ essay, kind, labeller }) => {
      const key = pairKey(essay, reader);
      const about = {
        // An essay that has become a practice one may still come back as the live read that it was.
        kind: kind === 'practice' ? (state.packetReads.get(key)?.kind ?? kind) : kind,
        labeller: labeller ?? state.essays.get(essay)!.labeller,
      };
      return put('packetReads', key, recordOf(about, versionsOf(state, essay, reader)));
    }),
  ];
}
