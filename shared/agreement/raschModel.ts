/**
 * The many-facet rating scale model, fitted by marginal likelihood.
 *
 * With scores standardised to x and an essay's quality z drawn from a standard normal, a reader
 * gives x with odds exp(x (spread z - severity) - (spread + bend) x² / 2 + appeal of x). The x²
 * term only restates Andrich's thresholds, in a form that converges in few steps and that lets a
 * long scale borrow strength across its rarely used points.
 */
import { range, sum } from 'es-toolkit';
import { minimise } from '../math/minimise';

/** Essays that the same readers gave the same scores. Both are places in their lists. */
export interface Pattern {
  readers: number[];
  scores: number[];
  essays: number;
}

export const NODES = 61;
const QUALITY = range(NODES).map((node) => 10 * (node / (NODES - 1) - 0.5));
const density = QUALITY.map((z) => Math.exp((-z * z) / 2));
export const PRIOR = Float64Array.from(density, (height) => height / sum(density));

/** Weak normal priors keep the fit finite when readers agree perfectly or give one score only. */
const PRIOR_SD = { spread: 20, bend: 20, severity: 10, appeal: 2 };
const LEAST_CHANCE = 1e-30;

export interface RaschModel {
  /** In logits for each standard deviation of the scores. */
  severities: number[];
  /** The chance of each score at each node, score by score, for a reader of this severity. */
  chances(severity: number): Float64Array;
}

function chancesOf(x: number[], parameters: Float64Array, severity: number): Float64Array {
  const [spread, bend] = parameters;
  const base = x.map((value, k) => parameters[2 + k] - ((spread + bend) * value * value) / 2);
  const chances = new Float64Array(x.length * NODES);
  for (let node = 0; node < NODES; node++) {
    const slope = spread * QUALITY[node] - severity;
    let top = -Infinity;
    for (let k = 0; k < x.length; k++) top = Math.max(top, base[k] + slope * x[k]);
    let total = 0;
    for (let k = 0; k < x.length; k++)
      total += chances[k * NODES + node] = Math.exp(base[k] + slope * x[k] - top) + LEAST_CHANCE;
    for (let k = 0; k < x.length; k++) chances[k * NODES + node] /= total;
  }
  return chances;
}

/** Writes how likely each quality is, given a pattern's scores, and returns their log-likelihood. */
export function posterior(
  { readers, scores }: Pattern,
  chances: Float64Array[],
  into: Float64Array,
): number {
  into.set(PRIOR);
  let logLikelihood = 0;
  let total = 1;
  for (let read = 0; read < readers.length; read++) {
    const table = chances[readers[read]];
    const start = scores[read] * NODES;
    const rescale = 1 / total;
    total = 0;
    for (let node = 0; node < NODES; node++) total += into[node] *= table[start + node] * rescale;
    logLikelihood += Math.log(total);
  }
  const rescale = 1 / total;
  for (let node = 0; node < NODES; node++) into[node] *= rescale;
  return logLikelihood;
}

/** `x` holds the standardised scores in use. */
export function fitRasch(patterns: Pattern[], x: number[], readerCount: number): RaschModel {
  const firstReader = 2 + x.length;
  const priorSd = [
    PRIOR_SD.spread,
    PRIOR_SD.bend,
    ...x.map(() => PRIOR_SD.appeal),
    ...range(readerCount).map(() => PRIOR_SD.severity),
  ];
  const belief = new Float64Array(NODES);
  const seen = range(readerCount).map(() => new Float64Array(x.length * NODES));

  const objective = (parameters: Float64Array, gradient: Float64Array) => {
    let loss = 0;
    parameters.forEach((value, at) => {
      gradient[at] = value / priorSd[at] ** 2;
      loss += (value * gradient[at]) / 2;
    });
    const chances = seen.map((_, at) => chancesOf(x, parameters, parameters[firstReader + at]));
    for (const counts of seen) counts.fill(0);
    for (const pattern of patterns) {
      const { readers, scores, essays } = pattern;
      loss -= essays * posterior(pattern, chances, belief);
      for (let read = 0; read < readers.length; read++) {
        const counts = seen[readers[read]];
        const start = scores[read] * NODES;
        for (let node = 0; node < NODES; node++) counts[start + node] += essays * belief[node];
      }
    }
    seen.forEach((counts, reader) => {
      for (let node = 0; node < NODES; node++) {
        let reads = 0;
        for (let k = 0; k < x.length; k++) reads += counts[k * NODES + node];
        for (let k = 0; k < x.length; k++) {
          const excess = reads * chances[reader][k * NODES + node] - counts[k * NODES + node];
          gradient[0] += excess * x[k] * (QUALITY[node] - x[k] / 2);
          gradient[1] -= (excess * x[k] * x[k]) / 2;
          gradient[2 + k] += excess;
          gradient[firstReader + reader] -= excess * x[k];
        }
      }
    });
    return loss;
  };

  // Start from the normal model with the same noise within essays.
  let [squares, freedom] = [0, 0];
  for (const { scores, essays } of patterns) {
    const mean = sum(scores.map((k) => x[k])) / scores.length;
    squares += essays * sum(scores.map((k) => (x[k] - mean) ** 2));
    freedom += essays * (scores.length - 1);
  }
  const noise = Math.min(Math.max(squares / freedom, 0.02), 0.9);
  const start = new Float64Array(priorSd.length);
  start[0] = Math.sqrt(1 - noise) / noise;
  start[1] = 1 / noise - start[0];
  const curvature = Float64Array.from(priorSd, (sd) => 1 / sd ** 2);
  for (const { readers, scores, essays } of patterns)
    readers.forEach((reader, read) => {
      curvature[0] += (essays * noise * noise) / 2;
      curvature[1] += essays * noise * noise;
      curvature[2 + scores[read]] += essays / 2;
      curvature[firstReader + reader] += (essays * noise) / 2;
    });

  const parameters = minimise(objective, start, curvature, 1e-5);
  return {
    severities: [...parameters.slice(firstReader)],
    chances: (severity) => chancesOf(x, parameters, severity),
  };
}
