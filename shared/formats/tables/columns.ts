/** What each column of a table of essays or scores holds. */
import { FINAL } from '../record';
import { codeIn, headerKey, isMissing, numberIn } from './cells';
import { FIELDS, type Field } from './fields';
import type { Table } from './table';

export type ColumnUse =
  | { use: Field | 'ignore' }
  /** Kept with the essay, for filters and subgroups. */
  | { use: 'keep' }
  /** Without a trait or rater, the row's own `trait` or `rater` cell gives it. */
  | { use: 'score'; trait?: string; rater?: string; raterColumn?: number };

/** Marks a column to keep whose name or numbers would otherwise make it something else. */
export const KEEP_PREFIX = 'info:';

/** By `headerKey`, the likeliest name first. */
const NAMES: Record<Field, string[]> = {
  id: 'id essayid textid textidkaggle essayidcomp docid documentid responseid submissionid filename file essay essayno essaynumber'.split(
    ' ',
  ),
  text: 'text fulltext essaytext essay response responsetext answer body content submission writing'.split(
    ' ',
  ),
  prompt: 'prompt prompttext assignment question topic promptname'.split(' '),
  set: 'set essayset promptid'.split(' '),
  fold: ['fold'],
  student: 'student studentname name fullname author writer studentid'.split(' '),
  rater: 'rater reader grader annotator marker scorer raterid readerid'.split(' '),
  trait: 'trait criterion dimension'.split(' '),
};

