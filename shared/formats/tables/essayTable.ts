/** Turns the rows of a table, wide or long, into essay records. */
import { DEFAULT_TRAIT } from '../../domain/defaults';
import { UserError } from '../../domain/errors';
import { listOf, nameKey } from '../../domain/words';
import { dictionary, FINAL, type EssayRecord, type SourcedRecord } from '../record';
import { codeIn, isMissing, numberIn, quoted } from './cells';
import { columnName, KEEP_PREFIX, type ColumnUse } from './columns';
import { FIELDS, type Field } from './fields';
import { isFilled, rowName, type Row, type Table } from './table';

/** A record that may only add scores or a prompt to an essay that the project already has. */
export interface TableRecord extends SourcedRecord {
  hasText: boolean;
  /** Why its row does not look like an essay's. */
  leftOut?: string;
}

const SUMMARY =
  /^((grand )?totals?|sum|average|avg|mean|median|min|max|count|sd|stdev|summe|mittelwert):?$/i;

function addScore(record: EssayRecord, trait: string, rater: string, cell: string, place: string) {
  const code = codeIn(cell);
  if (code) {
    if (rater === FINAL) (record.traits ??= dictionary())[trait] = { code };
    else (record.reads ??= dictionary())[rater] = { code };
    return;
  }
  const score = numberIn(cell);
  if (score === undefined)
    throw new UserError(
      `${place}: ${quoted(cell)} is not a score. Write a number, leave the cell empty, or ` +
        'write Blank, Off topic or Unreadable.',
    );
  const scores = ((record.scores ??= dictionary())[trait] ??= dictionary());
  if (rater in scores && scores[rater] !== score)
    throw new UserError(
      `${place}: this essay already has the score ${scores[rater]} for ${trait}` +
        `${rater === FINAL ? '' : ` from ${rater}`}. Keep one, or add a column that names the rater.`,
    );
  scores[rater] = score;
}

function fieldColumns(table: Table, uses: readonly ColumnUse[]): Record<Field, number> {
  const columns = {} as Record<Field, number>;
  for (const field of FIELDS) {
    const names = table.header.filter((_, i) => uses[i].use === field);
    if (names.length > 1)
      throw new UserError(
        `${table.name}: ${listOf(names.map(quoted))} cannot all be the ${field}. Choose one.`,
      );
    columns[field] = uses.findIndex(({ use }) => use === field);
  }
  if (columns.text < 0 && columns.id < 0 && columns.set < 0 && columns.student < 0)
    throw new UserError(
      `${table.name}, row ${table.headerRow}: no column holds the essays' text or ids. The ` +
        `columns are ${listOf(table.header.slice(0, 12).map(quoted))}. Name one “text”, or choose it.`,
    );
  return columns;
}

/** Whether traits stand over readers or readers over traits cannot be told, so neither is guessed. */
function requireOneHeaderRow({ name, header, headerRow, rows }: Table, uses: readonly ColumnUse[]) {
  const [next, ...rest] = rows;
  const namesScores = (cell: string, column: number) =>
    isFilled(cell) &&
    numberIn(cell) === undefined &&
    rest.some(({ cells }) => numberIn(cells[column]) !== undefined);
  const goesOnBelow =
    next?.cells.some(
      (cell, at) => at && !header[at] && uses[at].use === 'ignore' && namesScores(cell, at),
    ) && next.cells.every((cell) => numberIn(cell) === undefined);
  const scoreNames = header.flatMap((title, at) =>
    uses[at].use === 'score' ? nameKey(title) : [],
  );
  const beginsAbove = headerRow > 1 && new Set(scoreNames).size < scoreNames.length;
  if (goesOnBelow || beginsAbove)
    throw new UserError(
      `${name}, row ${headerRow}: the header seems to take two rows. Make it one, with a name such as “organization:Ana” over each reader’s scores.`,
    );
}

export function recordsFromTable(table: Table, uses: readonly ColumnUse[]): TableRecord[] {
  requireOneHeaderRow(table, uses);
  const columns = fieldColumns(table, uses);
  const isLong = columns.rater >= 0 || columns.trait >= 0;
  const records: TableRecord[] = [];
  const byId = new Map<string, TableRecord>();

  function entryFor(row: Row, id: string, text: string): TableRecord {
    const key = id || text;
    const known = isLong ? byId.get(key) : undefined;
    if (known && isFilled(text) && isFilled(known.record.text) && text !== known.record.text)
      throw new UserError(
        `${rowName(table, row)}: the id ${quoted(id)} has another text in ${known.source}. ` +
          'Give each essay its own id.',
      );
    if (known) {
      if (isFilled(text)) known.record.text = text;
      return known;
    }
    const record = id ? { id, text } : { text };
    const entry = { record, source: rowName(table, row), hasText: columns.text >= 0 };
    records.push(entry);
    if (isLong && key) byId.set(key, entry);
    return entry;
  }

  for (const row of table.rows) {
    const cell = (field: Field) => row.cells[columns[field]]?.trim() ?? '';
    const place = (column: number) =>
      `${rowName(table, row)}, column ${quoted(table.header[column])}`;
    const name = cell('id') || cell('student');
    // Totals, units and footnotes stand in rows of their own, with no essay in them.
    const isNameless = columns.text >= 0 && (!/[\p{L}\p{N}]/u.test(name) || /:\s/.test(name));
    if (!cell('text') && (isNameless || SUMMARY.test(name))) {
      // Cells that were merged down are saved to CSV like this.
      const scorer = cell('rater') || cell('trait');
      const hasScore = row.cells.some(
        (value, at) => uses[at].use === 'score' && numberIn(value) !== undefined,
      );
      if (!name && scorer && !SUMMARY.test(scorer) && hasScore)
        throw new UserError(
          `${rowName(table, row)}: this score has no essay. Repeat the id in each row.`,
        );
      const leftOut = 'It looks like a total or a note, not an essay.';
      records.push({ record: { text: '' }, source: rowName(table, row), hasText: true, leftOut });
      continue;
    }
    const { record } = entryFor(row, cell('id'), row.cells[columns.text] ?? '');
    for (const field of ['prompt', 'set', 'student'] as const)
      if (cell(field)) record[field] = cell(field);
    if (!isMissing(cell('fold'))) {
      record.fold = numberIn(cell('fold'));
      if (!Number.isInteger(record.fold) || record.fold! < 0)
        throw new UserError(
          `${place(columns.fold)}: ${quoted(cell('fold'))} is not a fold. Write a whole number from 0.`,
        );
    }
    uses.forEach((use, column) => {
      const value = row.cells[column].trim();
      if (use.use === 'keep' && value) {
        const name = columnName(table, column).replace(KEEP_PREFIX, '');
        (record.columns ??= dictionary())[name] = value;
      }
      if (use.use !== 'score' || isMissing(value)) return;
      const namer = use.raterColumn ?? (use.rater ? -1 : columns.rater);
      const rater = namer < 0 ? use.rater || FINAL : row.cells[namer].trim();
      if (!rater) throw new UserError(`${place(namer)}: this score has no rater. Name one.`);
      const trait = use.trait || cell('trait') || DEFAULT_TRAIT;
      addScore(record, trait, nameKey(rater) === FINAL ? FINAL : rater, value, place(column));
    });
  }
  return records;
}
