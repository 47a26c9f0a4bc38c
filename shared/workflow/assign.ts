/** Sharing out reads: even loads, random order, and pairs that link all readers. */
import { partition } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { pairKey, readsOfReader } from '../domain/lookup';
import type { Read } from '../domain/rows';
import { count } from '../domain/words';
import { put, remove, type Edit } from '../log/event';
import type { State } from '../log/state';
import { shuffled, type Random } from '../math/random';
import { essaysUsedAs } from './calibration';
import { holdersOf, holdsSlot, mayTake, shortfallOf } from './queue';
import { ReaderNetwork } from './readerNetwork';
import { blankRead } from './work';

export interface Demand {
  essay: string;
  /** Who has or had this essay already. */
  holders: string[];
  missing: number;
}

export interface Plan {
  pairs: { essay: string; reader: string }[];
  /** Reads that nobody could take, because of exclusions or too few readers. */
  unfilled: number;
}

export interface Quota {
  reads: number;
  /** The share of essays that get one more read than `reads`. */
  extraShare: number;
  set?: string;
}

/** What is still needed for every essay to have its quota, third reads included. */
export function demandFor(state: State, quota: Quota, random: Random): Demand[] {
  const essays = essaysUsedAs(state, 'corpus')
    .filter((essay) => quota.set === undefined || state.essays.get(essay)!.set === quota.set)
    .map((essay) => ({ essay, holders: holdersOf(state, essay) }));
  // Essays that have the extra read already use up the share first, so a repeat adds nothing.
  const ranked = partition(
    shuffled(essays, random),
    ({ holders }) => holders.length > quota.reads,
  ).flat();
  const withExtra = Math.round(quota.extraShare * essays.length);
  return ranked
    .map(({ essay, holders }, rank) => {
      const wanted = quota.reads + (rank < withExtra ? 1 : 0);
      const thirdRead = shortfallOf(state, essay).extra ? 1 : 0;
      return { essay, holders, missing: Math.max(wanted - holders.length, thirdRead) };
    })
    .filter(({ missing }) => missing > 0);
}

/** Whether shared essays link these readers into one network, without which severity is unknown. */
export function areLinked(state: State, readers: readonly string[], plan?: Plan): boolean {
  const network = new ReaderNetwork(state);
  const added = new Map<string, string[]>();
  for (const { essay, reader } of plan?.pairs ?? []) {
    const holders = added.get(essay) ?? holdersOf(state, essay);
    network.link(reader, holders);
    added.set(essay, [...holders, reader]);
  }
  return new Set(readers.map((reader) => network.group(reader))).size <= 1;
}

export const loadOf = (state: State, reader: string): number =>
  readsOfReader(state, reader).filter((read) => holdsSlot(state, read)).length;

function cheapest(readers: string[], costOf: (reader: string) => number): string[] {
  const costs = readers.map(costOf);
  const least = Math.min(...costs);
  return readers.filter((_, at) => costs[at] === least);
}

export function planReads(
  state: State,
  demands: readonly Demand[],
  readers: readonly string[],
  random: Random,
): Plan {
  const network = new ReaderNetwork(state);
  const load = new Map(readers.map((reader) => [reader, loadOf(state, reader)]));
  const tasks = shuffled(demands, random).map((demand) => ({
    ...demand,
    able: readers.filter((reader) => mayTake(state, reader, demand.essay)),
  }));
  const plan: Plan = { pairs: [], unfilled: 0 };
  // Essays with the least choice go first, leaving the free ones to even out the loads.
  tasks.sort((a, b) => a.able.length - a.missing - (b.able.length - b.missing));
  const haveSeenAny = new Set([...state.sightings.keys()].map((key) => key.split('/')[1]));
  for (const { essay, holders, missing, able } of tasks) {
    const partners = [...holders];
    for (let filled = 0; filled < missing; filled++) {
      const joinsNetworks = (reader: string) =>
        partners.some((partner) => network.group(partner) !== network.group(reader));
      const free = able.filter((reader) => !partners.includes(reader));
      const [best] = [
        (reader: string) =>
          +(haveSeenAny.has(reader) && state.sightings.has(pairKey(essay, reader))),
        (reader: string) => +!joinsNetworks(reader),
        (reader: string) => load.get(reader)!,
        (reader: string) => network.sharedWith(reader, partners),
      ].reduce(cheapest, shuffled(free, random));
      if (!best) {
        plan.unfilled += missing - filled;
        break;
      }
      network.link(best, partners);
      partners.push(best);
      load.set(best, load.get(best)! + 1);
      plan.pairs.push({ essay, reader: best });
    }
  }
  level(state, plan, load);
  return plan;
}

/** Exclusions can leave the last essays to readers who have enough; this passes reads on. */
function level(state: State, { pairs }: Plan, load: Map<string, number>): void {
  const planned = new Set(pairs.map(({ essay, reader }) => pairKey(essay, reader)));
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    for (const pair of pairs) {
      const { essay, reader } = pair;
      const lighter = [...load.keys()].find(
        (other) =>
          load.get(other)! + 1 < load.get(reader)! &&
          mayTake(state, other, essay) &&
          !planned.has(pairKey(essay, other)) &&
          !state.sightings.has(pairKey(essay, other)),
      );
      if (!lighter) continue;
      planned.delete(pairKey(essay, reader));
      planned.add(pairKey(essay, lighter));
      load.set(reader, load.get(reader)! - 1).set(lighter, load.get(lighter)! + 1);
      [pair.reader, hasMoved] = [lighter, true];
    }
  }
}

export function requireEnoughReaders(readers: readonly string[], quota: Quota): void {
  const most = quota.reads + (quota.extraShare > 0 ? 1 : 0);
  if (readers.length < most)
    throw new UserError(
      `${count(most, 'read')} of an essay need at least ${count(most, 'reader')}. Add readers or ask for fewer reads.`,
    );
}

/** Each reader gets their share in an order of their own, after what they have already. */
export function assignmentEdits(state: State, plan: Plan, random: Random): Edit[] {
  const first = state.reads.size;
  return shuffled(plan.pairs, random).map(({ essay, reader }, index) =>
    put('reads', pairKey(essay, reader), {
      ...blankRead(state, essay, reader),
      order: first + index,
    }),
  );
}

/** Gives unfinished reads to others. Whatever their readers had begun stays in the history. */
export function handOver(
  state: State,
  reads: readonly Read[],
  readers: readonly string[],
  random: Random,
): { plan: Plan; edits: Edit[] } {
  const demands = reads
    .filter((read) => read.kind === 'live' && read.order !== undefined)
    .map(({ essay, reader }) => ({
      essay,
      holders: holdersOf(state, essay).filter((holder) => holder !== reader),
      missing: 1,
    }));
  const plan = planReads(state, demands, readers, random);
  const withdrawn = reads.map((read) => remove('reads', pairKey(read.essay, read.reader)));
  return { plan, edits: [...withdrawn, ...assignmentEdits(state, plan, random)] };
}
