import type { ImportChoices, importMethods } from '#shared/api/importing';
import { UserError } from '#shared/domain/errors';
import { columnOf, requireEssay, rulesOf } from '#shared/domain/lookup';
import { schemesOf } from '#shared/domain/scheme';
import { STUDENT_ID } from '#shared/formats/record';
import { throttle } from 'es-toolkit';
import { OWNER, type Handlers, type PersonContext } from '../context';
import { perProject } from '../derived';
import { newKey } from '../keys';
import type { ImportInput, ImportReading } from '../readImport';

interface Draft {
  id: string;
  reading: ImportReading;
  choices: ImportChoices;
}

/** Each person's latest preview, which lives only in memory. */
const draftsOf = perProject(() => new Map<string, Draft>());

function draftOf({ project, person }: PersonContext, id: string): Draft {
  const draft = draftsOf(project).get(person);
  if (draft?.id !== id)
    throw new UserError('That preview has been replaced. Choose the files again.', 'conflict');
  return draft;
}

/** A small file of records is read sooner than a thread starts. */
const isQuick = ({ files, parsed, stored }: ImportInput): boolean =>
  files.length === 1 &&
  /\.(jsonl|csv)$/.test(files[0].name) &&
  files[0].bytes.length < 200_000 &&
  !parsed?.length &&
  stored.length < 500;

async function read(
  { state, project, workspace, person }: PersonContext,
  request: Pick<ImportInput, 'files' | 'choices' | 'parsed'>,
): Promise<ImportReading> {
  const stored = [...state.essays].map(([key, essay]) => {
    const { id, fingerprint, layout, set, student } = essay;
    const studentId = columnOf(essay, STUDENT_ID);
    return { id, fingerprint, layout, set, student, studentId, text: project.textOf(key) };
  });
  const input = { ...request, stored, schemes: schemesOf(state), rules: rulesOf(state) };
  return workspace.jobs.run('import', 'Reading the files', async (job) => {
    // The command line has no window to keep waiting.
    if (person === OWNER || isQuick(input)) {
      const { readImport } = await import('../readImport');
      const progress = throttle(job.onProgress, 100, { edges: ['leading'] });
      return readImport(input, { progress }).finally(progress.cancel);
    }
    return workspace.pool.run('import.read', input, job);
  });
}

async function store(context: PersonContext, reading: ImportReading, choices: ImportChoices) {
  const [{ refusalOf }, { recordsOf }, { importRecords }] = await Promise.all([
    import('#shared/records/assemble'),
    import('../views/importPreview'),
    import('../importing'),
  ]);
  const records = recordsOf(reading);
  if (reading.problems.length && !(choices.skipUnreadable && records.length))
    throw refusalOf(
      reading.problems,
      records.length
        ? 'Nothing was imported. To go on without what cannot be read, use --skip-unreadable.'
        : '',
    );
  if (!records.length) throw new UserError('These files hold no essays.');
  return importRecords(context, records, choices);
}

export const importHandlers: Handlers<typeof importMethods> = {
  async 'essays.import'(context, { files, ...choices }) {
    const reading = await read(context, { files, choices });
    const { reportOf } = await import('../views/importPreview');
    return { ...(await store(context, reading, choices)), ...reportOf(reading) };
  },

  async 'import.preview'(context, { draft, files = [], ...choices }) {
    const { project, person } = context;
    const parsed = draft ? draftOf(context, draft).reading.parsed : [];
    const reading = await read(context, { files, choices, parsed });
    const { previewOf } = await import('../views/importPreview');
    const id = newKey();
    draftsOf(project).set(person, { id, reading, choices });
    return previewOf(project, id, reading, choices);
  },

  'import.essay': async (context, { draft, index }) =>
    (await import('../views/importPreview')).essayPreviewOf(draftOf(context, draft).reading, index),

  async 'import.commit'(context, { draft, skipUnreadable }) {
    const { reading, choices } = draftOf(context, draft);
    const summary = await store(context, reading, {
      ...choices,
      skipUnreadable: skipUnreadable ?? choices.skipUnreadable,
    });
    draftsOf(context.project).delete(context.person);
    return summary;
  },

  'import.discard'({ project, person }, { draft }) {
    if (draftsOf(project).get(person)?.id === draft) draftsOf(project).delete(person);
  },

  async 'essays.setApart'({ commit, project }, { essay: key, whole }) {
    const [{ withBody }, { relaid }] = await Promise.all([
      import('#shared/text/segment'),
      import('#shared/workflow/boundaries'),
    ]);
    await commit((state) => {
      const { layout } = requireEssay(state, key);
      return relaid(project, key, withBody(project.textOf(key), layout, { whole }));
    });
  },
};
