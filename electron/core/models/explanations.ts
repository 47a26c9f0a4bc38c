/** A model's reasons, with the project's most similar essays among those that the caller may see. */
import type { Explained, ScoredRecord } from '#shared/api/duties';
import { essayTitle, requireEssay, requireTrait } from '#shared/domain/lookup';
import { finalScale } from '#shared/domain/traitScales';
import type { Arm } from '#shared/learning/evaluation/dataset';
import { essayToScore, goldData, partOfEssay } from '#shared/learning/goldData';
import { withholding } from '#shared/workflow/blindness';
import type { PersonContext } from '../context';
import type { InputFile } from '../files/input';
import { recordSeen } from '../handlers/seeing';
import { byKey, fromItems } from '../jobs/slices';
import { currentModel } from './current';
import type { Example } from './explainTask';
import { readModelFile } from './modelFile';

/** Each has to be read first, so a larger corpus is sampled. Its order is that of a hash. */
const MOST_EXAMPLES = 2000;

function examplesFor(context: PersonContext, trait: string, arm: Arm): Promise<Example[]> {
  const { state, project, person } = context;
  const [isHidden, row] = [withholding(state, person), state.traits.get(trait)!];
  const sample = goldData(state, trait).scored.slice(0, MOST_EXAMPLES);
  return fromItems(context, sample, byKey, (_, { key, essay, gold }) => {
    if (isHidden(key)) return undefined;
    return {
      about: { key, title: essayTitle(essay), id: essay.id, gold },
      essay: essayToScore(project, key, arm),
      scale: finalScale(row, essay.set),
    };
  });
}

const recordSimilar = (context: PersonContext, results: Partial<Explained>[]) =>
  recordSeen(
    context,
    results.flatMap(({ similar = [] }) => similar.map(({ key }) => key)),
  );

export async function explainEssay(
  context: PersonContext,
  { essay: key, ...input }: { essay: string; trait?: string; reveal: boolean },
) {
  const { state, project, person, workspace } = context;
  requireEssay(state, key);
  const [trait] = requireTrait(state, input.trait);
  if (withholding(state, person, input.reveal)(key) || !state.models.has(trait)) return undefined;
  const { file, heldOut } = await currentModel(project, trait);
  if (!partOfEssay(state, trait, file.model.parts, key)) return undefined;
  const { arm } = file.model;
  const essay = essayToScore(project, key, arm);
  const examples = (await examplesFor(context, trait, arm)).filter(
    ({ about }) => about.key !== key,
  );
  const explained = await workspace.pool.run('models.explain', { file, essay, examples });
  if (!explained) return undefined;
  await recordSeen(context, [key], 'advice');
  await recordSimilar(context, [explained]);
  return { ...explained, heldOut: heldOut?.[key] };
}

export async function explainFiles(
  context: PersonContext,
  input: { model: InputFile; files: InputFile[] },
): Promise<ScoredRecord[]> {
  const { state, workspace } = context;
  const { trait, arm } = readModelFile(input.model).model;
  const examples = await examplesFor(context, requireTrait(state, trait)[0], arm);
  const results = await workspace.jobs.run('score', 'Scoring essays', (job) =>
    workspace.pool.run('models.scoreFiles', { ...input, explain: true, examples }, job),
  );
  await recordSimilar(context, results);
  return results;
}
