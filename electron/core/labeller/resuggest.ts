/** New suggestions for many essays at once, when someone asks for them. */
import { UserError } from '#shared/domain/errors';
import { suggestedLabelling } from '#shared/domain/goldLabels';
import { isLearned, type Labeller } from '#shared/labelling/learned/labeller';
import { splitEssay } from '#shared/labelling/project';
import { isSettled } from '#shared/labelling/suggestions';
import { put, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { isEqual } from 'es-toolkit';
import type { ProjectContext } from '../context';
import { teacherOf, type Taught } from './teacher';

/** The essays that this labeller may suggest for. */
export function openTo(state: State, { labeller, seen }: Pick<Taught, 'labeller' | 'seen'>) {
  const known = new Set(isLearned(labeller) ? seen : []);
  return [...state.essays].filter(
    ([key, { fingerprint }]) => !known.has(fingerprint) && !isSettled(state, key),
  );
}

/** Only essays whose suggestions change are written. Reasons follow when one is first shown. */
export async function resuggest(
  { project, workspace, commit }: ProjectContext,
  labeller: Labeller,
  chosen: ReturnType<typeof openTo>,
  alongside: Edit[] = [],
): Promise<{ changed: number }> {
  const essays = chosen.map(([key]) => splitEssay(project, key));
  const labels = await workspace.jobs.run('suggest', 'Suggesting labels', (job) =>
    workspace.pool.run('labeller.suggest', { labeller, essays }, job),
  );
  const name = isLearned(labeller) ? 'learned' : 'rules';
  let edits: Edit[] = [];
  await commit((state) => {
    edits = chosen.flatMap(([key, essay], at) => {
      if (state.essays.get(key) !== essay || isSettled(state, key)) return [];
      if (essay.labeller === name && isEqual(suggestedLabelling(state, essay), labels[at]))
        return [];
      const row = { ...essay, suggested: labels[at], labeller: name, reasons: undefined };
      return put('essays', key, row);
    });
    return [...alongside, ...edits];
  });
  return { changed: edits.length };
}

export async function suggestAll(context: ProjectContext) {
  const taught = await teacherOf(context).upToDate();
  if (!isLearned(taught.labeller))
    throw new UserError('The labeller has not beaten the rules yet. Check more labels first.');
  return resuggest(context, taught.labeller, openTo(context.state, taught));
}
