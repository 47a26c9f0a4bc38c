import { mean, meanBy, sumBy } from 'es-toolkit';
import { memberWeight } from '../../math/set-kernel';
import { Workspace } from '../../math/workspace';
import type { Context } from '../system';
import { calibrate, variance } from './calibration';
import { COLUMNS } from './curves';
import { solveExactly } from './exact';
import { keyOf, type Features } from './features';
import { limitsOf } from './flags';
import { BUCKETS, byChannel, type Channel } from './grams';
import { solveIteratively } from './iterative';
import { columnVariances, ridgeFor, type Problem, type Solution } from './kernels';
import { cosinesOf, designOf, type Cosines } from './matrices';
import { sumOver, type Model, type Term } from './model';
import { fitOrder } from './order';
import { Pairs, pairsCapacity } from './pairs';

/** The most essays that get a matrix of all pairs. */
export const EXACT_LIMIT = 2000;
/** How many essays of a larger corpus choose the kernels' weights. */
const TUNING_SAMPLE = 1000;
/** How many essays show what a term typically adds. It moves only the explanations' baseline. */
const TYPICAL_SAMPLE = 200;
/** A model keeps nothing that fewer essays than this have in common. */
const FEWEST_ESSAYS = 3;
/** From the least to the most orderly essay, in standard deviations of the scores. */
const ORDER_WEIGHT = 0.68;

function solve(problem: Problem, essays: readonly Features[], context: Context, known?: Cosines) {
  if (known) return solveExactly(problem, known);
  // The essays are in the order of their hashes, so the first of them are a random sample.
  const size = essays.length > EXACT_LIMIT ? TUNING_SAMPLE : essays.length;
  const sample = essays.slice(0, size);
  const exact = solveExactly(
    {
      columns: problem.columns.slice(0, size),
      scores: problem.scores.slice(0, size),
      targets: problem.targets.slice(0, size),
    },
    { tables: cosinesOf(sample, context), places: [...sample.keys()] },
  );
  if (size === essays.length) return exact;
  const noise = Math.max(exact.weights.noise, ridgeFor(exact.heldOutErrors, essays.length));
  return solveIteratively(problem, { ...exact.weights, noise }, context.progress);
}

function addToSet(table: Float32Array, counts: Uint8Array, set: Uint32Array, weight: number): void {
  for (let at = 0; at < set.length; at++) {
    const bucket = set[at];
    table[bucket] += weight;
    // Stops at 128, so that it cannot wrap round.
    counts[bucket] += 1 - (counts[bucket] >> 7);
  }
}

/** The weight of each frequent n-gram, from the essays' dual coefficients. */
function gramTerm(
  { sets }: Problem,
  { alpha, weights }: Solution,
  channel: Channel,
  spread: number,
): Term<Float32Array> {
  const table = new Float32Array(BUCKETS[channel]);
  const essaysWith = new Uint8Array(BUCKETS[channel]);
  sets[channel].forEach((set, essay) => {
    const weight = spread * weights[channel] * alpha[essay] * memberWeight(set);
    addToSet(table, essaysWith, set, weight);
  });
  for (let at = 0; at < table.length; at++) table[at] *= +(essaysWith[at] >= FEWEST_ESSAYS);
  return {
    table,
    typical: meanBy(sets[channel].slice(0, TYPICAL_SAMPLE), (set) => sumOver(table, set)),
  };
}

function orderTerm(essays: readonly Features[], spread: number, { cache }: Context) {
  const { weights, heldOut } = cache.remember(
    keyOf('order', essays),
    () =>
      fitOrder(
        essays.map(({ order }) => order),
        FEWEST_ESSAYS,
      ),
    (fit) => fit.weights.byteLength,
  );
  const term = { table: weights, typical: mean(heldOut), weight: ORDER_WEIGHT * spread };
  return { term, effects: heldOut.map((value) => term.weight * (value - term.typical)) };
}

export interface Fit {
  model: Model;
  /** What the model makes of each training essay when it has not seen its score. */
  heldOut: number[];
}

/** `essays` are in the order of their hashes. `cosines` saves making them again for each fold. */
export function fitModel(
  essays: readonly Features[],
  scores: readonly number[],
  context: Context,
  cosines?: Cosines,
): Fit {
  const [centre, spread] = [mean(scores), Math.sqrt(variance(scores))];
  const order = context.aboutOrder ? orderTerm(essays, spread, context) : undefined;
  const { standard, columnMeans, ...design } = designOf(essays);
  const { columns } = design;

  // The kernels learn what the order term leaves.
  const problem: Problem = {
    sets: byChannel((channel) => essays.map(({ grams }) => grams[channel])),
    ...design,
    targets: scores.map(
      (score, at) => (score - centre - (order?.effects[at] ?? 0)) / (spread || 1),
    ),
  };
  const solution = solve(problem, essays, context, cosines);

  const sums = new Float64Array(COLUMNS);
  columns.forEach((row, essay) => {
    for (let at = 0; at < COLUMNS; at++) sums[at] += solution.alpha[essay] * row[at];
  });
  const columnWeights = Float32Array.from(
    columnVariances(solution.weights),
    (share, at) => spread * share * sums[at],
  );
  const pairs = new Pairs(new Workspace(pairsCapacity(essays.length)), design.scores);
  pairs.weigh(solution.alpha, spread * solution.weights.pairs);
  const grams = byChannel((channel) => gramTerm(problem, solution, channel, spread));
  const intercept = columnWeights.reduce(
    (rest, weight, at) => rest - weight * columnMeans[at],
    centre + spread * solution.alpha.reduce((a, b) => a + b),
  );
  const heldOut = scores.map((score, at) => score - spread * solution.heldOutErrors[at]);
  const model: Model = {
    baseline: intercept + sumBy(Object.values(grams), ({ typical }) => typical),
    grams,
    standard,
    columnWeights,
    pairWeights: pairs.weights.values.slice(),
    order: order?.term,
    kernelWeights: solution.weights,
    calibration: calibrate(heldOut, scores, context.scale),
    limits: limitsOf(essays, standard, FEWEST_ESSAYS),
  };
  return { model, heldOut };
}
