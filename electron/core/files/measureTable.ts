import { fairScores, fairScoresFile } from '#shared/agreement/fairScores';
import { ratingsFromTable, type RatingsOptions } from '#shared/agreement/ratingsTable';
import { traitAgreement } from '#shared/agreement/trait';
import { UserError } from '#shared/domain/errors';
import { listOf } from '#shared/domain/words';
import { quoted } from '#shared/formats/tables/cells';
import { isKnownColumn } from '#shared/formats/tables/columns';
import type { Table } from '#shared/formats/tables/table';
import { attempt } from 'es-toolkit';
import type { InputFile } from './input';
import { mainTable, readTables } from './readTable';

/** Two sheets of scores may hold other essays, other readers or a second round, so none is chosen. */
function sheetToMeasure({ name }: InputFile, tables: Table[], options: RatingsOptions): Table {
  if (tables.length === 1) return tables[0];
  const scored = tables.filter((table) => {
    const [, ratings] = attempt(() => ratingsFromTable(table, options));
    return ratings?.essays.some(({ reads }) => reads.length);
  });
  if (scored.length > 1)
    throw new UserError(
      `${name} has scores on the sheets ${listOf(scored.map(({ sheet }) => quoted(sheet!)))}. Put them on one sheet, or save each as a file of its own.`,
    );
  return scored[0] ?? mainTable(tables, isKnownColumn);
}

/** Agreement in a bare table of ratings. */
export async function measureTable({
  file,
  options,
}: {
  file: InputFile;
  options: RatingsOptions;
}) {
  const tables = await readTables(file, { knows: isKnownColumn });
  const ratings = ratingsFromTable(sheetToMeasure(file, tables, options), options);
  const figures = traitAgreement(ratings);
  return { ...figures, waiting: [], fairScores: fairScoresFile(fairScores(ratings)) };
}
