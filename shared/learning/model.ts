import { clamp } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { roundToScale, type Scale } from '../domain/scale';
import { listOf, nameKey } from '../domain/words';
import type { Setting } from './evaluation/dataset';
import { loadSystem } from './registry';
import type { Estimate, LearningEssay, Scorer } from './system';

export interface SavedFit {
  /** What the system's `save` gave. */
  saved: unknown;
  /** Nine in ten cross-validated errors were within this. Absent if the system has intervals. */
  reach?: number;
}

export interface ModelPart extends SavedFit {
  set?: string;
  scale: Scale;
  /** For essays whose labels nobody has checked, where they need a fit or a reach of their own. */
  forUnchecked?: SavedFit;
}

/** A trained system, with one part for each scale. It holds no student's text. */
export interface TrainedModel {
  system: string;
  version: number;
  seed: number;
  aboutOrder: boolean;
  parts: ModelPart[];
}

export interface EssayToScore extends LearningEssay {
  set?: string;
  /** Whether people have checked any of its labels. */
  checked?: boolean;
}

export type Prediction = Required<Estimate>;

/** The part for a set's essays: its own, or else the general one. */
export function findPart<Part extends { set?: string }>(
  parts: readonly Part[],
  set?: string,
): Part | undefined {
  const own = parts.find((part) => set && part.set && nameKey(part.set) === nameKey(set));
  return own ?? parts.find((part) => part.set === undefined || (!set && parts.length === 1));
}

export function partFor({ parts }: TrainedModel, set?: string): ModelPart {
  const found = findPart(parts, set);
  if (found) return found;
  const sets = listOf(parts.map((part) => `“${part.set}”`));
  const which = set ? `is of set “${set}”` : 'names no set';
  throw new UserError(`This model scores the sets ${sets}, but the essay ${which}.`);
}

export const fitFor = (part: ModelPart, essay: EssayToScore): SavedFit =>
  (!essay.checked && part.forUnchecked) || part;

export async function scorerOf(
  model: TrainedModel,
  { scale }: ModelPart,
  { saved }: SavedFit,
  setting: Setting,
): Promise<Scorer> {
  const { seed, aboutOrder } = model;
  const system = await loadSystem(model.system);
  if (system.version !== model.version)
    throw new UserError(
      `This ${model.system} model was made by another version of Halfpoint. Train it again.`,
    );
  return system.load(saved, { ...setting, scale, seed, aboutOrder });
}

export const scoreOf = ({ raw, score }: Estimate, scale: Scale): number =>
  roundToScale(scale, score ?? raw);

function completed(estimate: Estimate, essay: LearningEssay, scale: Scale, reach = 0): Prediction {
  const { raw, low = raw - reach, high = raw + reach } = estimate;
  const score = scoreOf(estimate, scale);
  return {
    raw,
    score,
    low: clamp(low, scale.min, score),
    high: clamp(high, score, scale.max),
    flags: estimate.flags ?? (essay.layout.length ? [] : ['empty']),
  };
}

export async function scoreEssays(
  model: TrainedModel,
  essays: readonly EssayToScore[],
  setting: Setting,
): Promise<Prediction[]> {
  const predictions = new Array<Prediction>(essays.length);
  const parts = essays.map(({ set }) => partFor(model, set));
  const fits = essays.map((essay, at) => fitFor(parts[at], essay));
  for (const fit of new Set(fits)) {
    const places = [...fits.keys()].filter((at) => fits[at] === fit);
    const part = parts[places[0]];
    const scorer = await scorerOf(model, part, fit, setting);
    const estimates = await scorer.score(places.map((at) => essays[at]));
    places.forEach((at, place) => {
      predictions[at] = completed(estimates[place], essays[at], part.scale, fit.reach);
    });
  }
  return predictions;
}