const PLAIN_SCORE = /^(score|mark|rating|points|value|final|finalscore|gold|goldscore)$/;
/** Numbers that describe the writer or the essay rather than judge it. */
const DESCRIPTIVE =
  /^(unnamed:?\d*|index|row|no|#|age|grade|gradelevel|level|year|class|period|section|group|school|term|semester|gender|sex|ses|ell|esl|l1|race|task|date|time|attempt|words|length|ttr|mtld|type|token)$|^num(words|sent|para|worddiv)|(count|status|minutes|seconds)$/;
const RATER = '(?:r|rater|reader|grader|marker|scorer|judge|human)[ _]?(?:\\d{1,2}|(?<=[ _])[a-z])';
const RATER_FIRST = new RegExp(`^(${RATER})(?:[ _.-]+(.+))?$`, 'i');
const NUMBERED_RATER = new RegExp(`^(?=${RATER}$)\\D+(\\d+)$`, 'i');
const RATER_LAST = new RegExp(`^(.+?)[ _.(-]+(${RATER}|final)\\)?$`, 'i');

export const columnName = ({ header }: Table, column: number): string =>
  header[column] || `Column ${column + 1}`;

export const isKnownColumn = (key: string): boolean =>
  PLAIN_SCORE.test(key) || FIELDS.some((field) => NAMES[field].includes(key));

const traitIn = (name = ''): string | undefined =>
  name.trim() && !PLAIN_SCORE.test(headerKey(name)) ? name.trim() : undefined;

/** The trait and rater that a name spells out, as “organization:Ana” and “rater1_domain1” do. */
function namedScore(name: string): ColumnUse | undefined {
  const colon = name.indexOf(':');
  if (colon > 0 && colon < name.length - 1)
    return {
      use: 'score',
      trait: name.slice(0, colon).trim(),
      rater: name.slice(colon + 1).trim(),
    };
  const asapFinal = /^(domain\d)[ _]score$/i.exec(name);
  if (asapFinal) return { use: 'score', trait: asapFinal[1], rater: FINAL };
  const first = RATER_FIRST.exec(name);
  if (first) return { use: 'score', trait: traitIn(first[2]), rater: first[1] };
  // ELLIPSE's raw scores are “Cohesion_1” and “Cohesion_2”.
  const last = RATER_LAST.exec(name) ?? /^(.*\p{L})[ _]?(\d)$/u.exec(name);
  if (!last || /^(domain|trait)$/i.test(last[1])) return undefined;
  const rater = /^\d$/.test(last[2]) ? `rater${last[2]}` : last[2];
  return { use: 'score', trait: traitIn(last[1]), rater };
}

const SAMPLE_ROWS = 2000;
const LONG_TEXT = 80;

interface Profile {
  filled: number;
  numbers: number;
  codes: number;
  meanLength: number;
}

function profileOf(table: Table, column: number): Profile {
  const profile = { filled: 0, numbers: 0, codes: 0, meanLength: 0 };
  for (const { cells } of table.rows) {
    const cell = cells[column];
    if (isMissing(cell)) continue;
    if (numberIn(cell) !== undefined) profile.numbers++;
    else if (cell.length < LONG_TEXT && codeIn(cell)) profile.codes++;
    profile.meanLength += (cell.length - profile.meanLength) / ++profile.filled;
    if (profile.filled === SAMPLE_ROWS) break;
  }
  return profile;
}

function otherUse(name: string, { filled, numbers, codes }: Profile): ColumnUse {
  const key = headerKey(name);
  if (!filled || !name) return { use: filled && !numbers ? 'keep' : 'ignore' };
  if (name.startsWith(KEEP_PREFIX)) return { use: 'keep' };
  if (PLAIN_SCORE.test(key)) return { use: 'score' };
  const isDescriptive = DESCRIPTIVE.test(key) || /[ _.-](id|ID|Id)$|[a-z]I[dD]$/.test(name);
  // A typing slip in a column of scores must be reported, not turn the column into a note.
  const judged = numbers + (namedScore(name) ? codes : 0);
  const isScores = judged >= filled / 2 || /^organi[sz]ation(:|$)/.test(key);
  if (isDescriptive || !isScores) return { use: 'keep' };
  return namedScore(name) ?? { use: 'score', trait: name };
}

const raterNumber = (name = '') => NUMBERED_RATER.exec(name)?.[1];

/** In `rater1,score1,rater2,score2`, the cells under `rater1` say who gave the scores beside them. */
function withRaterColumns(header: readonly string[], uses: readonly ColumnUse[]): ColumnUse[] {
  const paired = [...uses];
  header.forEach((name, raterColumn) => {
    const [number, { use }] = [raterNumber(name), uses[raterColumn]];
    if (!number || use === 'ignore') return;
    const scores = uses.flatMap((other, at) =>
      other.use === 'score' && raterNumber(other.rater) === number && !raterNumber(header[at])
        ? { other, at }
        : [],
    );
    // Numbers under `rater1` are scores too, unless another column has that rater's plain score.
    if (!scores.some(({ other }) => use === 'keep' || !other.trait)) return;
    paired[raterColumn] = { use: 'ignore' };
    for (const { other, at } of scores) paired[at] = { ...other, raterColumn };
  });
  return paired;
}

/** A use for each column, from its name and its cells. */
export function guessColumns(table: Table): ColumnUse[] {
  const keys = table.header.map(headerKey);
  const profiles = keys.map((_, column) => profileOf(table, column));
  const uses: (ColumnUse | undefined)[] = keys.map(() => undefined);
  const claim = (field: Field, fits: (column: number) => boolean = () => true) => {
    const column = NAMES[field]
      .map((key) => keys.indexOf(key))
      .find((at) => at >= 0 && !uses[at] && fits(at));
    if (column !== undefined) uses[column] = { use: field };
    return column !== undefined;
  };
  // “essay” holds the text in some tables and the id in others.
  const holdsProse = (column: number) =>
    keys[column] !== 'essay' ||
    table.rows.some(({ cells }) => /\S\s+\S+\s+\S|[.!?]$/.test(cells[column]));
  const hasText = claim('text', holdsProse);
  for (const field of FIELDS) if (field !== 'text') claim(field);
  if (!hasText) {
    const lengths = profiles.map(({ meanLength }, i) =>
      uses[i] || /comment|note|feedback|reason|^info:/.test(keys[i]) ? 0 : meanLength,
    );
    const longest = Math.max(...lengths);
    if (longest >= LONG_TEXT) uses[lengths.indexOf(longest)] = { use: 'text' };
  }
  const all = uses.map((use, column) => use ?? otherUse(table.header[column], profiles[column]));
  return withRaterColumns(table.header, all);
}
