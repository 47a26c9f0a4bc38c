import { UserError } from '../../domain/errors';
import { LIMITS } from '../limits';
import { headerKey, numberIn, quoted } from './cells';

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  /** One for each column of the header. */
  cells: string[];
}

export interface Table {
  /** The file's name, for messages. */
  name: string;
  /** The name of its sheet, if it is in a workbook. */
  sheet?: string;
  header: string[];
  headerRow: number;
  rows: Row[];
}

export interface TableOptions {
  /** Whether a `headerKey` is one that the header should hold. It tells the header from a title. */
  knows?: (key: string) => boolean;
}

const MOST_TITLE_ROWS = 30;
/** Around a table that was copied from a chat or a Markdown page. */
const FENCE = /^```\w*$/;

export const isFilled = (cell: string): boolean => /\S/.test(cell);

const filledCount = ({ cells }: Row): number => cells.filter(isFilled).length;

export const rowName = (table: Pick<Table, 'name'>, row: Row): string =>
  `${table.name}, row ${row.number}`;

/** The place of the first column with one of these `headerKey`s, or -1. */
export const columnOf = (table: Table, keys: readonly string[]): number =>
  table.header.findIndex((name) => keys.includes(headerKey(name)));

/** A title, a date or a note above the header fills fewer cells than the rows below it. */
function headerIndex(rows: readonly Row[], knows: TableOptions['knows']): number {
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const widest = Math.max(...top.map(filledCount));
  const known = top.map(({ cells }) => cells.filter((cell) => knows?.(headerKey(cell))).length);
  const isWide = (row: Row) => filledCount(row) >= Math.min(widest, Math.max(2, 0.7 * widest));
  const first = top.findIndex(isWide);
  // Two wide rows of words: a note such as “Class, 7B” may stand above the one with known names.
  const named = top.findIndex(
    (row, i) =>
      known[i] > 0 &&
      (isWide(row) || known[i] > 1) &&
      row.cells.every((cell) => numberIn(cell) === undefined || i <= first),
  );
  return named >= 0 && named <= first + 3 ? named : first;
}

/** Finds the header among a sheet's rows, and drops empty rows and repeats of the header. */
export function tableFrom(name: string, sheet: string[][], options: TableOptions = {}): Table {
  const filled = sheet
    .map((cells, index) => ({ number: index + 1, cells }))
    .filter(({ cells }) => cells.some((cell) => isFilled(cell) && !FENCE.test(cell)));
  if (!filled.length) throw new UserError(`${name} is empty.`);
  const at = headerIndex(filled, options.knows);
  const header = filled[at].cells.map((cell) => cell.trim());
  if (header.length > LIMITS.columns)
    throw new UserError(
      `${name} has more than ${LIMITS.columns} columns. Delete those that you do not need.`,
    );
  const rows = filled
    .slice(at + 1)
    .filter(({ cells }) => !header.every((title, i) => cells[i]?.trim() === title));
  for (const row of rows) {
    const extra = row.cells.slice(header.length).find(isFilled);
    if (extra !== undefined)
      throw new UserError(
        `${rowName({ name }, row)} has more cells than the header, from ${quoted(extra)} on. ` +
          'Put double quotes around any cell that holds the separator, or name the column.',
      );
    if (row.cells.length !== header.length) row.cells = header.map((_, i) => row.cells[i] ?? '');
  }
  return { name, header, headerRow: filled[at].number, rows };
}
