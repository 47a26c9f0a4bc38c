import { UserError } from '#shared/domain/errors';
import { headerKey } from '#shared/formats/tables/cells';
import { parseTable } from '#shared/formats/tables/delimited';
import { isFilled, tableFrom, type Table, type TableOptions } from '#shared/formats/tables/table';
import { containerOf, oldOffice, type InputFile } from './input';
import { readText } from './readDocument';
import { cellText, readWorkbook } from './workbook';

/** The one table of a CSV or TSV file, or one for each sheet of a workbook that holds anything. */
export async function readTables(file: InputFile, options?: TableOptions): Promise<Table[]> {
  const container = containerOf(file.bytes);
  if (container === 'oldOffice') throw oldOffice(file, '.xlsx');
  if (container !== 'zip') return [parseTable(file.name, await readText(file), options)];
  const sheets = (await readWorkbook(file))
    .map(({ name, rows }) => ({ name, rows: rows.map((values) => values.map(cellText)) }))
    .filter(({ rows }) => rows.some((cells) => cells.some(isFilled)));
  if (!sheets.length) throw new UserError(`${file.name} is empty.`);
  return sheets.map(({ name, rows }) => ({
    ...tableFrom(sheets.length > 1 ? `${file.name}, sheet “${name}”` : file.name, rows, options),
    sheet: name,
  }));
}

/** Of a workbook's sheets, the first with a known column. */
export const mainTable = (tables: readonly Table[], knows: TableOptions['knows']): Table =>
  tables.find(({ header }) => header.some((name) => knows?.(headerKey(name)))) ?? tables[0];

/** A table as people save it: any separator or encoding, with a title or empty rows. */
export const readTable = async (file: InputFile, options?: TableOptions): Promise<Table> =>
  mainTable(await readTables(file, options), options?.knows);
