import { groupBy, maxBy, sumBy } from 'es-toolkit';
import Papa from 'papaparse';
import { UserError } from '../../domain/errors';
import { unguarded } from './cells';
import { isFilled, tableFrom, type Table, type TableOptions } from './table';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 60;
const SAMPLE_CHARACTERS = 500_000;
/** No text holds this, so with it as the quote nothing is quoted. */
const NO_QUOTE = '\uffff';

export interface Sheet {
  /** Every row, empty ones too, each cell as it was written. */
  rows: string[][];
  separator: string;
}

function parse(text: string, delimiter: string, quoteChar = '"', preview = 0) {
  // Ending rows at the line feed copes with files that mix it with CRLF.
  const newline = /^[^\r\n]*\r(?!\r?\n)/.test(text) ? '\r' : '\n';
  return Papa.parse<string[]>(text, { delimiter, quoteChar, preview, newline });
}

/**
 * The share of the characters that lie in rows of the usual width, or 0 if those are not split.
 * Counting rows would favour a wrong separator, which cuts an essay into a row for each paragraph.
 */
function regularity(all: string[][]): number {
  const rows = all.filter((cells) => cells.some(isFilled));
  const byWidth = Object.values(groupBy(rows, ({ length }) => length));
  const usual = maxBy(byWidth, (alike) => alike.length + alike[0].length / 1e4);
  const size = (some: string[][]) => sumBy(some, (cells) => cells.join().length);
  return usual && usual[0].length > 1 ? size(usual) / size(rows) : 0;
}

function guessSeparator(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const fit = (separator: string) => {
    if (!sample.includes(separator)) return 0;
    const quotes = separator === '\t' ? ['"', NO_QUOTE] : ['"'];
    // Where the sample is cut short, so may its last row be.
    const whole = (rows: string[][]) => (sample === text ? rows : rows.slice(0, -1));
    return Math.max(
      ...quotes.map((q) => regularity(whole(parse(sample, separator, q, SAMPLE_ROWS).data))),
    );
  };
  const best = maxBy(SEPARATORS, fit)!;
  return fit(best) ? best : ',';
}

/** Reads CSV or TSV with whichever separator it uses. */
export function parseDelimited(name: string, content: string): Sheet {
  const declared = /^"?sep=(.)"?(?=[\r\n])/i.exec(content);
  const text = content.slice(declared?.[0].length);
  const separator = declared?.[1] ?? guessSeparator(text);
  let { data, errors } = parse(text, separator);
  // Many programs quote nothing in TSV, where an essay that starts with a quotation swallows rows.
  if (errors.length && separator === '\t') ({ data, errors } = parse(text, separator, NO_QUOTE));
  if (errors.length)
    throw new UserError(
      `${name}, row ${(errors[0].row ?? 0) + 1}: a cell opens with a double quote that is not ` +
        'closed where the cell ends. Close it, and write any quote inside the cell twice ("").',
    );
  for (const cells of data) cells.push(cells.pop()!.replace(/\r$/, ''));
  return { rows: data, separator };
}

/** CSV or TSV text as a table. */
export function parseTable(name: string, text: string, options?: TableOptions): Table {
  const rows = parseDelimited(name, text).rows.map((cells) => cells.map(unguarded));
  return tableFrom(name, rows, options);
}
