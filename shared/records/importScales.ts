/** Which trait and scale each imported score belongs to. */
import { DEFAULT_TRAIT, newTrait, nextPosition } from '../domain/defaults';
import { findNamed } from '../domain/lookup';
import type { Trait } from '../domain/rows';
import { sameScale, type Scale } from '../domain/scale';
import { finalScale, readerScale } from '../domain/traitScales';
import { nameKey } from '../domain/words';
import type { EssayRecord } from '../formats/record';
import type { State } from '../log/state';

export const traitNamesOf = (record: EssayRecord): string[] => [
  ...new Set([
    ...Object.keys(record.scores ?? {}),
    ...Object.keys(record.traits ?? {}),
    ...Object.values(record.reads ?? {}).flatMap((read) => Object.keys(read.draft ?? {})),
  ]),
];

/** The sets in which a trait has scores, which fix the scale there. */
function scoredSets(state: State, trait: string): Set<string | undefined> {
  const sets = new Set<string | undefined>();
  const add = (essay: string) => sets.add(state.essays.get(essay)!.set);
  for (const read of state.reads.values()) if (trait in read.scores) add(read.essay);
  for (const decision of state.decisions.values())
    if (decision.trait === trait) add(decision.essay);
  return sets;
}

interface Entry {
  key: string;
  trait: Trait;
  fixed: Set<string | undefined>;
}

function adopt(entry: Entry, set: string | undefined, scale?: Scale, final?: Scale): void {
  const { trait, fixed } = entry;
  if (fixed.has(set)) return;
  if (scale && !sameScale(scale, readerScale(trait, set))) {
    const others = trait.setScales.filter((other) => other.set !== set);
    if (!fixed.size) {
      const { rubric } = newTrait(trait.name, trait.position, scale);
      entry.trait = { ...trait, scale, rubric, setScales: others };
    } else if (set !== undefined)
      entry.trait = { ...trait, setScales: [...others, { set, scale }] };
  }
  if (final && !sameScale(final, finalScale(entry.trait, set))) {
    const others = trait.finalScales.filter((other) => other.set !== set);
    entry.trait = { ...entry.trait, finalScales: [...others, { set, scale: final }] };
  }
  fixed.add(set);
}

/**
 * The traits that these records use, by `nameKey`. A scale from a record, or else the chosen one,
 * applies to a trait or a set that has no scores yet.
 */
export function traitsFor(
  state: State,
  records: readonly EssayRecord[],
  chosen: Scale | undefined,
  newKey: () => string,
): Map<string, { key: string; trait: Trait }> {
  const entries = new Map<string, Entry>();
  let position = nextPosition(state);
  const entryFor = (name: string): Entry => {
    if (!entries.has(nameKey(name))) {
      const [key, trait] = findNamed(state.traits, name) ?? [newKey(), newTrait(name, position++)];
      entries.set(nameKey(name), { key, trait, fixed: scoredSets(state, key) });
    }
    return entries.get(nameKey(name))!;
  };
  for (const record of records)
    for (const name of traitNamesOf(record)) {
      const own = record.traits?.[name];
      adopt(entryFor(name), record.set, own?.scale ?? chosen, own?.finalScale);
    }
  if (!entries.size && !state.traits.size) adopt(entryFor(DEFAULT_TRAIT), undefined, chosen);
  return entries;
}
