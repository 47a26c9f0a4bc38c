/** What each table is for, and what its columns hold: guessed, unless the user has said. */
import { groupBy } from 'es-toolkit';
import type { ImportChoices, LeftOut, TableRole, TableView } from '../api/importing';
import { UserError } from '../domain/errors';
import { listOf, nameKey } from '../domain/words';
import { hasNames, isGradebook, studentsOf, type Student } from '../formats/platforms/roster';
import { headerKey, quoted } from '../formats/tables/cells';
import { columnName, guessColumns, type ColumnUse } from '../formats/tables/columns';
import { recordsFromTable } from '../formats/tables/essayTable';
import { FIELDS } from '../formats/tables/fields';
import { addPublishedScales, isAsap } from '../formats/tables/published';
import type { Table } from '../formats/tables/table';
import { CHOSEN, ofKind, type ParsedFile } from './parsedFile';

const SAMPLES = 3;

type Chosen = NonNullable<ImportChoices['columns']>;

const placeOf = (table: Table, { table: name = table.name, name: column }: Chosen[number]) =>
  name === table.name
    ? table.header.findIndex((_, i) => nameKey(columnName(table, i)) === nameKey(column))
    : -1;

function requireColumns(tables: readonly Table[], chosen: Chosen = []): void {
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
    const [guess, { as }] = [uses[column], choice];
    // Choosing another trait does not change who gave the scores.
    const isSameRater = guess.use === 'score' && as.use === 'score' && guess.rater === as.rater;
    uses[column] = isSameRater ? { ...as, raterColumn: guess.raterColumn } : as;
  }
  return uses;
}

/** Whether its rows could be essays, or add to them. */
const namesEssays = (table: Table, chosen?: Chosen): boolean =>
  table.rows.length > 0 &&
  usesOf(table, chosen).some(({ use }) => ['id', 'text', 'set', 'student'].includes(use));

/** Sheets of notes or totals beside one that holds the essays. */
function sideSheets(workbook: readonly Table[], chosen?: Chosen): Table[] {
  if (workbook.length < 2) return [];
  const others = workbook.filter((table) => !namesEssays(table, chosen) && !hasNames(table));
  return others.length < workbook.length ? others : [];
}

function guessRole(table: Table, uses: readonly ColumnUse[], withDocuments: boolean): TableRole {
  const has = (...wanted: ColumnUse['use'][]) => uses.some(({ use }) => wanted.includes(use));
  if (has('text') && !withDocuments) return 'essays';
  if (isGradebook(table)) return 'roster';
  return withDocuments && hasNames(table) && !has('text', 'score', 'prompt') ? 'roster' : 'essays';
}

function viewOf(
  table: Table,
  choices: ImportChoices,
  { withDocuments, isSideSheet }: { withDocuments: boolean; isSideSheet: boolean },
): TableView {
  const uses = usesOf(table, choices.columns);
  // A choice for a workbook holds for each of its sheets.
  const [, role] =
    Object.entries(choices.tables ?? {}).find(([name]) =>
      `${table.name},`.startsWith(`${name},`),
    ) ?? [];
  const top = table.rows.slice(0, 50);
  return {
    name: table.name,
    role: role ?? (isSideSheet ? 'ignore' : guessRole(table, uses, withDocuments)),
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

/** `orProblem` notes why a table cannot be read, and gives nothing of it. */
export function fromTables(
  files: readonly ParsedFile[],
  choices: ImportChoices,
  orProblem: <T>(read: () => T[]) => T[],
) {
  const ignored: LeftOut[] = [];
  const withDocuments = ofKind(files, 'document').length > 0;
  const given = ofKind(files, 'table').map(({ table }) => table);
  requireColumns(given, choices.columns);
  const aside = Object.values(groupBy(ofKind(files, 'table'), ({ path }) => `/${path}`)).flatMap(
    (sheets) =>
      sideSheets(
        sheets.map(({ table }) => table),
        choices.columns,
      ),
  );
  const tables = given.map((table) =>
    viewOf(table, choices, { withDocuments, isSideSheet: aside.includes(table) }),
  );
  const rosters = given.filter((_, i) => tables[i].role === 'roster');
  const students = rosters.flatMap((table) =>
    orProblem((): Student[] => {
      if (withDocuments) return studentsOf(table);
      throw new UserError(
        `${table.name} is a list of students. Import it together with their essays.`,
      );
    }),
  );
  const rows = given.flatMap((table, i) => {
    const { role, columns } = tables[i];
    if (role === 'ignore')
      ignored.push({
        source: table.name,
        reason: aside.includes(table) ? 'It names no essays.' : CHOSEN,
      });
    if (role !== 'essays') return [];
    return orProblem(() => {
      const own = recordsFromTable(
        table,
        columns.map(({ as }) => as),
      );
      if (!own.length) throw new UserError(`${table.name} has a header but no rows.`);
      addPublishedScales(
        table,
        own.map(({ record }) => record),
        choices.scale,
      );
      return own;
    });
  });
  return { tables, students, rows, ignored };
}
