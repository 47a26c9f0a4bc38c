/** All of an import that comes before the plan. It needs no project, so a worker can do it. */
import type { Duplicate, ImportChoices } from '#shared/api/importing';
import type { Schemes } from '#shared/domain/scheme';
import type { Rules } from '#shared/labelling/rules';
import type { StoredEssay } from '#shared/records/additions';
import { assemble } from '#shared/records/assemble';
import type { PreparedRecord } from '#shared/records/importPlan';
import type { ParsedFile } from '#shared/records/parsedFile';
import { findNames, namePairs } from '#shared/text/names';
import { segment, withBody } from '#shared/text/segment';
import { nearDuplicates } from '#shared/text/similar';
import type { InputFile } from './files/input';
import { parseFiles } from './files/parseFiles';
import type { Job } from './jobs/tasks';
import { prepare } from './prepareRecord';

export interface ImportInput {
  /** In a preview, the files of the one before it. Without this, parsed files are not kept. */
  parsed?: ParsedFile[];
  files: InputFile[];
  choices: ImportChoices;
  schemes: Schemes;
  stored: StoredEssay[];
  /** The project's, where they may have been edited. */
  rules?: Rules;
}

/** The share of the progress bar that reading the files takes. */
const READING = 0.7;

function duplicatesAmong(
  records: readonly PreparedRecord[],
  stored: readonly StoredEssay[],
): Duplicate[] {
  const ids = new Set(stored.map(({ id }) => id));
  const prints = new Set(stored.map(({ fingerprint }) => fingerprint));
  const fresh = records.filter(
    ({ record: { id }, fingerprint, words }) =>
      words && (id === undefined ? !prints.has(fingerprint) : !ids.has(id)),
  );
  if (!fresh.length) return [];
  const all = [
    ...stored.map(({ id, text, fingerprint }) => ({
      name: `“${id}” in the project`,
      text,
      fingerprint,
    })),
    ...fresh.map(({ source, record, fingerprint }) => ({
      name: source,
      text: record.text,
      fingerprint,
    })),
  ];
  const firsts = new Map(all.map(({ fingerprint }, i) => [fingerprint, i] as const).reverse());
  const near = nearDuplicates(
    all.map(({ text }) => text),
    stored.length,
  );
  return fresh.flatMap(({ source, fingerprint }, i) => {
    const first = firsts.get(fingerprint)!;
    if (first < stored.length + i) return { source, of: all[first].name, share: 1 };
    return near[i]
      ? { source, of: all[near[i].other].name, share: Math.min(near[i].share, 0.99) }
      : [];
  });
}

export async function readImport(input: ImportInput, { progress }: Pick<Job, 'progress'>) {
  const { choices, schemes, stored } = input;
  const fresh = await parseFiles(input.files, (share, note) => progress(READING * share, note));
  const parsed = [...(input.parsed ?? []), ...fresh];
  const { candidates, classList, ...found } = await assemble(parsed, choices, {
    schemes,
    essays: stored,
  });

  const classmates = new Set(classList.flatMap(namePairs));
  const wholes = new Set(Array.isArray(choices.whole) ? choices.whole : []);
  const essays = candidates.map((candidate, i) => {
    progress(READING + ((1 - READING) * i) / candidates.length, 'Finding paragraphs');
    const { record, source } = candidate;
    const { text, student } = record;
    const body = record.layout ?? segment(text);
    const isWhole = choices.whole === true || wholes.has(source);
    const layout = isWhole ? withBody(text, body, { whole: true }) : body;
    const masked =
      choices.maskNames === false
        ? []
        : (record.masked ?? findNames(text, body, { student, classmates }));
    const prepared = prepare({ record: { ...record, layout, masked }, source }, input.rules);
    return { prepared, notes: candidate.notes ?? [], isIncluded: !candidate.leftOut };
  });
  const included = essays.filter(({ isIncluded }) => isIncluded);
  return {
    ...found,
    parsed: input.parsed && parsed,
    essays,
    notes: included.flatMap(({ prepared: { source }, notes }) =>
      notes.map((note) => ({ source, note })),
    ),
    duplicates: duplicatesAmong(
      included.map(({ prepared }) => prepared),
      stored,
    ),
  };
}

export type ImportReading = Awaited<ReturnType<typeof readImport>>;
