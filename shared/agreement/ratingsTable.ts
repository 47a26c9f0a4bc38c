/** A bare table of ratings: a row a score (`essay,rater,score`), or a column a rater. */
import { uniq } from 'es-toolkit';
import { DEFAULT_TRAIT } from '../domain/defaults';
import { UserError } from '../domain/errors';
import { describeScale, isOnScale, roundToScale, type Scale } from '../domain/scale';
import { byName, listOf, nameKey } from '../domain/words';
import { FINAL } from '../formats/record';
import { headerKey, numberIn, quoted } from '../formats/tables/cells';
import { guessColumns, type ColumnUse } from '../formats/tables/columns';
import { recordsFromTable, type TableRecord } from '../formats/tables/essayTable';
import { rowName, type Row, type Table } from '../formats/tables/table';
import { amongReaders, type Reason } from './selection';
import type { TraitInput } from './trait';

export interface RatingsOptions {
  scale: Scale;
  trait?: string;
  raters?: string[];
  set?: string;
  seed?: number;
}

/** Pairs of scores grow with the square of this. */
const MAX_SCORES_PER_ESSAY = 200;

const ID_NAMES = /^(|item|subject|unit|case|paper|script|sample|document|doc|no|#)s?(id)?$/;
/** What a spreadsheet works out from its raters' columns. */
const DERIVED =
  /^(final|gold|score|resolved|consensus|mean|average|avg|median|sum|total|diff|difference|gap)(score)?$/;

const SUMMARY_ROW = /^(totals?|grand total|sum|mean|average):?$/i;

/** An import takes a column called “Ana” for a trait. Here, unless raters are named otherwise, it is a rater. */
function columnUses(table: Table, raters: string[] = []): ColumnUse[] {
  const uses = guessColumns(table);
  const keys = table.header.map(headerKey);
  if (!uses.some(({ use }) => use === 'id')) {
    const id = ID_NAMES.test(keys[0]) ? 0 : uses.findIndex(({ use }) => use === 'student');
    if (id >= 0) uses[id] = { use: 'id' };
  }
  // “Cohesion_1” beside “Cohesion_2” names a trait and two raters; “gpt4” alone does not.
  const traits = uses.flatMap((use) =>
    use.use === 'score' && use.rater && use.rater !== FINAL && use.trait ? nameKey(use.trait) : [],
  );
  const asked = raters.map(nameKey);
  const asksForColumns = table.header.some((name) => asked.includes(nameKey(name)));
  const namesTraits = uniq(traits).length < traits.length && !asksForColumns;
  const namesRaters = uses.some(
    (use) => use.use === 'rater' || (use.use === 'score' && use.raterColumn !== undefined),
  );
  if (namesTraits || namesRaters) return uses;
  return uses.map((use, column): ColumnUse => {
    const rater = table.header[column];
    if (asked.includes(nameKey(rater))) return { use: 'score', rater };
    if (use.use !== 'score') return use;
    return DERIVED.test(keys[column]) ? { use: 'ignore' } : { use: 'score', rater };
  });
}

/** Finds one of `names` whatever its case, or says which there are. */
function named(wanted: string, names: string[], what: string, where: string): string {
  const found = names.find((name) => nameKey(name) === nameKey(wanted));
  if (found !== undefined) return found;
  const choice = names.length ? ` Choose from ${listOf(names.slice(0, 20).map(quoted))}.` : '';
  throw new UserError(`${where} has no ${what} called ${quoted(wanted)}.${choice}`, 'notFound');
}

function traitOf(table: Table, records: TableRecord[], wanted?: string): string {
  const traits = uniq(
    records.flatMap(({ record }) =>
      Object.entries(record.scores ?? {})
        .filter(([, scores]) => Object.keys(scores).some((rater) => rater !== FINAL))
        .map(([trait]) => nameKey(trait)),
    ),
  );
  if (traits.length === 0)
    throw new UserError(
      `${table.name} has no raters' scores. Give it the columns essay, rater and score, or a column for each rater.`,
    );
  if (traits.length === 1 && (!wanted || traits[0] === DEFAULT_TRAIT)) return traits[0];
  if (wanted) return named(wanted, traits, 'trait', table.name);
  throw new UserError(
    `${table.name} has scores for ${listOf(traits.map(quoted))}. Name the trait to measure (on the command line, with --trait).`,
  );
}

export function ratingsFromTable(given: Table, options: RatingsOptions): TraitInput {
  const { scale } = options;
  const isSummary = ({ cells }: Row) => SUMMARY_ROW.test(cells[0].trim());
  let table = { ...given, rows: given.rows.filter((row) => !isSummary(row)) };
  const uses = columnUses(table, options.raters);
  const isLong = uses.some(({ use }) => use === 'rater');
  if (!uses.some(({ use }) => use === 'id' || use === 'text')) {
    if (isLong)
      throw new UserError(`${table.name} has no column that names the essays. Call it “essay”.`);
    const rows = table.rows.map((row) => ({ ...row, cells: [...row.cells, `row ${row.number}`] }));
    table = { ...table, header: [...table.header, 'id'], rows };
    uses.push({ use: 'id' });
  }
  const records = recordsFromTable(table, uses);
  const trait = traitOf(table, records, options.trait);

  const offScale = ({ record, source }: TableRecord, score: number) => {
    const idColumn = uses.findIndex(({ use }) => use === 'id');
    const row = table.rows.find(
      ({ cells }) =>
        cells[idColumn]?.trim() === record.id &&
        cells.some((cell, at) => uses[at].use === 'score' && numberIn(cell) === score),
    );
    return new UserError(
      `${row ? rowName(table, row) : source}: the score ${score} is not on the scale ${describeScale(scale)}. Correct it, or give the scale that the table uses (on the command line, with --scale MIN:MAX:STEP).`,
    );
  };
  const spellings = new Map<string, string>();
  const seen = new Set<string>();
  const asked = options.raters?.map(nameKey);
  const essays = records.map((entry) => {
    const { record, source } = entry;
    if (isLong && !record.id && !record.text)
      throw new UserError(`${source}: this score has no essay. Name one.`);
    const id = record.id ?? source;
    if (seen.has(id))
      throw new UserError(`${source}: the essay ${quoted(id)} has an earlier row. Keep one.`);
    seen.add(id);
    const scores = new Map<string, number>();
    for (const [name, byRater] of Object.entries(record.scores ?? {}))
      for (const [rater, score] of Object.entries(byRater)) {
        if (nameKey(name) !== trait || rater === FINAL) continue;
        const key = nameKey(rater);
        if (!spellings.has(key)) spellings.set(key, rater.normalize());
        if ((asked?.includes(key) ?? true) && !isOnScale(scale, score))
          throw offScale(entry, score);
        if ((scores.get(key) ?? score) !== score)
          throw new UserError(
            `${source}: ${rater} gave this essay two different scores. Keep one.`,
          );
        scores.set(key, score);
      }
    if (scores.size > MAX_SCORES_PER_ESSAY)
      throw new UserError(
        `${source}: an essay can have at most ${MAX_SCORES_PER_ESSAY} scores. Is each row an essay?`,
      );
    const reads = [...scores].map(([key, score]) => ({
      reader: spellings.get(key)!,
      score: roundToScale(scale, score),
    }));
    const dropped = Object.keys(record.reads ?? {}).map((): Reason => 'coded');
    return { id, set: record.set, reads, dropped };
  });
  const raters = options.raters?.map((rater) =>
    named(rater, [...spellings.values()], 'rater', table.name),
  );
  const sets = uniq(essays.flatMap(({ set }) => set ?? []));
  const set = options.set && named(options.set, sets, 'set', table.name);
  return {
    trait: options.trait ?? trait,
    scale,
    seed: options.seed,
    essays: essays
      .filter((essay) => !set || essay.set === set)
      .map((essay) => ({ ...amongReaders(essay, raters), scale }))
      // So that a seed gives the same intervals however the rows were ordered.
      .sort((a, b) => byName(a.id, b.id)),
  };
}
