import { uniqBy } from 'es-toolkit';
import { byName } from '../../domain/words';
import { testsBetween } from './compare';
import { figuresOf, intervalsOf, lossesOf, type Outcomes } from './figures';
import { systemOutcomes, type Keep } from './outcomes';
import type { Comparison, Measured, Predictions } from './results';

/** Figures with their intervals, overall and for each set. Nothing if there are no outcomes. */
export function measured(
  { essays }: Predictions,
  outcomesOf: (keep?: Keep) => Outcomes[],
  seed: number,
): Measured | undefined {
  const all = outcomesOf();
  if (!all.length) return undefined;
  const overall = { ...figuresOf(all), intervals: intervalsOf(all, seed) };
  const names = uniqBy(essays, ({ set }) => set).map(({ set }) => set);
  if (names.length < 2) return overall;
  names.sort((a = '', b = '') => byName(a, b));
  const sets = names.flatMap((set) =>
    outcomesOf((essay) => essay.set === set).map((outcomes) => ({
      set: set ?? null,
      scale: outcomes.scale,
      ...figuresOf([outcomes]),
    })),
  );
  return { ...overall, sets };
}

/** Every pair of the systems, which were tested on the same essays. */
export function comparisonsOf(predictions: Predictions, systems: readonly string[]): Comparison[] {
  const losses = systems.map((system) => lossesOf(systemOutcomes(predictions, system)));
  return systems.flatMap((a, first) =>
    systems
      .slice(0, first)
      .map((b, second) => ({ a, b, ...testsBetween(losses[first], losses[second]) })),
  );
}
