import { fairScores, fairScoresFile } from '#shared/agreement/fairScores';
import { ratingsFromTable, type RatingsOptions } from '#shared/agreement/ratingsTable';
import { traitAgreement } from '#shared/agreement/trait';
import { isKnownColumn } from '#shared/formats/tables/columns';
import type { InputFile } from './input';
import { readTable } from './readTable';

/** Agreement in a bare table of ratings. */
export async function measureTable({
  file,
  options,
}: {
  file: InputFile;
  options: RatingsOptions;
}) {
  const table = await readTable(file, { knows: isKnownColumn });
  const ratings = ratingsFromTable(table, options);
  const figures = traitAgreement(ratings);
  return { ...figures, waiting: [], fairScores: fairScoresFile(fairScores(ratings)) };
}
