/** New suggestions for many essays at once, when someone asks for them. */
import { UserError } from '#shared/domain/errors';
import { suggestedLabelling } from '#shared/domain/goldLabels';
import { isLearned, type Labeller } from '#shared/labelling/learned/labeller';
import { splitEssay } from '#shared/labelling/project';
import { isSettled } from '#shared/labelling/suggestions';
import { put, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { chunk, isEqual } from 'es-toolkit';
import { setImmediate } from 'node:timers/promises';
import type { ProjectContext } from '../context';
import { byKey, fromEssays, fromItems } from '../jobs/slices';
import { teacherOf, type Taught } from './teacher';

/** The essays that this labeller may suggest for. */
export function openTo(
  context: ProjectContext,
  { labeller, seen }: Pick<Taught, 'labeller' | 'seen'>,
) {
  const known = new Set(isLearned(labeller) ? seen : []);
  return fromEssays(context, (state, key) => {
    const essay = state.essays.get(key)!;
    return known.has(essay.fingerprint) || isSettled(state, key) ? undefined : { key, essay };
  });
}

/** Readers' saves wait for a commit, so each is kept small. */
const ESSAYS_PER_COMMIT = 250;

/** Only essays whose suggestions change are written. Reasons follow when one is first shown. */
export async function resuggest(
  { project, workspace, commit }: ProjectContext,
  labeller: Labeller,
  chosen: Awaited<ReturnType<typeof openTo>>,
  first: Edit[] = [],
): Promise<{ changed: number }> {
  const standing = await fromItems(project, chosen, byKey, (_, { key, essay }) => ({
    key,
    essay,
    split: splitEssay(project, key),
  }));
  const essays = standing.map(({ split }) => split);
  const labels = await workspace.jobs.run('suggest', 'Suggesting labels', (job) =>
    workspace.pool.run('labeller.suggest', { labeller, essays }, job),
  );
  const name = isLearned(labeller) ? 'learned' : 'rules';
  function editOf(state: State, at: number): Edit[] {
    const { key, essay } = standing[at];
    if (state.essays.get(key) !== essay || isSettled(state, key)) return [];
    if (essay.labeller === name && isEqual(suggestedLabelling(state, essay), labels[at])) return [];
    const row = { ...essay, suggested: labels[at], labeller: name, reasons: undefined };
    return [put('essays', key, row)];
  }
  await commit(() => first);
  let changed = 0;
  for (const places of chunk([...standing.keys()], ESSAYS_PER_COMMIT)) {
    let edits: Edit[] = [];
    await commit((state) => (edits = places.flatMap((at) => editOf(state, at))));
    changed += edits.length;
    await setImmediate();
  }
  return { changed };
}

export async function suggestAll(context: ProjectContext) {
  const taught = await teacherOf(context).upToDate();
  if (!isLearned(taught.labeller))
    throw new UserError('The labeller has not beaten the rules yet. Check more labels first.');
  return resuggest(context, taught.labeller, await openTo(context, taught));
}
