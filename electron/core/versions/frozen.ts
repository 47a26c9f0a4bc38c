/** Versions of the gold data: a row that lists each, and a document that never changes. */
import type { Differences, VersionView } from '#shared/api/versions';
import type { FrozenVersion } from '#shared/domain/curation';
import { UserError } from '#shared/domain/errors';
import { inCurrentLabels } from '#shared/domain/goldLabels';
import { essayTitle, findNamed, requireTrait } from '#shared/domain/lookup';
import { listOf } from '#shared/domain/words';
import { put, remove } from '#shared/log/event';
import type { State } from '#shared/log/state';
import {
  addDifferences,
  frozenEssay,
  sizeOf,
  type Changes,
  type GoldVersion,
} from '#shared/versions/goldVersion';
import { withholding } from '#shared/workflow/blindness';
import { uniq } from 'es-toolkit';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { keepDerived } from '../derived';
import { fromEssays } from '../jobs/slices';
import { newKey } from '../keys';
import type { Project } from '../project';

const FIRST_NAME = 'Before the first review';

const documentOf = (key: string) => `versions/${key}`;

export function requireVersion(
  state: State,
  keyOrName: string,
): [key: string, version: FrozenVersion] {
  const found = findNamed(state.versions, keyOrName);
  if (found) return found;
  const names = [...state.versions.values()].map(({ name }) => `“${name}”`);
  throw new UserError(
    `There is no version “${keyOrName}”. ${names.length ? `This project has ${listOf(names)}.` : 'Freeze one first.'}`,
    'notFound',
  );
}

async function presentGold(project: Project): Promise<GoldVersion> {
  await fromEssays(project, frozenEssay);
  // Once more without a pause, which is quick now, so that all of it is of one moment.
  const version: GoldVersion = {};
  for (const key of project.state.essays.keys()) {
    const essay = frozenEssay(project.state, key);
    if (essay) version[key] = essay;
  }
  return version;
}

/** Without a name, the gold data as it is now. Labels that have been merged read as they do today. */
export async function goldIn(project: Project, keyOrName?: string): Promise<GoldVersion> {
  if (keyOrName === undefined) return presentGold(project);
  const [key, { name }] = requireVersion(project.state, keyOrName);
  const version = await project.store.readDocument<GoldVersion>(documentOf(key));
  if (!version)
    throw new UserError(
      `The file of “${name}” is missing from the project. Restore it from a backup.`,
      'storage',
    );
  const today = await fromEssays(project, (state, essay) => {
    const was = version[essay];
    return was && ([essay, { ...was, labels: inCurrentLabels(state, was.labels) }] as const);
  });
  return Object.fromEntries(today);
}

function requireFree(state: State, name: string): void {
  if (findNamed(state.versions, name))
    throw new UserError(`There is a version “${name}” already. Choose another name.`, 'conflict');
}

export async function freeze(context: PersonContext, name: string): Promise<VersionView> {
  const { project, person, commit } = context;
  requireFree(project.state, name);
  const [key, gold] = [newKey(), await presentGold(project)];
  const row = { name, time: Date.now(), by: person, ...sizeOf(gold) };
  if (!row.scores && !row.labels)
    throw new UserError('There are no gold scores or labels to freeze yet.');
  await keepDerived(project, documentOf(key), gold);
  await commit(async (state) => {
    if (findNamed(state.versions, name)) await project.store.removeDocument(documentOf(key));
    requireFree(state, name);
    return [put('versions', key, row)];
  });
  return { key, ...row };
}

/** Nobody should find out after a day's reviewing that there is no “before” to compare with. */
export async function ensureFirstVersion(context: PersonContext): Promise<void> {
  if (context.state.versions.size) return;
  await freeze(context, FIRST_NAME).catch((error) => {
    // Another reviewer may have got there first.
    if (!context.state.versions.size) throw error;
  });
}

export async function removeVersion({ project, state, commit }: PersonContext, keyOrName: string) {
  const [key] = requireVersion(state, keyOrName);
  await commit(() => [remove('versions', key)]);
  await project.store.removeDocument(documentOf(key));
}

export async function compareVersions(
  context: PersonContext,
  input: { before: string; after?: string; trait?: string },
): Promise<Differences> {
  const { project, person } = context;
  const [before, after] = [await goldIn(project, input.before), await goldIn(project, input.after)];
  const [trait] = requireTrait(context.state, input.trait);
  const isWithheld = withholding(context.state, person);
  const found: Changes = { unchanged: 0, scores: [], labels: [] };
  let withheld = 0;
  await fromEssays(context, (_, key) => {
    if (!before[key] && !after[key]) return;
    if (isWithheld(key)) withheld++;
    else addDifferences(found, key, trait, [before[key], after[key]]);
  });
  found.labels.sort((a, b) => b.count - a.count);
  const scores = found.scores.flatMap((change) => {
    const essay = context.state.essays.get(change.essay);
    return essay ? { ...change, id: essay.id, title: essayTitle(essay) } : [];
  });
  const told = [scores.map(({ essay }) => essay), ...found.labels.map(({ essays }) => essays)];
  await recordSeen(context, uniq(told.flat()));
  return { ...found, scores, withheld };
}
