import { UserError } from './errors';

export interface Scale {
  min: number;
  max: number;
  step: number;
}

export const DEFAULT_SCALE: Scale = { min: 1, max: 4, step: 0.5 };
export const MAX_SCALE_POINTS = 1001;

const TOLERANCE = 1e-6;

/** Drops binary noise, so that 0.1 + 0.2 is the scale point 0.3. */
export const tidy = (value: number): number => Math.round(value * 1e9) / 1e9;

export const pointCount = ({ min, max, step }: Scale): number => Math.round((max - min) / step) + 1;

export const pointAt = (scale: Scale, index: number): number =>
  tidy(scale.min + index * scale.step);

export const scalePoints = (scale: Scale): number[] =>
  Array.from({ length: pointCount(scale) }, (_, index) => pointAt(scale, index));

/**
 * The place on the scale nearest to a value. A value halfway between two points goes to the one
 * in an even place (on 1 to 4 by 0.5, the whole number), so that ties go up as often as down.
 */
export function pointIndex(scale: Scale, value: number): number {
  const place = (value - scale.min) / scale.step;
  const below = Math.floor(place);
  const isTie = Math.abs(place - below - 0.5) < TOLERANCE;
  const nearest = isTie ? below + (below & 1) : Math.round(place);
  return Math.min(Math.max(nearest, 0), pointCount(scale) - 1);
}

export const roundToScale = (scale: Scale, value: number): number =>
  pointAt(scale, pointIndex(scale, value));

export const isOnScale = (scale: Scale, value: number): boolean =>
  Math.abs(roundToScale(scale, value) - value) < TOLERANCE;

export const isWithinScale = (scale: Scale, value: number): boolean =>
  value > scale.min - TOLERANCE && value < scale.max + TOLERANCE;

export const sameScale = (a: Scale, b: Scale): boolean =>
  a.min === b.min && a.max === b.max && a.step === b.step;

export const describeScale = ({ min, max, step }: Scale): string => `${min} to ${max} by ${step}`;

export const formatScore = (score: number): string => String(Math.round(score * 100) / 100);

/** Why these numbers are not a scale, or nothing if they are one. */
export function scaleProblem({ min, max, step }: Scale): string | undefined {
  if (![min, max, step].every(Number.isFinite)) return 'A scale needs three numbers.';
  if (max <= min) return 'The highest score of a scale must be above its lowest.';
  if (step <= 0) return 'The step of a scale must be above zero.';
  const steps = (max - min) / step;
  if (Math.abs(steps - Math.round(steps)) > TOLERANCE)
    return `Steps of ${step} do not lead from ${min} to ${max}.`;
  if (steps >= MAX_SCALE_POINTS) return `A scale can have at most ${MAX_SCALE_POINTS} points.`;
  return undefined;
}

/** Reads `MIN:MAX:STEP`. */
export function parseScale(text: string): Scale {
  const parts = text.split(':').map((part) => (part.trim() ? Number(part.replace(',', '.')) : NaN));
  if (parts.length !== 3 || parts.some(Number.isNaN))
    throw new UserError(`“${text}” is not a scale. Write MIN:MAX:STEP, such as 1:4:0.5.`);
  const scale = { min: parts[0], max: parts[1], step: parts[2] };
  const problem = scaleProblem(scale);
  if (problem) throw new UserError(problem);
  return scale;
}
