/** Versions of the gold data: a row that lists each, and a document that never changes. */
import type { Differences, VersionView } from '#shared/api/versions';
import type { FrozenVersion } from '#shared/domain/curation';
import { UserError } from '#shared/domain/errors';
import { essayTitle, findNamed, requireTrait } from '#shared/domain/lookup';
import { listOf } from '#shared/domain/words';
import { put, remove, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import {
  asOfToday,
  differences,
  presentGold,
  sizeOf,
  type GoldVersion,
} from '#shared/versions/goldVersion';
import { withholding } from '#shared/workflow/blindness';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';
import { keepDerived } from '../derived';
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

/** Without a name, the gold data as it is now. */
export async function goldIn(project: Project, keyOrName?: string): Promise<GoldVersion> {
  if (keyOrName === undefined) return presentGold(project.state);
  const [key, { name }] = requireVersion(project.state, keyOrName);
  const version = await project.store.readDocument<GoldVersion>(documentOf(key));
  if (!version)
    throw new UserError(
      `The file of “${name}” is missing from the project. Restore it from a backup.`,
      'storage',
    );
  return asOfToday(project.state, version);
}

/** Call inside a commit, so that nothing changes between the document and its row. */
async function frozen({ project, person }: PersonContext, name: string): Promise<VersionView> {
  if (findNamed(project.state.versions, name))
    throw new UserError(`There is a version “${name}” already. Choose another name.`, 'conflict');
  const [key, gold] = [newKey(), presentGold(project.state)];
  const size = sizeOf(gold);
  if (!size.scores && !size.labels)
    throw new UserError('There are no gold scores or labels to freeze yet.');
  await keepDerived(project, documentOf(key), gold);
  return { key, name, time: Date.now(), by: person, ...size };
}

const rowOf = ({ key, ...version }: VersionView) => [put('versions', key, version)];

export async function freeze(context: PersonContext, name: string): Promise<VersionView> {
  let version!: VersionView;
  await context.commit(async () => rowOf((version = await frozen(context, name))));
  return version;
}

/** Nobody should find out after a day's reviewing that there is no “before” to compare with. */
export async function firstVersion(context: PersonContext): Promise<Edit[]> {
  return context.state.versions.size ? [] : rowOf(await frozen(context, FIRST_NAME));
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
  const { state } = context;
  const withheld = withholding(state, person);
  const essays = [...state.essays.keys()].filter((key) => key in before || key in after);
  const visible = essays.filter((key) => !withheld(key));
  const found = differences(before, after, requireTrait(state, input.trait)[0], visible);
  const scores = found.scores.map((change) => {
    const essay = state.essays.get(change.essay)!;
    return { ...change, id: essay.id, title: essayTitle(essay) };
  });
  await recordSeen(context, [
    ...scores.map(({ essay }) => essay),
    ...found.labels.flatMap((change) => change.essays),
  ]);
  return { ...found, scores, withheld: essays.length - visible.length };
}
