/** The sample project, built on the user's machine from the essays in the resources. */
import essays from '#resources/sample/essays.jsonl?raw';
import { newProject } from '#shared/domain/defaults';
import { put } from '#shared/log/event';
import { newPerson } from '#shared/workflow/people';
import { OWNER } from './context';
import { importRecords, prepare } from './importing';
import { newKey } from './keys';
import type { Project } from './project';
import { createFolder } from './projectFolder';

const NOTICE =
  'The essays are model-written, and both readers’ scores and labels are model-labelled.';

export async function createSample(folder: string, name: string): Promise<[Project, lead: string]> {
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
  return [project, lead];
}
