import type { exchangeMethods } from '#shared/api/exchange';
import { paragraphRange, type Range, type UnitKind } from '#shared/domain/layout';
import { settingsOf } from '#shared/domain/lookup';
import { labelById, schemeOf } from '#shared/domain/scheme';
import type { InputFile } from '../files/readTable';
import { bareRecord, fullRecord } from '#shared/records/exportRecord';
import { withholding } from '#shared/workflow/blindness';
import type { Handlers } from '../context';

async function prepared(files: InputFile[]) {
  const { readEssayFiles } = await import('../files/readEssayFiles');
  const { prepare } = await import('../importing');
  return (await readEssayFiles(files)).map(prepare);
}

export const exchangeHandlers: Handlers<typeof exchangeMethods> = {
  async 'essays.export'({ state, project, person }, { format }) {
    const { writeCsv, writeJsonLines } = await import('#shared/formats/write');
    // Saving a file is not reading it, so only essays that the caller is bound to read are bare.
    const isWithheld = withholding(state, person, true);
    const keys = [...state.essays.keys()];
    const records = keys.map((key) =>
      (isWithheld(key) ? bareRecord : fullRecord)(state, key, project.textOf(key)),
    );
    return {
      name: `${settingsOf(state).name}.${format}`,
      text: (format === 'csv' ? writeCsv : writeJsonLines)(records),
      withheld: keys.filter((key) => isWithheld(key)).length,
    };
  },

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
