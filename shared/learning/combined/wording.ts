import { sumBy } from 'es-toolkit';
import { capitalised } from '../../domain/words';
import type { Explanation } from '../system';

/** Why the model's score for an essay should not be trusted. */
export const MODEL_FLAGS = {
  empty: 'It has no words.',
  veryShort: 'It is much shorter than the essays that the model learned from.',
  repeated: 'Much of it repeats itself. The repeats were left out of the score.',
  notEnglish: 'Most of it is not English.',
  offPrompt: 'It does not seem to be about its prompt.',
  unusual: 'It is unlike the essays that the model learned from.',
};

export type ModelFlag = keyof typeof MODEL_FLAGS;

const MAIN_REASONS = 6;

/** The largest reasons, and the rest as one, so that they still add up. */
export function mainReasons(reasons: Explanation['reasons']): Explanation['reasons'] {
  const rest = reasons.slice(MAIN_REASONS);
  if (rest.length < 2) return reasons;
  const text = `${capitalised(rest.map(({ name }) => name.toLowerCase()).join('; '))}.`;
  const effect = sumBy(rest, (reason) => reason.effect);
  return [...reasons.slice(0, MAIN_REASONS), { name: 'Everything else', text, effect }];
}
