import { visit } from '#shared/formats/documents/markup';
import type { Cell } from '#shared/formats/tables/cells';
import { LIMITS } from '#shared/formats/limits';
import { damaged, type InputFile } from './input';

export interface Worksheet<T> {
  name: string;
  rows: T[][];
}

export type WorkbookValue = string | number | boolean | Date | null;

const ERROR_CELL = /(<(?:\w+:)?c\s[^<>]*?\bt=")e"/g;
const MERGED_RANGE = /<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]+(\d+)"/g;

/** The library reads `#REF!` as an empty cell, which would drop a score unnoticed. CSV has it as text. */
const withErrorsAsText = (xml: Buffer): Buffer =>
  xml.includes('t="e"') ? Buffer.from(xml.toString().replace(ERROR_CELL, '$1str"')) : xml;

/** Where among a workbook's parts a sheet's cells lie. */
export function sheetPath(file: InputFile, parts: Map<string, Buffer>, sheet: string): string {
  const find = (path: string, key: string, value?: string) => {
    let found: Record<string, string> = {};
    const open = (_: string, attributes: typeof found) =>
      void (attributes[key] === value && (found = attributes));
    visit(file.name, parts.get(path)?.toString() ?? '', 'xml', { open, close() {}, text() {} });
    return found;
  };
  const id = find('xl/workbook.xml', 'name', sheet)['r:id'];
  const target = find('xl/_rels/workbook.xml.rels', 'Id', id).Target ?? '';
  return target.startsWith('/') ? target.slice(1) : `xl/${target}`;
}

/** A cell that is merged over several rows holds for each. One merged sideways is often a title. */
function fillMergedRows(rows: WorkbookValue[][], xml: Buffer): void {
  for (const [, letters, top, bottom] of xml.toString().matchAll(MERGED_RANGE)) {
    const column = [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) - 1;
    const value = rows[+top - 1]?.[column] ?? null;
    if (value === null) continue;
    for (let row = +top; row < +bottom && rows[row]?.[column] === null; row++)
      rows[row][column] = value;
  }
}

export async function readWorkbook(file: InputFile): Promise<Worksheet<WorkbookValue>[]> {
  const { makeZip, openZip } = await import('./zip');
  // The library unpacks whatever it is given, so it gets only parts whose sizes have been proved.
  const parts = new Map(openZip(file, LIMITS.fileBytes).map(({ path, read }) => [path, read()]));
  const proved = [...parts].map(([name, bytes]) => ({ name, bytes: withErrorsAsText(bytes) }));
  const { default: read } = await import('read-excel-file/node');
  const sheets = await read(await makeZip(proved, { stored: true }), { trim: false }).catch(() => {
    throw damaged(file.name);
  });
  const hasMerges = proved.some(({ bytes }) => bytes.includes('mergeCell '));
  return sheets.map(({ sheet, data }) => {
    const rows = data as WorkbookValue[][];
    const xml = hasMerges && parts.get(sheetPath(file, parts, sheet));
    if (xml) fillMergedRows(rows, xml);
    return { name: sheet, rows };
  });
}

/** A value as the spreadsheet shows it. */
export function cellText(value: WorkbookValue): string {
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '') ?? '';
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  // Excel stores a carriage return as this escape.
  return value?.replaceAll('_x000D_', '\r') ?? '';
}

/** Text is stored as text, so a cell that starts with `=` is never a formula. */
export async function writeWorkbook(sheets: readonly Worksheet<Cell>[]): Promise<Uint8Array> {
  const { default: write } = await import('write-excel-file/node');
  return write(
    sheets.map(({ name, rows }) => ({
      sheet: name,
      stickyRowsCount: 1,
      columns: rows[0].map((title) => ({ width: Math.max(12, String(title).length + 2) })),
      data: rows.map((cells, row) =>
        cells.map((value) =>
          value === undefined ? null : { value, ...(row === 0 && { fontWeight: 'bold' as const }) },
        ),
      ),
    })),
  ).toBuffer();
}
