import { maxBy, mean, union } from 'es-toolkit';
import type { Learner } from '../system';
import { crossValidate, learnerFor } from './crossValidate';
import { stepsOf, type Part, type Setting } from './dataset';
import { figuresOf } from './figures';
import { comparisonsOf, measured } from './measure';
import { humanOutcomes, pairsOf, systemOutcomes } from './outcomes';
import type { Predictions, Results } from './results';
import { foldsOf, lotOf, type Fold, type Split } from './splits';

export interface Experiment {
  /** These are tested against each other and get learning curves. */
  systems: string[];
  /** Variants that are only measured, for the tables of feature groups and families. */
  extras?: string[];
  split: Split;
  curve?: boolean;
  telling?: boolean;
}

const CURVE_SHARES = [1 / 8, 1 / 4, 1 / 2];
const LEAST_ON_CURVE = 10;

/** Keeps a share of each training part. A smaller share is always part of a larger one. */
function thinned({ essays }: Part, folds: readonly Fold[], share: number, seed: number): Fold[] {
  const lots = essays.map(({ fingerprint }) => lotOf(`curve ${fingerprint}`, seed));
  return folds.map((fold) => {
    const drawn = [...fold.train].sort((a, b) => lots[a] - lots[b]);
    return { ...fold, train: drawn.slice(0, Math.round(drawn.length * share)) };
  });
}

export async function evaluate(
  parts: readonly Part[],
  { systems, extras = [], split, curve, telling }: Experiment,
  setting: Setting,
): Promise<{ results: Results; predictions: Predictions }> {
  const { seed } = setting;
  const names = union(systems, extras);
  const folds = parts.map(({ essays }) => foldsOf(split, essays, seed));
  const sizes = folds.flat().map(({ train }) => train.length);
  const smallest = sizes.reduce((a, b) => Math.min(a, b));
  const shares = curve ? CURVE_SHARES.filter((share) => share * smallest >= LEAST_ON_CURVE) : [];
  const steps = stepsOf(
    setting.progress,
    names.length * parts.length + sizes.length * (names.length + shares.length * systems.length),
  );

  const essays = parts.flatMap((part, at) =>
    folds[at].flatMap(({ name, test }) =>
      test.map((row) => {
        const { key, set, gold, ratings } = part.essays[row];
        return { key, part: at, set, fold: name, gold, ratings };
      }),
    ),
  );
  const blank = (of: string[]): Predictions => ({
    parts: parts.map(({ set, scale }) => ({ set, scale })),
    essays,
    pairs: pairsOf(parts),
    systems: Object.fromEntries(of.map((name) => [name, { raw: [], score: [] }])),
  });
  const predictions = blank(names);
  const onCurve = shares.map(() => blank(systems));
  const details = names.map((): Record<string, unknown>[] => []);

  for (const [at, part] of parts.entries()) {
    const where = parts.length > 1 && part.set !== undefined ? `Set ${part.set}: ` : '';
    const context = { ...setting, scale: part.scale, progress: steps.within };
    const learners: Learner[] = [];
    for (const name of names) {
      steps.next(`${where}Reading the essays for ${name}`);
      learners.push(
        part.teaching
          ? (await import('./learnedArm')).onLearnedLabels(name, part, context)
          : await learnerFor(name, part.essays, context),
      );
    }
    const run = async (into: Predictions, used: Fold[], stage: string) => {
      const chosen = learners.slice(0, Object.keys(into.systems).length);
      const found = await crossValidate(chosen, part.essays, used, part.scale, (system, fold) =>
        steps.next(`${where}${stage}${names[system]}, fold ${fold + 1} of ${used.length}`),
      );
      found.forEach(({ raw, score }, system) => {
        const before = into.systems[names[system]];
        into.systems[names[system]] = {
          raw: before.raw.concat(raw),
          score: before.score.concat(score),
        };
      });
      return found;
    };
    const found = await run(predictions, folds[at], '');
    found.forEach((validation, system) => details[system].push(...validation.details));
    for (const [point, share] of shares.entries())
      await run(onCurve[point], thinned(part, folds[at], share, seed), 'Learning curve: ');
  }

  setting.progress(1, 'Measuring');
  const curveOf = (system: string) =>
    [...onCurve, predictions].map((each, point) => ({
      size: Math.round(mean(sizes) * (shares[point] ?? 1)),
      ...figuresOf(systemOutcomes(each, system)),
    }));
  const results: Results = {
    systems: names.map((system, at) => ({
      system,
      ...measured(predictions, (keep) => systemOutcomes(predictions, system, keep), seed)!,
      details: details[at],
      curve: shares.length && systems.includes(system) ? curveOf(system) : undefined,
    })),
    humans: measured(predictions, (keep) => humanOutcomes(predictions, keep), seed),
    comparisons: comparisonsOf(predictions, systems),
  };
  if (telling) {
    const largest = maxBy(parts, (part) => part.essays.length)!;
    const { tellingSubsequences } = await import('./telling');
    results.telling = { part: parts.indexOf(largest), subsequences: tellingSubsequences(largest) };
  }
  return { results, predictions };
}
