/** Finding things in a project's state. */
import { DEFAULT_RULES, type Rules } from '../labelling/rules';
import type { State } from '../log/state';
import { UserError } from './errors';
import type { Origin } from './packetRows';
import type { Essay, Guideline, Person, Read, Settings, Trait } from './rows';
import { listOf, nameKey } from './words';

export const settingsOf = (state: State): Settings => state.settings.get('project')!;

export const rulesOf = (state: State): Rules => state.rules.get('project') ?? DEFAULT_RULES;

/** Set if this is a reader's copy, made from a packet. */
export const originOf = (state: State): Origin | undefined => state.origin.get('packet');

export const guidelineOf = (state: State): Guideline =>
  state.guidelines.get(String(state.guidelines.size))!;

export const pairKey = (essay: string, other: string): string => `${essay}/${other}`;

export const readOf = (state: State, essay: string, reader: string): Read | undefined =>
  state.readsByEssay.get(essay)?.get(reader);

export const readsOfEssay = (state: State, essay: string): Read[] => [
  ...(state.readsByEssay.get(essay)?.values() ?? []),
];

export const readsOfReader = (state: State, reader: string): Read[] => [
  ...(state.readsByReader.get(reader)?.values() ?? []),
];

/** Whether gold follows from this read. */
export const isCounted = (read: Read): boolean =>
  read.status === 'submitted' && read.kind === 'live';

export const countedReads = (state: State, essay: string): Read[] =>
  readsOfEssay(state, essay).filter(isCounted);

export const traitsOf = (state: State): [key: string, trait: Trait][] =>
  [...state.traits].sort(([, a], [, b]) => a.position - b.position);

export const askedTraits = (state: State): [key: string, trait: Trait][] =>
  traitsOf(state).filter(([, trait]) => trait.asked);

export const promptOf = (state: State, essay: Essay): string | undefined =>
  essay.prompt === undefined ? undefined : state.prompts.get(essay.prompt)?.text;

/** The name that readers know an essay by. */
export const essayTitle = (essay: Essay): string =>
  `Essay ${String(essay.number).padStart(4, '0')}`;

/** A value of `set`, `student` or any column that the essay came with. */
export function columnOf(essay: Essay, column: string): string | undefined {
  const wanted = nameKey(column);
  if (wanted === 'set' || wanted === 'student') return essay[wanted];
  return essay.columns.find(([name]) => nameKey(name) === wanted)?.[1];
}

export function requireEssay(state: State, key: string): Essay {
  const essay = state.essays.get(key);
  if (!essay) throw new UserError('That essay is not in this project.', 'notFound');
  return essay;
}

export function findNamed<Row extends { name: string }>(
  rows: ReadonlyMap<string, Row>,
  keyOrName: string,
): [key: string, row: Row] | undefined {
  const row = rows.get(keyOrName);
  if (row) return [keyOrName, row];
  return [...rows].find(([, { name }]) => nameKey(name) === nameKey(keyOrName));
}

/** A trait by key or name; without either, the project's first. */
export function requireTrait(state: State, keyOrName?: string): [key: string, trait: Trait] {
  const found = keyOrName
    ? findNamed(state.traits, keyOrName)
    : (askedTraits(state)[0] ?? traitsOf(state)[0]);
  if (found) return found;
  const names = traitsOf(state).map(([, trait]) => trait.name);
  throw new UserError(
    names.length
      ? `There is no trait “${keyOrName}”. This project has ${listOf(names)}.`
      : 'This project has nothing to score yet. Import some essays first.',
    'notFound',
  );
}

export function requirePerson(state: State, keyOrName: string): [key: string, person: Person] {
  const found = findNamed(state.people, keyOrName);
  if (!found) throw new UserError(`Nobody in this project is called “${keyOrName}”.`, 'notFound');
  return found;
}

/** The author of what a model does by itself. */
export const MODEL = 'model';

export const personName = (state: State, key: string): string =>
  state.people.get(key)?.name ?? (key === MODEL ? 'The model' : 'The project’s owner');
