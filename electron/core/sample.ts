/** The sample project, built on the user's machine from the essays in the resources. */
import essays from '#resources/sample/essays.jsonl?raw';
import { newProject } from '#shared/domain/defaults';
import { put } from '#shared/log/event';
import { newPerson } from '#shared/workflow/people';
import { OWNER } from './context';
import { dispatch } from './dispatch';
import { importRecords } from './importing';
import { newKey } from './keys';
import { prepare } from './prepareRecord';
import { createFolder } from './projectFolder';
import { searchAll } from './suspects/search';
import type { Workspace } from './workspace';

const NOTICE =
  'The essays are model-written, and both readers’ scores and labels are model-labelled.';

export async function openNewSample(
  workspace: Workspace,
  folder: string,
  name: string,
): Promise<void> {
  const lead = newKey();
  const { project, discard } = await createFolder(folder, OWNER, [
    ...newProject(name, Date.now(), NOTICE),
    put('people', lead, newPerson('You', 'lead')),
  ]);
  const records = essays
    .trim()
    .split('\n')
    .map((line) => prepare({ record: JSON.parse(line), source: name }));
  try {
    await importRecords(
      { project, commit: (plan) => project.commit(OWNER, 'essays.import', plan) },
      records,
      {},
    );
  } catch (error) {
    await discard();
    throw error;
  }
  await workspace.use(project, lead);
  await dispatch(workspace, OWNER, 'versions.freeze', { name: 'As first read' });
  // In the background, so that every screen soon has something to show. Each would say what failed.
  void dispatch(workspace, OWNER, 'models.train', {}).catch(() => {});
  void searchAll({ workspace, project }).catch(() => {});
}
