import type { exchangeMethods } from '#shared/api/exchange';
import { paragraphRange, type Range, type UnitKind } from '#shared/domain/layout';
import { labelById, schemeOf } from '#shared/domain/scheme';
import type { InputFile } from '../files/readTable';
import type { Handlers } from '../context';

async function prepared(files: InputFile[]) {
  const { readEssayFiles } = await import('../files/readEssayFiles');
  const { prepare } = await import('../importing');
  return (await readEssayFiles(files)).map(prepare);
}

export const exchangeHandlers: Handlers<typeof exchangeMethods> = {
  'essays.export': async (context, input) =>
    (await import('../exporting')).exportEssays(context, input),

  'gradebook.columns': ({ workspace }, { file }) =>
    workspace.pool.run('export.gradebookColumns', file),

  'gradebook.fill': async (context, input) =>
    (await import('../exporting')).exportGradebook(context, input),

  async 'essays.label'({ state }, { files }) {
    const span = (kind: UnitKind, [start, end]: Range, id: string) => ({
      start,
      end,
      label: labelById(schemeOf(state, kind), id).letter,
    });
    return (await prepared(files)).map(({ record, layout, suggested }, index) => ({
      id: record.id ?? String(index + 1),
      paragraphs: layout.map((sentences, p) => ({
        ...span('paragraph', paragraphRange(sentences), suggested.outline[p]),
        sentences: sentences.map((range, s) => span('sentence', range, suggested.sentences[p][s])),
      })),
    }));
  },
};
