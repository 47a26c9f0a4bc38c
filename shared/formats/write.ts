import { uniq } from 'es-toolkit';
import Papa from 'papaparse';
import { CODE_NAMES } from '../domain/rows';
import { FINAL, type EssayRecord } from './record';
import { FORMULA, type Cell } from './tables/cells';
import { guessColumns, KEEP_PREFIX } from './tables/columns';

export const jsonLine = (record: EssayRecord): string => `${JSON.stringify(record)}\n`;

/**
 * Rows, the header first, as CSV. Text that a spreadsheet would run as a formula gets an apostrophe
 * before it, which our readers take off again. Pass numbers as numbers, so that -1 stays one.
 */
export const toCsv = (rows: readonly (readonly Cell[])[]): string =>
  `${Papa.unparse(rows as Cell[][], { escapeFormulae: FORMULA })}\r\n`;

/** Saves CSV so that Excel reads it as UTF-8. */
export const BYTE_ORDER_MARK = '\ufeff';

/** The text of a file of results, as a spreadsheet opens it. */
export const csvFile = (rows: readonly (readonly Cell[])[]): string =>
  BYTE_ORDER_MARK + toCsv(rows);

interface Column {
  name: string;
  cell: (record: EssayRecord) => Cell;
}

const own = <T>(values: Record<string, T> | undefined, key: string): T | undefined =>
  values && Object.hasOwn(values, key) ? values[key] : undefined;

function scoreColumns(records: readonly EssayRecord[]): Column[] {
  const traits = uniq(records.flatMap((r) => Object.keys({ ...r.scores, ...r.traits })));
  const coders = records.flatMap(({ reads = {} }) =>
    Object.keys(reads).filter((r) => reads[r].code),
  );
  return traits.flatMap((trait) => {
    const scorers = records.flatMap(({ scores }) => Object.keys(own(scores, trait) ?? {}));
    return uniq([FINAL, ...scorers, ...coders]).map((rater) => ({
      name: rater === FINAL ? trait : `${trait}:${rater}`,
      cell: ({ scores, traits, reads }) => {
        // A practice read or a re-read would pass for an ordinary one.
        if (own(reads, rater)?.kind) return undefined;
        const code = rater === FINAL ? own(traits, trait)?.code : own(reads, rater)?.code;
        return own(own(scores, trait), rater) ?? (code && CODE_NAMES[code]);
      },
    }));
  });
}

/** Essays with their gold score and each reader's, a row an essay, as import reads them back. */
export function essayRows(records: readonly EssayRecord[], { text = true } = {}): Cell[][] {
  const fields = (['id', 'text', 'prompt', 'set', 'fold', 'student'] as const)
    .filter((field) =>
      field === 'text' ? text : field === 'id' || records.some((r) => r[field] !== undefined),
    )
    .map((field): Column => ({ name: field, cell: (record) => record[field] }));
  const scores = scoreColumns(records);
  const kept = uniq(records.flatMap(({ columns }) => Object.keys(columns ?? {}))).map(
    (name): Column => ({ name, cell: ({ columns }) => own(columns, name) }),
  );
  const columns = [...fields, ...scores, ...kept];
  const rows = records.map((record) => columns.map(({ cell }) => cell(record)));

  // A name is spelt out where import would take the column for something else.
  const guesses = guessColumns({
    name: '',
    header: columns.map(({ name }) => name),
    headerRow: 1,
    rows: rows.map((cells) => ({ number: 0, cells: cells.map((cell) => String(cell ?? '')) })),
  });
  const header = columns.map((column, i) => {
    const [{ name }, guess] = [column, guesses[i]];
    if (kept.includes(column)) return guess.use === 'keep' ? name : KEEP_PREFIX + name;
    if (!scores.includes(column) || name.includes(':') || guess.use === 'ignore') return name;
    return guess.use === 'score' && guess.trait === name ? name : `${name}:${FINAL}`;
  });
  return [header, ...rows];
}

/** A row for each score or code that a reader submitted. */
export function readRows(records: readonly EssayRecord[]): Cell[][] {
  const rows = records.flatMap(({ id, set, scores = {}, traits, reads = {} }) =>
    Object.entries(reads).flatMap(([rater, { code, draft, kind }]) =>
      Object.keys({ ...traits, ...scores }).flatMap((trait) => {
        const score = own(own(scores, trait), rater) ?? (code && CODE_NAMES[code]);
        return score === undefined || draft || kind ? [] : [[id, set, trait, rater, score]];
      }),
    ),
  );
  return [['id', 'set', 'trait', 'rater', 'score'], ...rows];
}
