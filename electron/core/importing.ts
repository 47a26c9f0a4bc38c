import {
  planImport,
  type ImportOptions,
  type ImportPlan,
  type ImportSummary,
  type PreparedRecord,
} from '#shared/records/importPlan';
import type { ProjectContext } from './context';
import { inSlices } from './jobs/slices';
import { newKey } from './keys';
import type { Project } from './project';

export const planFor = (
  { state, textOf }: Project,
  records: readonly PreparedRecord[],
  options: ImportOptions,
) => planImport({ state, textOf, newKey, inSlices }, records, options);

/** All or nothing: the texts are stored first, and one event then brings in everything. */
export async function importRecords(
  { project, commit }: Pick<ProjectContext, 'project' | 'commit'>,
  records: readonly PreparedRecord[],
  options: ImportOptions,
): Promise<ImportSummary> {
  let plan: ImportPlan | undefined;
  const dropShards = () =>
    Promise.all([...(plan?.shards.keys() ?? [])].map((shard) => project.dropShard(shard)));
  try {
    await commit(async () => {
      await dropShards();
      plan = await planFor(project, records, options);
      for (const [shard, texts] of plan.shards) await project.addShard(shard, texts);
      return plan.edits;
    });
  } catch (error) {
    await dropShards();
    throw error;
  }
  return plan!.summary;
}
