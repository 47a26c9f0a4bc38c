/** One system trained in several ways on the same folds, and the paired differences. */
import type { Study } from '../domain/curation';
import { changeBetween } from '../learning/evaluation/change';
import { stretch, type Arm, type Part, type Setting } from '../learning/evaluation/dataset';
import { evaluate } from '../learning/evaluation/evaluate';
import { systemOutcomes } from '../learning/evaluation/outcomes';
import type { Predictions } from '../learning/evaluation/results';
import { defaultSplit, type Split } from '../learning/evaluation/splits';
import type { VersionPair } from './parts';

async function predictionsOf(system: string, sides: Part[][], split: Split, setting: Setting) {
  const found: Predictions[] = [];
  for (const [at, parts] of sides.entries()) {
    const own = stretch(setting, at / sides.length, (at + 1) / sides.length);
    found.push((await evaluate(parts, { systems: [system], split }, own)).predictions);
  }
  return found;
}

/**
 * Both models face the later gold scores, so that the difference lies in the models alone. Where a
 * score was moved towards a model, any model looks better on it: those essays get their own row.
 */
export async function beforeAndAfter(
  { system, before, after, advised }: VersionPair & { system: string },
  setting: Setting,
): Promise<Study['rows']> {
  const [old, now] = await predictionsOf(system, [before, after], 'given', setting);
  const placeOf = new Map(old.essays.map(({ key }, at) => [key, at]));
  const inNewOrder = (values: number[]) => now.essays.map(({ key }) => values[placeOf.get(key)!]);
  const { raw, score } = old.systems[system];
  const earlier = {
    ...now,
    systems: { [system]: { raw: inNewOrder(raw), score: inNewOrder(score) } },
  };
  const onAdvice = new Set(advised);
  const groups = {
    independent: (key: string) => !onAdvice.has(key),
    advised: (key: string) => onAdvice.has(key),
    all: () => true,
  };
  const rows = (['independent', 'advised', 'all'] as const).flatMap((name) => {
    const [was, is] = [earlier, now].map((predictions) =>
      systemOutcomes(predictions, system, ({ key }) => placeOf.has(key) && groups[name](key)),
    );
    return is.length ? { name, ...changeBetween(was, is, setting.seed) } : [];
  });
  // With one group only, “all” would repeat it.
  return rows.length === 2 ? rows.slice(0, 1) : rows;
}

/** The curated and the learned arm, each against the rules. The arms hold the same essays. */
export async function threeArms(
  { system, arms }: { system: string; arms: Record<Arm, Part[]> },
  setting: Setting,
): Promise<Study['rows']> {
  const split = defaultSplit(arms.rules.map(({ essays }) => essays));
  const sides = [arms.rules, arms.curated, arms.learned];
  const [rules, curated, learned] = (await predictionsOf(system, sides, split, setting)).map(
    (predictions) => systemOutcomes(predictions, system),
  );
  return [
    { name: 'curated', ...changeBetween(rules, curated, setting.seed) },
    { name: 'learned', ...changeBetween(rules, learned, setting.seed) },
  ];
}
