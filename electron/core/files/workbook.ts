import type { Cell } from '#shared/formats/tables/cells';
import { LIMITS } from '#shared/formats/limits';
import { damaged, type InputFile } from './input';

export interface Worksheet<T> {
  name: string;
  rows: T[][];
}

export type WorkbookValue = string | number | boolean | Date | null;

const ERROR_CELL = /(<(?:\w+:)?c\s[^<>]*?\bt=")e"/g;

/**
 * The library unpacks whatever it is given, so the parts' sizes are proved first. It also reads
 * `#REF!` as an empty cell, which would drop a score unnoticed, so such cells become text, as in CSV.
 */
async function checked(file: InputFile): Promise<Buffer> {
  const { makeZip, openZip } = await import('./zip');
  const parts = openZip(file, LIMITS.fileBytes).map(({ path, read }) => {
    const bytes = read();
    if (!path.endsWith('.xml') || !bytes.includes('t="e"')) return { name: path, bytes };
    return { name: path, bytes: Buffer.from(bytes.toString().replace(ERROR_CELL, '$1str"')) };
  });
  return makeZip(parts, { stored: true });
}

export async function readWorkbook(file: InputFile): Promise<Worksheet<WorkbookValue>[]> {
  const bytes = await checked(file);
  const { default: read } = await import('read-excel-file/node');
  try {
    const sheets = await read(bytes, { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data as WorkbookValue[][] }));
  } catch {
    throw damaged(file.name);
  }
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
