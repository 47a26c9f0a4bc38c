/** A class list or gradebook, and which of its students something belongs to. */
import { compact } from 'es-toolkit';
import { UserError } from '../../domain/errors';
import { nameKey } from '../../domain/words';
import { nameParts } from '../../text/nameParts';
import { headerKey } from '../tables/cells';
import { columnOf, type Row, type Table } from '../tables/table';

export interface Student {
  name: string;
  /** Its ids, usernames and addresses. */
  ids: string[];
  /** Their section, and whatever else a class list of the user's own says. */
  columns: Record<string, string>;
  isLate: boolean;
  row: Row;
}

const keys = (names: string) => names.split(',').map(headerKey);

/** Moodle translates its headers, so the commonest translations are here. */
const FULL = keys(
  'student,student name,full name,name,pupil,vollständiger name,nom complet,nombre completo,volledige naam,nome completo',
);
const FIRST = keys('first name,given name,forename,vorname,prénom,nombre,voornaam,nome');
const LAST = keys(
  'last name,surname,family name,nachname,nom,nom de famille,apellido(s),apellidos,achternaam,cognome',
);
const PARTICIPANT = keys('identifier,identifiant,identificador,kennung');
const IDS = [
  ...PARTICIPANT,
  ...keys(
    'id,student id,student number,id number,user id,username,login,sis user id,sis login id,email,email address',
  ),
];
const SECTION = keys('section,class,group,period');

export const isRosterColumn = (key: string): boolean =>
  [FULL, FIRST, LAST, IDS].some((names) => names.includes(key));

/** Whether a learning platform wrote this table, so that its numbers are not scores of essays. */
export const isGradebook = (table: Table): boolean =>
  columnOf(table, keys('sis user id,sis login id,last access,last downloaded from this course')) >=
    0 ||
  (columnOf(table, keys('username')) >= 0 && columnOf(table, LAST) >= 0) ||
  (columnOf(table, FULL) >= 0 &&
    table.rows.length > 0 &&
    table.rows.every(({ cells }) => PARTICIPANT_ID.test(cells[0])));

const PARTICIPANT_ID = /^(?:particip|teilnehm|deelnem|partecip)\D{0,20}(\d+)$/i;
const NOT_A_STUDENT = /^(points possible|student, test|test student|total|average|)$/i;

export const hasNames = (table: Table): boolean => columnOf(table, [...FULL, ...LAST]) >= 0;

export function studentsOf(table: Table): Student[] {
  const [full, first, last, status] = [FULL, FIRST, LAST, keys('status,statut,estado')].map(
    (names) => columnOf(table, names),
  );
  const idColumns = table.header.flatMap((name, i) => (IDS.includes(headerKey(name)) ? i : []));
  if (!hasNames(table) && !idColumns.length)
    throw new UserError(
      `${table.name} has no column of students. Call one “Student”, “Name” or “ID”.`,
    );
  const isOwn = !isGradebook(table);
  const kept = table.header.flatMap((name, i) =>
    name && (isOwn ? !isRosterColumn(headerKey(name)) : SECTION.includes(headerKey(name))) ? i : [],
  );
  return table.rows.flatMap((row) => {
    const cell = (column: number) => row.cells[column]?.trim() ?? '';
    const ids = compact(idColumns.map(cell)).map((id) => PARTICIPANT_ID.exec(id)?.[1] ?? id);
    const parts =
      first >= 0 && (last >= 0 || full >= 0)
        ? [first, last < 0 ? full : last]
        : [full < 0 ? last : full];
    const name = compact(parts.map(cell)).join(' ') || (ids[0] ?? '');
    if (NOT_A_STUDENT.test(name)) return [];
    const isLate = /\blate\b|zu spät|en retard|tarde|te laat/i.test(cell(status));
    const columns = Object.fromEntries(kept.filter(cell).map((i) => [table.header[i], cell(i)]));
    return { name, ids, columns, isLate, row };
  });
}

/** What is known of the writer of an essay. */
export interface Clue {
  id?: string;
  name?: string;
  /** The name of a file, which may hold the student's name or id among other words. */
  file?: string;
}

/** A name with its parts in each order that keeps them in a ring, as “Ruiz, Ana María” has them. */
const spellings = (parts: readonly string[]): string[] =>
  parts.map((_, i) => [...parts.slice(i), ...parts.slice(0, i)].join(''));

const MOST_NAME_PARTS = 6;

/** Finds the one student that fits a clue. Where two fit it gives none rather than guess. */
export function studentFinder<T extends Pick<Student, 'name' | 'ids'>>(
  students: readonly T[],
): (clue: Clue) => T | undefined {
  const [byName, byId] = [new Map<string, Set<T>>(), new Map<string, Set<T>>()];
  const add = (index: typeof byName, key: string, student: T) =>
    index.set(key, (index.get(key) ?? new Set<T>()).add(student));
  for (const student of students) {
    for (const spelling of spellings(nameParts(student.name).slice(0, MOST_NAME_PARTS)))
      add(byName, spelling, student);
    for (const id of student.ids)
      for (const form of [id, id.split('@')[0]]) add(byId, nameKey(form), student);
  }
  const within = (index: typeof byName, parts: string[], shortest: number) => {
    const runs = parts.flatMap((_, from) =>
      parts
        .slice(from, from + MOST_NAME_PARTS)
        .map((__, more) => parts.slice(from, from + more + 1).join('')),
    );
    return [
      ...new Set(runs.flatMap((run) => (run.length < shortest ? [] : [...(index.get(run) ?? [])]))),
    ];
  };
  return ({ id, name, file }) => {
    const parts = nameParts(name ?? file ?? '');
    const exact = [...(byName.get(parts.join('')) ?? [])];
    const named = exact.length ? exact : within(byName, parts, 3);
    const numbered = id ? [...(byId.get(nameKey(id)) ?? [])] : file ? within(byId, parts, 3) : [];
    const both = named.filter((student) => numbered.includes(student));
    // Moodle's ids are not a roster's, so an id is not believed against a wholly different name.
    const isPossible = (student: T) =>
      !name ||
      name === id ||
      student.ids.includes(student.name) ||
      nameParts(student.name).some((part) => part.length > 1 && parts.join('').includes(part));
    const [only, other] =
      [both, named, numbered.filter(isPossible)].find((fitting) => fitting.length) ?? [];
    return other ? undefined : only;
  };
}
