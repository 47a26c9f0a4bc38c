import { meanBy } from 'es-toolkit';
import { systemNamed } from './catalogue';
import { reachOf } from './combined/calibration';
import { crossValidate, learnerFor, trainingOf } from './evaluation/crossValidate';
import { stretch, type Part, type ScoredEssay, type Setting } from './evaluation/dataset';
import { defaultSplit, foldsOf, type Fold } from './evaluation/splits';
import type { ModelPart, SavedFit, TrainedModel } from './model';
import { loadSystem } from './registry';
import type { Context, Fitted, Learner } from './system';

async function errorsOf(learner: Learner, essays: ScoredEssay[], folds: Fold[], context: Context) {
  const [{ raw }] = await crossValidate([learner], essays, folds, context.scale, (_, fold) =>
    context.progress(fold / folds.length, 'Finding how far off its scores can be'),
  );
  return folds.flatMap(({ test }) => test).map((row, at) => Math.abs(essays[row].gold - raw[at]));
}

const asUnchecked = (essays: ScoredEssay[]) =>
  essays.map((each) => ({ ...each, labels: each.unchecked ?? each.labels }));

/**
 * Training on corrected labels can help or hurt on essays that have only suggestions. Both ways
 * are measured on such essays, and the better one is kept for them.
 */
async function fitForUnchecked(
  system: string,
  essays: ScoredEssay[],
  folds: Fold[],
  curated: unknown,
  context: Context,
): Promise<SavedFit> {
  const both = essays.concat(asUnchecked(essays));
  const learner = await learnerFor(system, both, context);
  const copies = (rows: number[]) => rows.map((row) => row + essays.length);
  const onUnchecked = (trainedOn: (rows: number[]) => number[]) => {
    const moved = folds.map(({ name, train, test }) => ({
      name,
      train: trainedOn(train),
      test: copies(test),
    }));
    return errorsOf(learner, both, moved, { ...context, progress() {} });
  };
  const [fromCurated, fromUnchecked] = [
    await onUnchecked((rows) => rows),
    await onUnchecked(copies),
  ];
  const squared = (errors: number[]) => meanBy(errors, (error) => error ** 2);
  if (squared(fromCurated) <= squared(fromUnchecked))
    return { saved: curated, reach: reachOf(fromCurated) };
  const fitted = await learner.fit(trainingOf(both, copies([...essays.keys()])));
  return { saved: await fitted.save(), reach: reachOf(fromUnchecked) };
}

/** Told of each part's fit to all its essays. */
type OnFit = (fitted: Fitted, essays: readonly ScoredEssay[]) => void;

async function trainPart(
  system: string,
  { set, scale, essays }: Part,
  setting: Setting,
  knownErrors?: number[],
  onFit?: OnFit,
): Promise<ModelPart> {
  const between = (from: number, to: number) => ({ ...stretch(setting, from, to), scale });
  setting.progress(0, `Training ${system} on all scored essays`);
  const learner = await learnerFor(system, essays, between(0, 0.6));
  const fitted = await learner.fit(trainingOf(essays, [...essays.keys()]));
  onFit?.(fitted, essays);
  const part: ModelPart = { set, scale, saved: await fitted.save() };
  const [sample] = await fitted.predict([0]);
  const isCurated = essays.some((essay) => essay.unchecked);
  if (sample.low !== undefined) {
    if (!isCurated || !fitted.leansOnLabels) return part;
    // It would trust mere suggestions as it does people's labels, and its intervals would be too narrow.
    const other = await learnerFor(system, asUnchecked(essays), between(0.6, 1));
    const saved = await (await other.fit(trainingOf(essays, [...essays.keys()]))).save();
    return { ...part, forUnchecked: { saved } };
  }

  const folds = foldsOf(defaultSplit([essays]), essays, setting.seed);
  part.reach = reachOf(knownErrors ?? (await errorsOf(learner, essays, folds, between(0.6, 0.9))));
  if (systemNamed(system).family === 'organization' && isCurated)
    part.forUnchecked = await fitForUnchecked(system, essays, folds, part.saved, between(0.9, 1));
  return part;
}

/** `knownErrors` are each part's out-of-fold errors, if it has just been evaluated. */
export async function trainModel(
  system: string,
  parts: readonly Part[],
  setting: Setting,
  knownErrors?: number[][],
  onFit?: OnFit,
): Promise<TrainedModel> {
  const { seed, aboutOrder } = setting;
  const { version } = await loadSystem(system);
  const model: TrainedModel = { system, version, seed, aboutOrder, parts: [] };
  for (const [at, part] of parts.entries()) {
    const own = stretch(setting, at / parts.length, (at + 1) / parts.length);
    model.parts.push(await trainPart(system, part, own, knownErrors?.[at], onFit));
  }
  return model;
}
