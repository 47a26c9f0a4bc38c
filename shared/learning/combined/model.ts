import type { Scale } from '../../domain/scale';
import { memberWeight } from '../../math/setKernel';
import type { Estimate } from '../system';
import { estimateOf, type Calibration } from './calibration';
import { COLUMNS_PER_MEASURE, columnsOf, standardised, type Standard } from './curves';
import type { Features } from './features';
import { flagger, type Limits } from './flags';
import { CHANNELS, type Channel } from './grams';
import type { KernelWeights } from './kernels';
import { orderliness } from './order';
import { pairEffects } from './pairs';

/** One part of the sum that makes a raw score. `typical` is its mean over training essays. */
export interface Term<Table> {
  table: Table;
  typical: number;
}

/** The fitted function in its primal form: numbers only, and none that belongs to one essay. */
export interface Model<Table = Float32Array> {
  /** The raw score of an essay that is typical in every respect. */
  baseline: number;
  grams: Record<Channel, Term<Table>>;
  standard: Standard;
  columnWeights: Float32Array;
  pairWeights: Float32Array;
  /** Absent for a trait that is not about order. */
  order?: Term<Table> & { weight: number };
  kernelWeights: KernelWeights;
  calibration: Calibration;
  limits: Limits;
}

export function sumOver(table: Float32Array, set: Uint32Array): number {
  let total = 0;
  for (let at = 0; at < set.length; at++) total += table[set[at]];
  return total * memberWeight(set);
}

/** How far each part moves an essay from the baseline, in score points. */
export function effectsOf(model: Model, essay: Features) {
  const { grams, order, standard, columnWeights, pairWeights } = model;
  const scores = standardised(standard, essay.measures);
  const measures = pairEffects(pairWeights, scores);
  columnsOf(scores).forEach((value, at) => {
    measures[Math.floor(at / COLUMNS_PER_MEASURE)] += value * columnWeights[at];
  });
  return {
    channels: CHANNELS.map(
      (name) => sumOver(grams[name].table, essay.grams[name]) - grams[name].typical,
    ),
    measures,
    order: order ? order.weight * (orderliness(order.table, essay.order) - order.typical) : 0,
  };
}

function valueOf(model: Model, essay: Features): number {
  const { channels, measures, order } = effectsOf(model, essay);
  return [...channels, ...measures].reduce((a, b) => a + b, model.baseline + order);
}

/** A held-out value can stand in for the model's own. */
export function estimator(model: Model, scale: Scale) {
  const flagsOf = flagger(model.limits, model.standard);
  return (essay: Features, value = valueOf(model, essay)): Required<Estimate> => {
    const flags = flagsOf(essay);
    const { min, max } = scale;
    if (flags.includes('empty')) return { raw: min, score: min, low: min, high: max, flags };
    const estimate = { ...estimateOf(value, model.calibration, scale), flags };
    // Errors on English essays say nothing of these.
    return flags.includes('notEnglish') ? { ...estimate, low: min, high: max } : estimate;
  };
}
