import type { Cell } from '#shared/formats/tables/cells';
import { LIMITS } from '#shared/formats/limits';
import { bufferOf, damaged, type InputFile } from './input';

export interface Worksheet<T> {
  name: string;
  rows: T[][];
}

export type WorkbookValue = string | number | boolean | Date | null;

export async function readWorkbook(file: InputFile): Promise<Worksheet<WorkbookValue>[]> {
  // The library unpacks whatever it is given, so the parts' sizes are proved first.
  for (const entry of (await import('./zip')).openZip(file, LIMITS.fileBytes)) entry.read();
  const { default: read } = await import('read-excel-file/node');
  try {
    const sheets = await read(bufferOf(file.bytes), { trim: false });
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
