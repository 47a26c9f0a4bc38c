import { UserError } from '#shared/domain/errors';
import { jsonItems, recordFromJson } from '#shared/formats/json';
import type { SourcedRecord } from '#shared/formats/record';
import { checkRecord } from '#shared/formats/recordSchema';
import { guessColumns, isKnownColumn } from '#shared/formats/tables/columns';
import { recordsFromTable } from '#shared/formats/tables/essayTable';
import { parse } from 'node:path';
import { decodeText } from './decode';
import { readTable, type InputFile } from './readTable';

async function readOne(file: InputFile): Promise<SourcedRecord[]> {
  const { ext, name } = parse(file.name.toLowerCase());
  if (['.csv', '.tsv'].includes(ext)) {
    const table = await readTable(file, { knows: isKnownColumn });
    const uses = guessColumns(table);
    if (!uses.some(({ use }) => use === 'text'))
      throw new UserError(`${file.name}: no column holds the essays. Name one “text”.`);
    return recordsFromTable(table, uses);
  }
  const text = await decodeText(file.bytes);
  if (['.jsonl', '.ndjson', '.json'].includes(ext))
    return jsonItems(file.name, text).map((item) => ({
      record: recordFromJson(item),
      source: item.source,
    }));
  if (ext === '.txt' && name)
    return [{ record: { id: parse(file.name).name, text }, source: file.name }];
  throw new UserError(`${file.name} is not a JSON Lines, CSV, TSV or text file.`);
}

/** The essays in some files, or an error that names the first place that cannot be read. */
export async function readEssayFiles(files: readonly InputFile[]): Promise<SourcedRecord[]> {
  const read: SourcedRecord[][] = [];
  for (const file of files) read.push(await readOne(file));
  const records = read.flat();
  for (const { record, source } of records) checkRecord(record, source);
  return records;
}
