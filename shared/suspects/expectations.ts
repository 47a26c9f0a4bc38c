/** What each essay's score should be, going by everything but that score. */
import { clamp, mean, median } from 'es-toolkit';
import { learnerFor, trainingOf } from '../learning/evaluation/crossValidate';
import { stepsOf, type Part, type Setting } from '../learning/evaluation/dataset';
import { defaultSplit, foldsOf } from '../learning/evaluation/splits';
import { applyLinear, fitLeastSquares } from '../math/linearModels';

export interface Expectation {
  /** From the text alone. */
  model: number;
  /** From the text and the other traits that could be used. */
  expected: number;
  /** The standard deviation of sound scores around `expected`. */
  error: number;
  /** Places in the essay's other traits. */
  used: number[];
}

/** For each essay, its gold score on each of the other traits. */
export type OtherTraits = readonly (readonly (number | undefined)[])[];

/** More would take minutes and gain little. Essays come in the order of a hash, so it is a sample. */
const MOST_TRAINED_ON = 4000;
const ESSAYS_PER_WEIGHT = 8;
/** The median absolute value of normal errors, in standard deviations. */
const MEDIAN_ERROR = 0.6745;
const OUTLYING = 3;

/** A standard deviation that the wrong scores themselves hardly move. */
export function usualError(errors: readonly number[], least: number): number {
  const reach = Math.max((OUTLYING * median(errors.map(Math.abs))) / MEDIAN_ERROR, least);
  const sound = errors.filter((error) => Math.abs(error) <= reach);
  return Math.max(Math.sqrt(mean(sound.map((error) => error ** 2))), least);
}

/** Least squares, and then again without the scores that lay far from the first line. */
function robustLine(rows: number[][], scores: number[], least: number) {
  const errorsOf = (predict: (row: number[]) => number) =>
    rows.map((row, at) => scores[at] - predict(row));
  const first = fitLeastSquares(rows, scores);
  const errors = errorsOf((row) => applyLinear(first, row));
  const reach = OUTLYING * usualError(errors, least);
  const isSound = (_: unknown, at: number) => Math.abs(errors[at]) <= reach;
  const line = fitLeastSquares(rows.filter(isSound), scores.filter(isSound));
  const predict = (row: number[]) => applyLinear(line, row);
  // Errors on the essays that a line was fitted to are smaller than on others.
  const optimism = Math.sqrt((rows.length + rows[0].length) / (rows.length - rows[0].length));
  return { predict, error: optimism * usualError(errorsOf(predict), least) };
}

/** Each fold fits the scorer, and on its held-out values a line for each mix of other traits. */
export async function expectationsOf(
  system: string,
  { scale, essays }: Part,
  others: OtherTraits,
  setting: Setting,
): Promise<Expectation[]> {
  const folds = foldsOf(defaultSplit([essays]), essays, setting.seed);
  const steps = stepsOf(setting.progress, folds.length + 1);
  steps.next('Reading the essays');
  const learner = await learnerFor(system, essays, { ...setting, scale, progress: steps.within });
  const least = scale.step / 4;
  const found = new Array<Expectation>(essays.length);

  for (const [fold, { train: rest, test }] of folds.entries()) {
    const train = rest.slice(0, MOST_TRAINED_ON);
    steps.next(`Fold ${fold + 1} of ${folds.length}`);
    const training = trainingOf(essays, train);
    const fitted = await learner.fit(training);
    const [heldOut, { scores }] = [fitted.heldOut!().map(({ raw }) => raw), training];
    const textError = usualError(
      heldOut.map((value, at) => scores[at] - value),
      least,
    );
    const inputs = (model: number, row: number, used: number[]) => [
      model,
      ...used.map((trait) => others[row][trait]!),
    ];
    const fitLine = (used: number[]) => {
      const places = [...train.keys()].filter((at) =>
        used.every((trait) => others[train[at]][trait] !== undefined),
      );
      if (!used.length || places.length < ESSAYS_PER_WEIGHT * (used.length + 1)) return undefined;
      return robustLine(
        places.map((at) => inputs(heldOut[at], train[at], used)),
        places.map((at) => scores[at]),
        least,
      );
    };
    const lines = new Map<string, ReturnType<typeof fitLine>>();
    const lineFor = (used: number[]) => {
      if (!lines.has(`${used}`)) lines.set(`${used}`, fitLine(used));
      return lines.get(`${used}`);
    };
    // Where too few essays share an essay's mix of traits, it does without the rarest.
    const uses = others[0].map(
      (_, trait) => train.filter((row) => others[row][trait] !== undefined).length,
    );
    const commonFirst = [...uses.keys()].sort((a, b) => uses[b] - uses[a]);

    for (const [at, { raw: model }] of (await fitted.predict(test)).entries()) {
      const row = test[at];
      const used = commonFirst.filter((trait) => others[row][trait] !== undefined);
      while (used.length && !lineFor(used)) used.pop();
      const line = lineFor(used);
      const expected = line ? line.predict(inputs(model, row, used)) : model;
      found[row] = {
        model,
        expected: clamp(expected, scale.min, scale.max),
        error: line?.error ?? textError,
        used,
      };
    }
  }
  return found;
}
