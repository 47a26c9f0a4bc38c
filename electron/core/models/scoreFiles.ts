import type { ScoredRecord } from '#shared/api/duties';
import { UserError } from '#shared/domain/errors';
import { byParagraph, coveringSpans, unitsOf, type UnitKind } from '#shared/domain/layout';
import { currentId, findLabel } from '#shared/domain/scheme';
import { isLearned, labelsBy } from '#shared/labelling/learned/labeller';
import { revote } from '#shared/labelling/revote';
import { partFor, scoreEssays, type EssayToScore } from '#shared/learning/model';
import type { PreparedRecord } from '#shared/records/importPlan';
import type { InputFile } from '../files/input';
import { readEssayFiles } from '../files/readEssayFiles';
import { prepare } from '../prepareRecord';
import type { Job } from '../jobs/tasks';
import { explainer, type Example } from './explainTask';
import { decodeModel, readModelFile, type ModelContent } from './modelFile';
import { scoringSetting } from './tasks';

/** With the kind of labels that the model was trained on: the file's own, over its labeller's. */
function essayFor(
  model: ModelContent,
  { record, layout, suggested: byRules }: PreparedRecord,
): EssayToScore {
  const { text, prompt, set } = record;
  const { schemes, labeller } = model;
  const suggested = isLearned(labeller) ? labelsBy(labeller, { text, layout, prompt }) : byRules;
  if (set && model.untrainedSets.includes(set))
    throw new UserError(`set “${set}” had too few scored essays when this model was trained.`);
  partFor(model, set);
  const given = (kind: UnitKind) => {
    const spans = (kind === 'sentence' ? record.spans : record.paragraphSpans) ?? [];
    return coveringSpans(unitsOf(layout, kind), model.arm === 'curated' ? spans : []).map(
      (span) => {
        const label = span && findLabel(schemes[kind], span.label);
        if (span && !label)
          throw new UserError(`“${span.label}” is not one of the model’s ${kind} labels.`);
        return label?.id;
      },
    );
  };
  const [human, humanOutline] = [given('sentence'), given('paragraph')];
  const ids = [...suggested.sentences.join('')].map(
    (id, at) => human[at] ?? currentId(schemes.sentence, id),
  );
  const sentences = byParagraph(layout, ids).map((row) => row.join(''));
  const outline = revote(suggested, sentences, schemes.paragraph, labeller.rules)
    .map((id, at) => humanOutline[at] ?? currentId(schemes.paragraph, id))
    .join('');
  const checked = [...human, ...humanOutline].some(Boolean);
  return { text, prompt, set, layout, labels: { outline, sentences }, checked };
}

export async function scoreFiles(
  input: { model: InputFile; files: InputFile[]; explain: boolean; examples?: Example[] },
  job: Job,
): Promise<ScoredRecord[]> {
  const model = decodeModel(readModelFile(input.model));
  const records = await readEssayFiles(input.files);
  const essays = records.map((sourced) => {
    try {
      return essayFor(model, prepare(sourced, model.labeller.rules));
    } catch (error) {
      throw error instanceof UserError
        ? new UserError(`${sourced.source}: ${error.message}`)
        : error;
    }
  });
  const scores = await scoreEssays(model, essays, scoringSetting(model, job));
  const results = scores.map((score, at) => ({
    id: records[at].record.id ?? String(at + 1),
    ...score,
  }));
  if (!input.explain) return results;
  const explain = explainer(model, job, input.examples);
  for (const [at, essay] of essays.entries()) {
    job.progress(at / essays.length, 'Finding the reasons');
    const explained = await explain(essay);
    if (!explained)
      throw new UserError(`A ${model.system} model gives no reasons. Train a combined one.`);
    Object.assign(results[at], explained);
  }
  return results;
}
