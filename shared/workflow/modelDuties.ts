/** The model's part in the workflow: as a second reader, and in ordering the queue. */
import { goldOf } from '../domain/gold';
import { askedTraits, pairKey } from '../domain/lookup';
import type { ModelDuties, Opinion } from '../domain/modelRows';
import { tidy, type Scale } from '../domain/scale';
import { DEFAULT_SYSTEM } from '../learning/catalogue';
import { perCorpus } from '../log/memo';
import type { State } from '../log/state';

/** A model that has learned from fewer scored essays does nothing by itself. */
export const USEFUL_FROM = 50;

const DEFAULT_DUTIES: ModelDuties = { retrains: true, readsSecond: false, ordersQueue: false };

export const dutiesOf = (state: State, trait: string): ModelDuties =>
  state.modelDuties.get(trait) ?? DEFAULT_DUTIES;

/** The essay's gold score, if it rests on one person's read. */
export function loneScore(state: State, essay: string, trait: string): number | undefined {
  const { source, score } = goldOf(state, essay, trait);
  return source === 'single' && state.essays.get(essay)!.use === 'corpus' ? score : undefined;
}

/** A flagged essay goes to a person too, since the model cannot vouch for the first read. */
export function refers(
  { human, score, low, high, flags }: Omit<Opinion, 'refers'>,
  { farSteps }: ModelDuties,
  { step }: Scale,
): boolean {
  if (flags.length) return true;
  if (farSteps === undefined) return human < low || human > high;
  return tidy(Math.abs(human - score) / step) > farSteps;
}

/** Whether the model has sent the essay to another person, who has yet to score it. */
export function isReferred(state: State, essay: string, trait: string): boolean {
  const opinion = state.opinions.get(pairKey(essay, trait));
  return (
    !!opinion?.refers &&
    dutiesOf(state, trait).readsSecond &&
    opinion.human === loneScore(state, essay, trait)
  );
}

/** Lower for an essay that would teach a model more. Essays that are not listed all come after. */
export const lessonRanks = perCorpus((state): ((essay: string) => number) => {
  const duties = askedTraits(state).map(([trait]) => dutiesOf(state, trait));
  const lessons = duties.find(({ ordersQueue }) => ordersQueue)?.lessons ?? [];
  const ranks = new Map(lessons.map((essay, rank) => [essay, rank]));
  return (essay) => ranks.get(essay) ?? lessons.length;
});

/** Another system, or a model from a file, is somebody's choice and is never replaced unasked. */
export function learnsByItself(state: State, trait: string): boolean {
  const current = state.models.get(trait);
  return current
    ? current.system === DEFAULT_SYSTEM && !!current.trained
    : state.traits.get(trait)!.asked;
}
