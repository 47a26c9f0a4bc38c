import { UserError } from '../domain/errors';
import { findNamed } from '../domain/lookup';
import type { Person, Role } from '../domain/rows';
import { nameKey } from '../domain/words';
import { FINAL } from '../formats/record';
import type { State } from '../log/state';

export const newPerson = (name: string, role: Role = 'reader'): Person => ({
  name: name.trim(),
  role,
  active: true,
  exclusions: [],
});

export const activePeople = (state: State) =>
  [...state.people]
    .filter(([, { active }]) => active)
    .map(([key, { name, role }]) => ({ key, name, role }));

export const activeLeads = (state: State): string[] =>
  [...state.people].filter(([, { role, active }]) => active && role === 'lead').map(([key]) => key);

export function requireUsableName(name: string): void {
  if ([FINAL, '__proto__'].includes(nameKey(name)))
    throw new UserError(
      `“${name}” has a meaning of its own in exported files. Choose another name.`,
    );
}

/** Files name readers and traits, so two of either with one name could not be told apart. */
export function requireFreeName(
  rows: ReadonlyMap<string, { name: string }>,
  name: string,
  ownKey?: string,
): void {
  requireUsableName(name);
  const holder = findNamed(rows, name);
  if (holder && holder[0] !== ownKey)
    throw new UserError(`The name “${holder[1].name}” is taken. Choose another.`);
}
