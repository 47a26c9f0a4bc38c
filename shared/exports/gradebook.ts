/** Which cells of the user's own gradebook get which scores. */
import { uniq } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { count, listOf, nameKey } from '../domain/words';
import {
  isRosterColumn,
  studentFinder,
  studentsOf,
  type Student,
} from '../formats/platforms/roster';
import { headerKey, isMissing, numberIn, quoted } from '../formats/tables/cells';
import { columnOf, type Table } from '../formats/tables/table';

export interface GradebookView {
  students: number;
  /** The columns that could take scores, with the points that the gradebook says they are worth. */
  columns: { name: string; outOf?: number }[];
  /** The column to fill, where the gradebook leaves no doubt. */
  likely?: string;
}

export interface Grade {
  /** The essay's id, which may be its file's name. */
  essay: string;
  student?: string;
  studentId?: string;
  score?: number;
  /** The top of its scale. */
  top: number;
}

export interface GradebookChoice {
  column?: string;
  outOf?: number;
}

/** Canvas's “Essay (77)”, Blackboard's “Essay [Total Pts: 4 Score] |123”, and Moodle's “Grade”. */
const ASSIGNMENT = /\(\d+\)$|\|\d+$|^(grade|bewertung|note|calificación|cijfer|valutazione)$/i;

function pointsOf(table: Table, column: number): number | undefined {
  const possible = table.rows
    .slice(0, 3)
    .find(({ cells }) => /^points possible$/i.test(cells[0].trim()));
  const maximum =
    table.rows[0]?.cells[
      columnOf(table, ['maximumgrade', 'bestwertung', 'notemaximale', 'calificaciónmáxima'])
    ];
  const stated =
    possible?.cells[column] ?? /Total Pts: (?:up to )?([\d.,]+)/.exec(table.header[column])?.[1];
  return (
    numberIn(stated ?? (ASSIGNMENT.test(table.header[column]) ? maximum : '') ?? '') || undefined
  );
}

export function gradebookView(table: Table): GradebookView {
  const columns = table.header.flatMap((name, i) =>
    name && !isRosterColumn(headerKey(name)) ? { name, outOf: pointsOf(table, i) } : [],
  );
  const [only, other] = columns.filter(({ name }) => ASSIGNMENT.test(name));
  return { students: studentsOf(table).length, columns, likely: other ? undefined : only?.name };
}

/** By its whole name, or by a platform's title without the number after it. */
function columnFor(table: Table, wanted: string | undefined): [place: number, name: string] {
  const { columns, likely } = gradebookView(table);
  const name = wanted ?? likely;
  if (name === undefined)
    throw new UserError(
      `Choose the column of ${table.name} to fill (on the command line, --column NAME)` +
        `${columns.length ? `: ${listOf(columns.slice(0, 20).map((column) => quoted(column.name)))}` : ''}. A new name adds one.`,
    );
  const titles = (header: string) =>
    [header, header.replace(/ (\(\d+\)|\[Total Pts.*)$/, '')].map(nameKey);
  const [place, second] = table.header.flatMap((header, i) =>
    titles(header).includes(nameKey(name)) ? i : [],
  );
  if (second !== undefined)
    throw new UserError(
      `${table.name} has two columns called ${quoted(name)}. Give the whole name.`,
    );
  if (place === undefined) return [table.header.length, name];
  if (isRosterColumn(headerKey(table.header[place])))
    throw new UserError(`${quoted(name)} says who the students are. Choose another column.`);
  return [place, table.header[place]];
}

export interface Filling {
  column: number;
  /** By the row's number. A new column's name is among them. */
  cells: Map<number, string | number>;
  notes: string[];
}

export function fillingOf(
  table: Table,
  grades: readonly Grade[],
  choice: GradebookChoice,
): Filling {
  const [column, name] = columnFor(table, choice.column);
  const isNew = column === table.header.length;
  const worth = isNew ? undefined : pointsOf(table, column);
  const other = grades.find(({ score, top }) => score !== undefined && top !== worth);
  if (worth && other && !choice.outOf)
    throw new UserError(
      `${quoted(name)} is worth ${count(worth, 'point')}, but the scale ends at ${other.top}. ` +
        `Say what the top score is worth (on the command line, --out-of ${worth}).`,
    );

  const students = studentsOf(table);
  const find = studentFinder(students);
  const byStudent = new Map<Student | undefined, Grade[]>();
  for (const grade of grades) {
    const student =
      find({ id: grade.studentId ?? grade.student, name: grade.student }) ??
      (grade.student ? undefined : (find({ id: grade.essay }) ?? find({ file: grade.essay })));
    if (!byStudent.has(student)) byStudent.set(student, []);
    byStudent.get(student)!.push(grade);
  }

  const cells: Filling['cells'] = new Map(isNew ? [[table.headerRow, name]] : []);
  const left = {
    none: [] as string[],
    unscored: [] as string[],
    several: [] as string[],
    changed: [] as string[],
  };
  for (const student of students) {
    const own = byStudent.get(student) ?? [];
    const points = uniq(
      own.flatMap(({ score, top }) =>
        score === undefined ? [] : Math.round((score * (choice.outOf ?? top) * 100) / top) / 100,
      ),
    );
    if (points.length !== 1) {
      left[points.length ? 'several' : own.length ? 'unscored' : 'none'].push(student.name);
      continue;
    }
    const before = student.row.cells[column] ?? '';
    if (!isMissing(before) && numberIn(before) !== points[0]) left.changed.push(student.name);
    cells.set(student.row.number, points[0]);
  }
  const filled = cells.size - Number(isNew);
  if (!filled)
    throw new UserError(
      `No student in ${table.name} has one essay with a gold score. Check that it is this class’s gradebook, and choose a set if students wrote several essays.`,
    );
  const strangers = (byStudent.get(undefined) ?? []).filter(({ score }) => score !== undefined);
  const lists = {
    'Left as they were, with no essay': left.none,
    'Left as they were, with no gold score': left.unscored,
    'Left as they were, with several essays whose scores differ': left.several,
    'An earlier grade was replaced': left.changed,
    'Scored, but not in the gradebook': strangers.map(({ student, essay }) => student ?? essay),
  };
  const notes = Object.entries(lists).flatMap(([title, names]) =>
    names.length
      ? `${title} (${names.length}): ${names.slice(0, 50).join('; ')}${names.length > 50 ? '…' : ''}`
      : [],
  );
  return {
    column,
    cells,
    notes: [
      `${isNew ? 'Added' : 'Filled'} ${quoted(name)} for ${count(filled, 'student')}.`,
      ...notes,
    ],
  };
}
