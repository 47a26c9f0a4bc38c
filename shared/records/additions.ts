/** Joins scores, prompts and columns that come without a text to the essays that they are for. */
import { UserError } from '../domain/errors';
import type { Layout } from '../domain/layout';
import { nameKey } from '../domain/words';
import { studentFinder } from '../formats/platforms/roster';
import { STUDENT_ID, type EssayRecord } from '../formats/record';
import { quoted } from '../formats/tables/cells';
import type { Candidate } from './parsedFile';

/** What an import needs to know of an essay that the project has. */
export interface StoredEssay {
  id: string;
  text: string;
  fingerprint: string;
  layout: Layout;
  set?: string;
  student?: string;
  studentId?: string;
}

const isNested = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A copy with the values of both. Two scores from one rater are a mistake in the files. */
function joined<T>(first: T, second: T, clash: (key: string) => void, key = ''): T {
  if (isNested(first) && isNested(second)) {
    const [a, b] = [first, second].map((values) => new Map(Object.entries(values)));
    const keys = new Set([...a.keys(), ...b.keys()]);
    return Object.fromEntries([...keys].map((k) => [k, joined(a.get(k), b.get(k), clash, k)])) as T;
  }
  if (typeof first === 'number' && typeof second === 'number' && first !== second) clash(key);
  return first ?? second;
}

function indexBy(
  essays: readonly Candidate[],
  keysOf: (record: EssayRecord) => (string | undefined)[],
) {
  const index = new Map<string | undefined, Set<Candidate>>();
  for (const essay of essays)
    for (const key of keysOf(essay.record))
      if (key) index.set(key, (index.get(key) ?? new Set()).add(essay));
  return (key?: string): Candidate[] => [...(index.get(key) ?? [])];
}

/** Spreadsheets drop a number's leading zeros, or only show them. */
const unpadded = (id?: string) => id && /^0*(0|[1-9]\d*)$/.exec(id)?.[1];

/** Finds essays by id, by file name, by student or by set, as a row without a text may name them. */
function essayFinder(essays: readonly Candidate[]): (row: EssayRecord) => Candidate[] {
  const byId = indexBy(essays, ({ id }) => [id]);
  const byLooseId = indexBy(essays, ({ id, columns }) =>
    [id, columns?.[STUDENT_ID]].map((key) => key && nameKey(key)),
  );
  const byNumber = indexBy(essays, ({ id, columns }) => [id, columns?.[STUDENT_ID]].map(unpadded));
  const bySet = indexBy(essays, ({ set }) => [set]);
  const byStudent = indexBy(essays, ({ student }) => [student]);
  const names = new Set(essays.flatMap(({ record }) => record.student ?? []));
  const findStudent = studentFinder([...names].map((name) => ({ name, ids: [] })));
  return ({ id, student, set }) => {
    if (id === undefined && student === undefined) return bySet(set);
    const loose = nameKey(id ?? student!);
    const ways = [
      () => byId(id),
      () => byLooseId(loose),
      () => byLooseId(loose.replace(/\.\w{2,4}$/, '')),
      () => byNumber(unpadded(id ?? student)),
      () => (student ? byStudent(findStudent({ name: student })?.name) : []),
    ];
    for (const way of ways) {
      const found = way();
      const inSet = found.filter(({ record }) => set !== undefined && record.set === set);
      if (found.length) return inSet.length ? inSet : found;
    }
    return [];
  };
}

/** Changes the records of `essays`, and gives the project's essays that the rows add to. */
export function applyAdditions(
  rows: readonly Candidate[],
  essays: readonly Candidate[],
  stored: readonly StoredEssay[],
  onProblem: (error: UserError) => void,
): Candidate[] {
  const findNew = essayFinder(essays.filter(({ leftOut }) => !leftOut));
  const findStored = essayFinder(
    stored.map(({ id, text, layout, set, student, studentId }) => ({
      source: '',
      record: {
        id,
        text,
        layout,
        set,
        student,
        columns: studentId ? { [STUDENT_ID]: studentId } : undefined,
      },
    })),
  );
  const touched: Candidate[] = [];
  for (const { record: row, source } of rows) {
    const found = [findNew, findStored].map((find) => find(row)).find(({ length }) => length) ?? [];
    const isForSet = row.id === undefined && row.student === undefined;
    const name = quoted(row.id ?? row.student ?? row.set ?? '');
    try {
      if (isForSet && row.scores)
        throw new UserError(`${source} has scores but names no essay. Give its id.`);
      if (!found.length)
        throw new UserError(
          `${source} has no text, and no essay goes by ${name}. Add the text, or correct the name.`,
        );
      if (found.length > 1 && !isForSet)
        throw new UserError(`${source}: ${name} fits ${found.length} essays. Give the essay’s id.`);
      for (const essay of found) {
        essay.record = joined(essay.record, row, (key) => {
          throw new UserError(
            `${source}: ${name} already has another score from “${key}” in these files. Keep one.`,
          );
        });
        if (essay.isStudentStated && row.student) essay.record.student = row.student;
        if (!essay.source) touched.push(Object.assign(essay, { source }));
      }
    } catch (error) {
      onProblem(error as UserError);
    }
  }
  return touched;
}
