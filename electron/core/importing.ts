import type { SourcedRecord } from '#shared/formats/record';
import type { Rules } from '#shared/labelling/rules';
import { suggestLabels } from '#shared/labelling/suggest';
import {
  planImport,
  type ImportOptions,
  type ImportPlan,
  type ImportSummary,
  type PreparedRecord,
} from '#shared/records/importPlan';
import { segment } from '#shared/text/segment';
import { createHash } from 'node:crypto';
import type { ProjectContext } from './context';
import { newKey } from './keys';

export function prepare({ record, source }: SourcedRecord, rules?: Rules): PreparedRecord {
  const { text, prompt, masked } = record;
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const layout = record.layout ?? segment(text);
  return {
    record,
    source,
    fingerprint: createHash('sha256').update(words.join(' ')).digest('hex').slice(0, 16),
    words: words.length,
    layout,
    masked: masked?.length ? masked : undefined,
    suggested: suggestLabels({ text, layout, prompt }, rules),
    labeller: 'rules',
  };
}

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
    await commit(async (state) => {
      await dropShards();
      plan = planImport({ state, textOf: project.textOf, newKey }, records, options);
      for (const [shard, texts] of plan.shards) await project.addShard(shard, texts);
      return plan.edits;
    });
  } catch (error) {
    await dropShards();
    throw error;
  }
  return plan!.summary;
}
