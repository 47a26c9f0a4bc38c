import { parseTable } from '#shared/formats/tables/delimited';
import type { Table, TableOptions } from '#shared/formats/tables/table';
import { decodeText } from './decode';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** A table as people save it: any separator or encoding, with a title or empty rows. */
export const readTable = async (file: InputFile, options?: TableOptions): Promise<Table> =>
  parseTable(file.name, await decodeText(file.bytes), options);
