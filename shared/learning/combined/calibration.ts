import { clamp, mean } from 'es-toolkit';
import { roundToScale, type Scale } from '../../domain/scale';
import { variance } from '../../math/spread';
import type { Estimate } from '../system';

/** How a raw value becomes a score and an interval. All of it comes from held-out predictions. */
export interface Calibration {
  rawMean: number;
  humanMean: number;
  /** A regressor shrinks toward the mean. This gives its scores the spread of people's again. */
  stretch: number;
  /** Nine in ten human scores lay this near to the raw value. */
  reach: number;
}

const COVERAGE = 0.9;
/** Past this the model knows too little, and stretching would only spread its noise. */
const MAX_STRETCH = 2.5;

/** The conformal quantile of errors made on unseen essays. */
export function reachOf(errors: readonly number[]): number {
  const sorted = Float64Array.from(errors).sort();
  return sorted[Math.min(Math.ceil((sorted.length + 1) * COVERAGE), sorted.length) - 1];
}

const scoreFor = (raw: number, { rawMean, humanMean, stretch }: Calibration, scale: Scale) =>
  roundToScale(scale, humanMean + (raw - rawMean) * stretch);

export function calibrate(
  heldOut: readonly number[],
  human: readonly number[],
  scale: Scale,
): Calibration {
  const errors = heldOut.map((raw, at) => Math.abs(clamp(raw, scale.min, scale.max) - human[at]));
  const fixed = { rawMean: mean(heldOut), humanMean: mean(human), reach: reachOf(errors) };
  // Rounding and the ends of the scale change the spread too, so it is measured after them.
  const wanted = variance(human);
  let [low, high] = [1, MAX_STRETCH];
  while (high - low > 0.005) {
    const trial = { ...fixed, stretch: (low + high) / 2 };
    if (variance(heldOut.map((raw) => scoreFor(raw, trial, scale))) < wanted) low = trial.stretch;
    else high = trial.stretch;
  }
  return { ...fixed, stretch: low };
}

export function estimateOf(value: number, calibration: Calibration, scale: Scale) {
  const raw = clamp(value, scale.min, scale.max);
  const score = scoreFor(value, calibration, scale);
  const low = clamp(raw - calibration.reach, scale.min, score);
  const high = clamp(raw + calibration.reach, score, scale.max);
  return { raw, score, low, high } satisfies Estimate;
}
