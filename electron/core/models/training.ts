import { UserError } from '#shared/domain/errors';
import { requireTrait } from '#shared/domain/lookup';
import type { Provenance } from '#shared/domain/modelRows';
import { describeScale } from '#shared/domain/scale';
import { schemeOf } from '#shared/domain/scheme';
import { finalScale } from '#shared/domain/traitScales';
import { listOf } from '#shared/domain/words';
import { LABELLER_VERSION, type Labeller } from '#shared/labelling/learned/labeller';
import { groundworkOf } from '#shared/labelling/project';
import { DEFAULT_SYSTEM, systemNamed } from '#shared/learning/catalogue';
import type { Arm, Part } from '#shared/learning/evaluation/dataset';
import { goldData, partOfEssay } from '#shared/learning/goldData';
import { uniq } from 'es-toolkit';
import type { ProjectContext } from '../context';
import type { InputFile } from '../files/input';
import { fromEssays, inSlices } from '../jobs/slices';
import { teacherOf } from '../labeller/teacher';
import { inputOf, makeCurrent, type Scores } from './current';
import { learningData, scorable, type DataChoices } from './data';
import type { ModelFile } from './modelFile';
import { storeRun } from './runs';

type TrainChoices = DataChoices & { system?: string; measure?: boolean };

/** Retraining scores this many other essays, so that a small project's list is ready at once. */
const SCORED_IN_PASSING = 200;

/** The labeller that made most of the suggestions that a model is trained on. */
async function labellerBehind(context: ProjectContext, parts: Part[], arm: Arm): Promise<Labeller> {
  const { state } = context;
  const essays = parts.flatMap((part) => part.essays);
  const learned = essays.filter(({ key }) => state.essays.get(key)?.labeller === 'learned');
  if (arm === 'rules' || 2 * learned.length <= essays.length) return groundworkOf(state);
  return (await teacherOf(context).upToDate()).labeller;
}

async function train(
  context: ProjectContext,
  input: TrainChoices,
  mostToScore: number,
  kind = 'train',
) {
  const { project, workspace } = context;
  const { name: system } = systemNamed(input.system ?? DEFAULT_SYSTEM);
  const { parts, provenance, choices } = await learningData(project, input, [system]);
  const labeller = await labellerBehind(context, parts, provenance.arm);
  const { trait, arm, essays } = provenance;
  const { unscored } = goldData(project.state, trait);
  const others = await scorable(project, provenance, parts, unscored.slice(0, mostToScore));
  const toScore = others.map(({ essay }) => essay);
  const { state } = project;
  const schemes = {
    sentence: schemeOf(state, 'sentence'),
    paragraph: schemeOf(state, 'paragraph'),
  };
  const outside = await fromEssays(project, (now, key) =>
    partOfEssay(now, trait, parts, key) ? undefined : now.essays.get(key)!.set,
  );
  const untrainedSets = uniq(outside).sort();
  const about = {
    trait: state.traits.get(trait)!.name,
    essays,
    arm,
    untrainedSets,
    schemes,
    labeller,
    labellerVersion: LABELLER_VERSION,
  };
  const measure = input.measure ?? false;
  const result = await workspace.jobs.run(kind, `Training ${system}`, (job) =>
    workspace.pool.run('models.train', { system, parts, choices, about, measure, toScore }, job),
  );
  const scores: Scores = {};
  await inSlices(others.entries(), ([at, { key, essay }]) => {
    scores[key] = [inputOf(essay), result.scores[at]];
  });
  const heldOut = Object.fromEntries(result.heldOut);
  const trainedOn = parts.map((part) => part.essays.map(({ key }) => key));
  return {
    system,
    provenance,
    run: result.run,
    model: { file: result.file, heldOut, trainedOn, scores },
  };
}

export async function trainCurrent(
  context: ProjectContext,
  input: TrainChoices,
): Promise<Provenance> {
  const { system, provenance, run, model } = await train(context, input, Infinity);
  const kept = run && (await storeRun(context.project, provenance, run.experiment, run.outcome));
  const row = { system, trained: provenance, run: kept?.key };
  await makeCurrent(context, provenance.trait, row, model, () => (kept ? [kept.edit] : []));
  return provenance;
}

/** In the background, with the current model's choices. Its last measurement stays on show. */
export async function retrain(context: ProjectContext, trait: string): Promise<void> {
  const before = context.state.models.get(trait);
  const { arm = 'curated', perSet = false, seed } = before?.trained ?? {};
  const { system, provenance, model } = await train(
    context,
    { trait, arm, perSet, seed },
    SCORED_IN_PASSING,
    'upkeep',
  );
  const row = { system, trained: provenance, run: before?.run };
  await makeCurrent(context, trait, row, model, (state) => {
    if (state.models.get(trait)?.document !== before?.document)
      throw new UserError('Another model has been chosen in the meantime.', 'conflict');
    return [];
  });
}

export const fileOf = (file: ModelFile) => ({
  name: `${file.model.trait} ${file.model.system}.halfpoint-model`,
  text: `${JSON.stringify(file)}\n`,
});

export async function trainFile(context: ProjectContext, input: TrainChoices) {
  const { provenance, model } = await train(context, input, 0);
  return { ...fileOf(model.file), trained: provenance };
}

export async function loadCurrent(
  context: ProjectContext,
  traitName: string | undefined,
  input: InputFile,
) {
  const file = await context.workspace.pool.run('models.check', input);
  const { state } = context;
  const [key, trait] = requireTrait(state, traitName);
  const { system, parts } = file.model;
  const essays = [...state.essays.keys()];
  if (essays.length && !essays.some((essay) => partOfEssay(state, key, parts, essay))) {
    const theirs = parts.map(
      ({ set, scale }) => describeScale(scale) + (set ? ` in set ${set}` : ''),
    );
    const ours = uniq(
      [...state.essays.values()].map(({ set }) => describeScale(finalScale(trait, set))),
    );
    throw new UserError(
      `${input.name} scores from ${listOf(theirs)}, which fits no essay here: ${trait.name} runs from ${listOf(ours)}. Choose a trait on the model’s scale.`,
    );
  }
  await makeCurrent(
    context,
    key,
    { system, file: input.name },
    { file, trainedOn: [], scores: {} },
  );
}
