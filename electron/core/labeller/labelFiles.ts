import type { LabelledEssay, LABELLERS } from '#shared/api/exchange';
import { paragraphRange, type Range, type UnitKind } from '#shared/domain/layout';
import { labelById, schemeOf } from '#shared/domain/scheme';
import { groundworkOf } from '#shared/labelling/project';
import { segment } from '#shared/text/segment';
import { OWNER, type PersonContext } from '../context';
import type { InputFile } from '../files/input';
import { readEssayFiles } from '../files/readEssayFiles';
import { suggestTask } from './tasks';
import { teacherOf } from './teacher';

export async function labelFiles(
  context: PersonContext,
  input: { files: InputFile[]; labeller: (typeof LABELLERS)[number] },
): Promise<LabelledEssay[]> {
  const read = async () =>
    (await readEssayFiles(input.files)).map(({ record: { id, text, prompt, layout } }, index) => ({
      id: id ?? String(index + 1),
      text,
      prompt,
      layout: layout ?? segment(text),
    }));
  const [taught, essays] = await Promise.all([
    input.labeller === 'learned' ? teacherOf(context).upToDate() : undefined,
    read(),
  ]);
  const { state, person, workspace } = context;
  const task = { labeller: taught?.labeller ?? groundworkOf(state), essays };
  // The command line has no window to keep waiting.
  const labels =
    person === OWNER
      ? suggestTask(task, { progress() {} })
      : await workspace.pool.run('labeller.suggest', task);
  const span = (kind: UnitKind, [start, end]: Range, id: string) => ({
    start,
    end,
    label: labelById(schemeOf(state, kind), id).letter,
  });
  return essays.map(({ id, layout }, at) => ({
    id,
    paragraphs: layout.map((sentences, p) => ({
      ...span('paragraph', paragraphRange(sentences), labels[at].outline[p]),
      sentences: sentences.map((range, s) => span('sentence', range, labels[at].sentences[p][s])),
    })),
  }));
}
