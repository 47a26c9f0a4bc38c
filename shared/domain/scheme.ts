import type { State } from '../log/state';
import type { UnitKind } from './layout';
import type { Label, Scheme } from './rows';
import { nameKey } from './words';

export const schemeOf = (state: State, kind: UnitKind): Scheme => state.schemes.get(kind)!;

export type Schemes = Record<UnitKind, Scheme>;

export const schemesOf = (state: State): Schemes => ({
  sentence: schemeOf(state, 'sentence'),
  paragraph: schemeOf(state, 'paragraph'),
});

/** The labels that can be chosen today. */
export const activeLabels = (scheme: Scheme): Label[] =>
  scheme.labels.filter((label) => !label.mergedInto);

export const hasRetired = (scheme: Scheme): boolean =>
  scheme.labels.some((label) => label.mergedInto);

/** What a stored label id reads as today. A retired label always points at an active one. */
export const currentId = (scheme: Scheme, id: string): string =>
  scheme.labels.find((label) => label.id === id)?.mergedInto ?? id;

export const labelById = (scheme: Scheme, id: string): Label =>
  scheme.labels.find((label) => label.id === currentId(scheme, id))!;

/** The active label that a file means by a letter or a name, in any case. */
export function findLabel(scheme: Scheme, letterOrName: string): Label | undefined {
  const wanted = nameKey(letterOrName);
  const matches = ({ letter, name }: Label) => [letter, name].map(nameKey).includes(wanted);
  const label = activeLabels(scheme).find(matches) ?? scheme.labels.find(matches);
  return label && labelById(scheme, label.id);
}
