/** What the worker threads do for models. */
import { labelsBy } from '#shared/labelling/learned/labeller';
import {
  stretch,
  type Choices,
  type Part,
  type Setting,
} from '#shared/learning/evaluation/dataset';
import { evaluate, type Experiment } from '#shared/learning/evaluation/evaluate';
import { systemOutcomes } from '#shared/learning/evaluation/outcomes';
import { defaultSplit } from '#shared/learning/evaluation/splits';
import {
  scoreEssays,
  scorerOf,
  type EssayToScore,
  type Prediction,
  type TrainedModel,
} from '#shared/learning/model';
import { trainModel } from '#shared/learning/train';
import { uniq } from 'es-toolkit';
import type { InputFile } from '../files/input';
import type { Job } from '../jobs/tasks';
import {
  decodeModel,
  encodeModel,
  readModelFile,
  type ModelContent,
  type ModelFile,
} from './modelFile';

/** A saved model brings its own seed and norms. */
export const scoringSetting = ({ seed, aboutOrder }: ModelContent, job: Job): Setting => ({
  ...job,
  seed,
  aboutOrder,
  norms: {},
});

/** An essay that nobody has checked gets the labels of the model's own labeller. */
const withOwnLabels = ({ labeller }: Pick<ModelContent, 'labeller'>, essays: EssayToScore[]) =>
  essays.map((essay) =>
    essay.checked ? essay : { ...essay, labels: labelsBy(labeller, { ...essay }) },
  );

export const evaluateTask = (
  input: { parts: Part[]; experiment: Experiment; choices: Choices },
  job: Job,
) => evaluate(input.parts, input.experiment, { ...job, ...input.choices });

interface TrainInput {
  system: string;
  parts: Part[];
  choices: Choices;
  about: Omit<ModelContent, keyof TrainedModel>;
  /** Whether to cross-validate it beside Avg first. */
  measure: boolean;
  toScore: EssayToScore[];
}

export async function trainTask(
  { system, parts, choices, about, measure, toScore }: TrainInput,
  job: Job,
) {
  const setting = { ...job, ...choices };
  const [measured, trained] = [measure ? 0.7 : 0, toScore.length ? 0.9 : 1];
  const experiment = {
    systems: uniq(['Avg', system]),
    split: defaultSplit(parts.map(({ essays }) => essays)),
  };
  const outcome = measure
    ? await evaluate(parts, experiment, stretch(setting, 0, measured))
    : undefined;
  const errors =
    outcome &&
    systemOutcomes(outcome.predictions, system).map(({ gold, raw }) =>
      gold.map((score, at) => Math.abs(score - raw[at])),
    );
  const heldOut: [essay: string, prediction: Prediction][] = [];
  const model = await trainModel(
    system,
    parts,
    stretch(setting, measured, trained),
    errors,
    (fitted, essays) =>
      fitted.heldOut?.().forEach((prediction, at) => heldOut.push([essays[at].key, prediction])),
  );
  job.progress(trained, 'Scoring the other essays');
  const scores = await scoreEssays(
    model,
    withOwnLabels(about, toScore),
    stretch(setting, trained, 1),
  );
  return {
    file: encodeModel({ ...about, ...model }),
    run: outcome && { experiment, outcome },
    scores,
    heldOut,
  };
}

export function scoreTask({ file, essays }: { file: ModelFile; essays: EssayToScore[] }, job: Job) {
  const model = decodeModel(file);
  return scoreEssays(model, withOwnLabels(model, essays), scoringSetting(model, job));
}

/** Reads a user's model file, and makes sure that this version can use it. */
export async function checkTask(input: InputFile, job: Job): Promise<ModelFile> {
  const file = readModelFile(input);
  const model = decodeModel(file);
  await scorerOf(model, model.parts[0], model.parts[0], scoringSetting(model, job));
  return file;
}
