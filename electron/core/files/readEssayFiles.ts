import type { SourcedRecord } from '#shared/formats/record';
import { assemble, refusalOf } from '#shared/records/assemble';
import type { InputFile } from './input';
import { parseFiles } from './parseFiles';

/** The essays in files of any kind that import takes, for work that stores none of them. */
export async function readEssayFiles(files: readonly InputFile[]): Promise<SourcedRecord[]> {
  const { candidates, problems } = await assemble(await parseFiles(files), {}, { essays: [] });
  if (problems.length) throw refusalOf(problems);
  return candidates
    .filter(({ leftOut }) => !leftOut)
    .map(({ record, source }) => ({ record, source }));
}
