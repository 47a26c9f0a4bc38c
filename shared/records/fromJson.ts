import { isPlainObject } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { isDoccano, readDoccano } from '../formats/annotations/doccano';
import { isLabelStudio, readLabelStudio } from '../formats/annotations/labelStudio';
import { isUima, readUima } from '../formats/annotations/uima';
import { jsonItems, recordFromJson, type JsonItem } from '../formats/json';
import type { ParsedFile } from './parsedFile';

/** Our own records, or the export of Label Studio, doccano or INCEpTION. */
export function parseJsonFile(path: string, text: string): ParsedFile {
  const items = jsonItems(path, text);
  if (!items.length) throw new UserError(`${path} holds no essays.`);
  const tools: [is: typeof isUima, read: (item: JsonItem) => ReturnType<typeof readUima>][] = [
    [isUima, (item) => readUima(item, path.split('/'))],
    [isLabelStudio, readLabelStudio],
    [isDoccano, (item) => readDoccano(item, path.replace(/\.\w+$/, ''))],
  ];
  const [{ value: first }] = items;
  const read = isPlainObject(first) && tools.find(([is]) => is(first))?.[1];
  if (read) return { kind: 'annotated', path, essays: items.map(read) };
  return { kind: 'records', path, records: items.map(recordFromJson) };
}
