/** Puts parsed files together, by the user's choices, into the essays that they offer. */
import { countBy } from 'es-toolkit';
import type { ImportChoices, LabelView, LeftOut, RosterReport, TableView } from '../api/importing';
import { UserError } from '../domain/errors';
import type { Schemes } from '../domain/scheme';
import { count } from '../domain/words';
import { flatLabel, type AnnotatedEssay } from '../formats/annotations/annotated';
import { labelTarget } from '../formats/annotations/labels';
import { recordsFromAnnotated } from '../formats/annotations/records';
import { LIMITS } from '../formats/limits';
import { checkRecord } from '../formats/recordSchema';
import { quoted } from '../formats/tables/cells';
import { applyAdditions, type StoredEssay } from './additions';
import { fromTables } from './fromTables';
import { CHOSEN, ofKind, type Candidate, type ParsedFile } from './parsedFile';

/** The project that the essays are for. Without its schemes, other tools' labels are passed over. */
interface Destination {
  schemes?: Schemes;
  essays: StoredEssay[];
}

export interface Assembled {
  candidates: Candidate[];
  problems: string[];
  leftOut: LeftOut[];
  tables: TableView[];
  labels: LabelView[];
  roster?: RosterReport;
  /** Everyone on a roster, whether or not they handed anything in. */
  classList: string[];
}

function labelViews(
  essays: readonly AnnotatedEssay[],
  schemes: Schemes,
  chosen: ImportChoices['labels'],
) {
  const spans = essays.flatMap(({ annotations }) => annotations.flatMap((work) => work.spans));
  const wanted = new Map(Object.entries(chosen ?? {}));
  return Object.entries(countBy(spans, (span) => ` ${flatLabel(span)}`)).map(
    ([key, times]): LabelView => {
      const name = key.slice(1);
      return { name, spans: times, target: labelTarget(schemes, wanted.get(name) ?? name) };
    },
  );
}

/** Two students' `essay.docx` are two essays, but the same file imported again is one. */
function numberClashingIds(documents: readonly Candidate[], stored: readonly StoredEssay[]): void {
  const texts = new Map(stored.map(({ id, text }) => [id, text]));
  for (const { record } of documents) {
    const name = record.id!;
    for (let n = 2; (texts.get(record.id!) ?? record.text) !== record.text; n++)
      record.id = `${name} (${n})`;
    texts.set(record.id!, record.text);
  }
}

export async function assemble(
  files: readonly ParsedFile[],
  choices: ImportChoices,
  { schemes, essays: stored }: Destination,
): Promise<Assembled> {
  const problems = ofKind(files, 'problem').map(({ message }) => message);
  const leftOut = ofKind(files, 'skipped').map(({ path, reason }) => ({ source: path, reason }));
  function orProblem<T>(read: () => T[]): T[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(error.message);
      return [];
    }
  }

  const { tables, students, rows: tableRows, ignored } = fromTables(files, choices, orProblem);

  const documents = ofKind(files, 'document').length
    ? (await import('./fromDocuments')).fromDocuments(files, students.length ? students : undefined)
    : { candidates: [], leftOut: [], roster: undefined };
  numberClashingIds(documents.candidates, stored);

  const annotated = ofKind(files, 'annotated').flatMap(({ essays }) => essays);
  const labels = schemes ? labelViews(annotated, schemes, choices.labels) : [];
  for (const { name, spans, target } of labels)
    if (!target)
      problems.push(
        `The label ${quoted(name)} (${count(spans, 'span')}) is none of this project’s. Choose which it means, or to ignore it (on the command line, --label "${name}=LETTER").`,
      );
  const targets = new Map(labels.map(({ name, target }) => [name, target]));

  const offered: Candidate[] = [
    ...ofKind(files, 'records').flatMap(({ records }) => records),
    ...tableRows,
    ...orProblem(() => recordsFromAnnotated(annotated, targets)),
    ...documents.candidates,
  ].map((candidate) => ({ ...candidate }));
  if (offered.length > LIMITS.essays)
    throw new UserError(
      `These files hold more than ${count(LIMITS.essays, 'essay')}. Import them in parts.`,
    );

  const included = new Map(Object.entries(choices.include ?? {}));
  for (const candidate of offered) {
    const choice = included.get(candidate.source);
    if (choice !== undefined) candidate.leftOut = choice ? undefined : CHOSEN;
  }

  const ids = new Set(stored.map(({ id }) => id));
  const isAddition = ({ hasText, record }: Candidate) =>
    hasText === false || (hasText && !record.text && ids.has(record.id!));
  const essays = offered.filter((candidate) => !isAddition(candidate));
  const rows = offered.filter(isAddition);
  for (const essay of essays)
    essay.record = { ...essay.record, set: essay.record.set ?? (choices.set || undefined) };
  const touched = rows.length
    ? applyAdditions(rows, essays, stored, ({ message }) => problems.push(message))
    : [];
  for (const essay of essays) essay.record.prompt ??= choices.prompt?.trim() || undefined;
  for (const essay of touched) if (included.get(essay.source) === false) essay.leftOut = CHOSEN;

  const candidates = [...essays, ...touched].flatMap((candidate) =>
    orProblem(() => (checkRecord(candidate.record, candidate.source), [candidate])),
  );
  const unticked = candidates.flatMap(({ source, leftOut: reason }) =>
    reason ? { source, reason } : [],
  );
  return {
    candidates,
    problems,
    leftOut: [...leftOut, ...ignored, ...documents.leftOut, ...unticked],
    tables,
    labels,
    roster: documents.roster,
    classList: students.map(({ name }) => name),
  };
}

const MOST_LISTED = 20;

/** One error that names what cannot be read. */
export function refusalOf(problems: readonly string[], advice = ''): UserError {
  const more = problems.length - MOST_LISTED;
  const lines = [
    ...problems.slice(0, MOST_LISTED),
    more > 0 && `There are ${count(more, 'more such problem')}.`,
    advice,
  ];
  return new UserError(lines.filter(Boolean).join('\n'));
}
