/** What each table is for, and what its columns hold: guessed, unless the user has said. */
import type { ImportChoices, TableRole, TableView } from '../api/importing';
import { UserError } from '../domain/errors';
import { listOf, nameKey } from '../domain/words';
import { hasNames, isGradebook } from '../formats/platforms/roster';
import { headerKey, quoted } from '../formats/tables/cells';
import { columnName, guessColumns, type ColumnUse } from '../formats/tables/columns';
import { FIELDS } from '../formats/tables/fields';
import { isAsap } from '../formats/tables/published';
import type { Table } from '../formats/tables/table';

const SAMPLES = 3;

type Chosen = NonNullable<ImportChoices['columns']>;

const placeOf = (table: Table, { table: name = table.name, name: column }: Chosen[number]) =>
  name === table.name
    ? table.header.findIndex((_, i) => nameKey(columnName(table, i)) === nameKey(column))
    : -1;

export function requireColumns(tables: readonly Table[], chosen: Chosen = []): void {
  const stray = chosen.find((choice) => tables.every((table) => placeOf(table, choice) < 0));
  if (!stray) return;
  const names = tables.flatMap(({ header }) => header).slice(0, 20);
  throw new UserError(
    `No table has a column ${quoted(stray.name)}.${names.length ? ` Choose from ${listOf(names.map(quoted))}.` : ''}`,
  );
}

function usesOf(table: Table, chosen: Chosen = []): ColumnUse[] {
  const uses = guessColumns(table);
  // ASAP's third reader gave a final score, on the doubled scale.
  const third = isAsap(table) ? table.header.map(headerKey).indexOf('rater3domain1') : -1;
  if (third >= 0) uses[third] = { use: 'keep' };
  for (const choice of chosen) {
    const column = placeOf(table, choice);
    if (column < 0) continue;
    const holder = uses.findIndex(({ use }) => use === choice.as.use);
    if (holder >= 0 && FIELDS.some((field) => field === choice.as.use))
      uses[holder] = { use: 'keep' };
    uses[column] = choice.as;
  }
  return uses;
}

function guessRole(table: Table, uses: readonly ColumnUse[], withDocuments: boolean): TableRole {
  const has = (...wanted: ColumnUse['use'][]) => uses.some(({ use }) => wanted.includes(use));
  if (has('text') && !withDocuments) return 'essays';
  if (isGradebook(table)) return 'roster';
  return withDocuments && hasNames(table) && !has('text', 'score', 'prompt') ? 'roster' : 'essays';
}

export function viewOf(table: Table, choices: ImportChoices, withDocuments: boolean): TableView {
  const uses = usesOf(table, choices.columns);
  // A choice for a workbook holds for each of its sheets.
  const [, role] =
    Object.entries(choices.tables ?? {}).find(([name]) =>
      `${table.name},`.startsWith(`${name},`),
    ) ?? [];
  const top = table.rows.slice(0, 50);
  return {
    name: table.name,
    role: role ?? guessRole(table, uses, withDocuments),
    rows: table.rows.length,
    columns: uses.map((as, i) => ({
      name: columnName(table, i),
      as,
      samples: top
        .map(({ cells }) => cells[i].trim().slice(0, 60))
        .filter(Boolean)
        .slice(0, SAMPLES),
    })),
  };
}
