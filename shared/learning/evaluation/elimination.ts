import { minBy } from 'es-toolkit';
import { linearSystemName } from '../organization/variants';
import type { ErrorMeasure } from './figures';
import type { SystemResult } from './results';

export interface EliminationStep {
  /** The feature groups that are left. */
  groups: string;
  /** The group dropped to get here. */
  removed?: string;
  error: number;
}

/**
 * Backward elimination of Rl's feature groups, as in section 7.2 of the 2010 paper: each step drops
 * the group that is missed least. Nothing if the run lacks Rl's variants.
 */
export function backwardElimination(
  results: readonly Pick<SystemResult, 'system' | ErrorMeasure>[],
  measure: ErrorMeasure,
): EliminationStep[] | undefined {
  const stepTo = (groups: string, removed?: string) => ({
    groups,
    removed,
    error: results.find(({ system }) => system === linearSystemName(groups))?.[measure] ?? NaN,
  });
  const steps = [stepTo('nps')];
  for (let { groups } = steps[0]; groups.length > 1; { groups } = steps[steps.length - 1]) {
    const choices = [...groups].map((group) => stepTo(groups.replace(group, ''), group));
    if ([...steps, ...choices].some(({ error }) => Number.isNaN(error))) return undefined;
    steps.push(minBy(choices, ({ error }) => error)!);
  }
  return steps;
}
