import { CODE_NAMES, CODES, type Code } from '../../domain/rows';

export type Cell = string | number | undefined;

/** What statistics programs and spreadsheets write where there is no value. */
const MISSING = /^(|-|–|—|\.|na|n\/a|#n\/a|nan|null|none)$/i;

export const isMissing = (cell: string): boolean => MISSING.test(cell.trim());

/** A number with a decimal point, a decimal comma or a half sign; nothing if the cell is not one. */
export function numberIn(cell: string): number | undefined {
  const text = cell
    .trim()
    .replace(/^'/, '')
    .replace('−', '-')
    .replace(/ ?½$| 1\/2$/, '.5')
    .normalize('NFKC');
  return /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?$/i.test(text)
    ? Number(text.replace(',', '.'))
    : undefined;
}

/** A column's name whatever its case and spacing: “Essay ID” and “essay_id” are the same. */
export const headerKey = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_.-]+/g, '');

export const codeIn = (cell: string): Code | undefined =>
  CODES.find((code) => headerKey(CODE_NAMES[code]) === headerKey(cell));

/** Cells that a spreadsheet would run, and those that would read back as if we had guarded them. */
export const FORMULA = /^'*[=+\-@\t\r]/;

/** Takes off the apostrophe that keeps such a cell as text. */
export const unguarded = (cell: string): string =>
  cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell;

/** A cell's content for a message. */
export const quoted = (cell: string): string =>
  `“${cell.length > 40 ? `${cell.slice(0, 40)}…` : cell}”`;
