/** The user's own gradebook, given back in the form in which it came. */
import { UserError } from '#shared/domain/errors';
import {
  fillingOf,
  gradebookView,
  type Filling,
  type Grade,
  type GradebookChoice,
} from '#shared/exports/gradebook';
import { withCells } from '#shared/exports/sheetCells';
import { isRosterColumn } from '#shared/formats/platforms/roster';
import { parseDelimited } from '#shared/formats/tables/delimited';
import { BYTE_ORDER_MARK } from '#shared/formats/write';
import Papa from 'papaparse';
import { basename } from 'node:path';
import { bufferOf, type InputFile } from './input';
import { readText } from './readDocument';
import { readTable } from './readTable';
import { sheetPath } from './workbook';
import { makeZip, openZip } from './zip';

/** A platform must find its own “-” and “-1.5” again, so only what could run is guarded. */
const RUNNABLE = /^(=|[+\-@].*[(|!])/s;

const tableOf = (file: InputFile) => readTable(file, { knows: isRosterColumn });

export const gradebookColumns = async (file: InputFile) => gradebookView(await tableOf(file));

async function filledText(
  file: InputFile,
  { column, cells }: Filling,
  width: number,
): Promise<Buffer> {
  const text = await readText(file);
  const { rows, separator } = parseDelimited(file.name, text);
  const hasCommas =
    separator === ';'
      ? !/\d\.\d+"?(;|$)/m.test(text)
      : rows.flat().some((cell) => /^\d+,\d\d?$/.test(cell));
  rows.forEach((row, i) => {
    if (row.length >= width || cells.has(i + 1)) while (row.length <= column) row.push('');
    const value = cells.get(i + 1);
    if (value !== undefined)
      row[column] =
        typeof value === 'number' && hasCommas ? String(value).replace('.', ',') : String(value);
  });
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const filled = Papa.unparse(rows, { delimiter: separator, newline, escapeFormulae: RUNNABLE });
  const start = bufferOf(file.bytes).toString('hex', 0, 2);
  // Blackboard's “.xls” is UTF-16.
  if (start === 'fffe') return Buffer.from(BYTE_ORDER_MARK + filled, 'utf16le');
  return Buffer.from(Buffer.from(text).equals(file.bytes) ? filled : BYTE_ORDER_MARK + filled);
}

function filledWorkbook(file: InputFile, sheet: string, filling: Filling): Promise<Buffer> {
  const parts = new Map(openZip(file).map((entry) => [entry.path, entry.read()]));
  const path = sheetPath(file, parts, sheet);
  const xml = withCells(parts.get(path)?.toString() ?? '', filling);
  if (!xml)
    throw new UserError(
      `${file.name} cannot be filled in as it is. Save it as CSV, and choose that.`,
    );
  return makeZip([...parts.set(path, Buffer.from(xml))].map(([name, bytes]) => ({ name, bytes })));
}

export async function fillGradebook({
  file,
  grades,
  ...choice
}: GradebookChoice & { file: InputFile; grades: Grade[] }) {
  const table = await tableOf(file);
  const filling = fillingOf(table, grades, choice);
  const bytes =
    table.sheet === undefined
      ? await filledText(file, filling, table.header.length)
      : await filledWorkbook(file, table.sheet, filling);
  return {
    name: basename(file.name).replace(/(\.\w+)?$/, ' filled$1'),
    base64: bytes.toString('base64'),
    notes: filling.notes,
  };
}
