import { UserError } from '#shared/domain/errors';
import { megabytes } from '#shared/formats/limits';
import {
  isMpqa,
  NORM_TABLE,
  normFromMpqa,
  normFromTable,
  type RatedNorm,
} from '#shared/learning/style/ratedNorms';
import { containerOf, type InputFile } from './input';
import { readText } from './readDocument';
import { readTable } from './readTable';

/** The largest published file has under 2 MB. */
const MAX_BYTES = 20 * 2 ** 20;

async function readNorm(file: InputFile): Promise<RatedNorm> {
  if (file.bytes.length > MAX_BYTES)
    throw new UserError(
      `${file.name} is over ${megabytes(MAX_BYTES)}, too large for word norms. Choose another file.`,
    );
  const text = containerOf(file.bytes) ? '' : await readText(file);
  return isMpqa(text)
    ? normFromMpqa(file.name, text)
    : normFromTable(await readTable(file, NORM_TABLE));
}

export const readNorms = (files: InputFile[]): Promise<RatedNorm[]> =>
  Promise.all(files.map(readNorm));
