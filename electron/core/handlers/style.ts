import type { styleMethods } from '#shared/api/style';
import { UserError } from '#shared/domain/errors';
import type { NormFile } from '#shared/domain/modelRows';
import { NORM_SOURCES } from '#shared/learning/style/norms';
import { put, remove } from '#shared/log/event';
import { withholding } from '#shared/workflow/blindness';
import { isEqual } from 'es-toolkit';
import { basename } from 'node:path';
import type { Handlers, ProjectContext } from '../context';
import { newKey } from '../keys';
import { normViews } from '../norms';
import { readingText } from '../views/reading';

/** Sets or removes rows by kind, and then drops the documents that they named before. */
async function replaceNorms(context: ProjectContext, rows: [string, NormFile | undefined][]) {
  let replaced: string[] = [];
  await context.commit((state) => {
    replaced = rows.flatMap(([kind]) => state.norms.get(kind)?.document ?? []);
    return rows.map(([kind, row]) => (row ? put('norms', kind, row) : remove('norms', kind)));
  });
  for (const document of replaced) await context.project.store.removeDocument(document);
}

export const styleHandlers: Handlers<typeof styleMethods> = {
  'norms.list': ({ state }) => normViews(state),

  async 'norms.add'(context, { files }) {
    const { workspace, project } = context;
    const norms = await workspace.jobs.run('norms', 'Reading word norms', (job) =>
      workspace.pool.run('readNorms', files, job),
    );
    norms.forEach(({ kind }, at) => {
      const first = norms.findIndex((norm) => norm.kind === kind);
      if (first < at && !isEqual(norms[first].values, norms[at].values))
        throw new UserError(
          `${files[first].name} and ${files[at].name} both rate ` +
            `${NORM_SOURCES[kind].name.toLowerCase()}, and they differ. Add only one of them.`,
        );
    });
    const rows = new Map<string, NormFile>();
    for (const [at, { kind, values }] of norms.entries()) {
      if (rows.has(kind)) continue;
      const document = `norms/${newKey()}`;
      await project.store.writeDocument(document, values);
      rows.set(kind, {
        document,
        file: basename(files[at].name),
        words: Object.keys(values).length,
      });
    }
    await replaceNorms(context, [...rows]);
    return normViews(context.state).filter(({ kind }) => rows.has(kind));
  },

  'norms.remove': (context, { kinds }) =>
    replaceNorms(
      context,
      kinds.map((kind) => [kind, undefined]),
    ),

  async 'style.profile'({ state, project, person }, { essay }) {
    const { text: masked } = readingText(project, essay);
    const { profileOf } = await import('../views/styleProfile');
    // Someone who has yet to read it gets it as a reader would.
    return profileOf(project, withholding(state, person)(essay) ? masked : project.textOf(essay));
  },
};
