import { mean } from 'es-toolkit';
import { memberWeight, setCosines } from '../../math/set-kernel';
import type { Context } from '../system';
import { calibrate, variance } from './calibration';
import { COLUMNS, columnsOf, standardOf } from './curves';
import { solveExactly, type Cosines } from './exact';
import { keyOf, type Features } from './features';
import { limitsOf } from './flags';
import { BUCKETS, byChannel, type Channel } from './grams';
import { solveIteratively } from './iterative';
import { columnVariances, type Problem, type Solution } from './kernels';
import type { Model, Term } from './model';
import { fitOrder } from './order';

/** The most essays that get a matrix of all pairs. */
export const EXACT_LIMIT = 2000;
/** How many essays of a larger corpus choose the kernels' weights. */
const TUNING_SAMPLE = 1000;
/** A model keeps nothing that fewer essays than this have in common. */
const FEWEST_ESSAYS = 3;
/** From the least to the most orderly essay, in standard deviations of the scores. */
const ORDER_WEIGHT = 0.75;

export function cosinesOf(essays: readonly Features[], { cache }: Context): Cosines['tables'] {
  return byChannel((channel) => {
    const make = () =>
      setCosines(
        essays.map(({ grams }) => grams[channel]),
        BUCKETS,
      );
    // Labels change while the text stays, and their kernel is quick to make.
    if (channel === 'labels') return make();
    return cache.remember(keyOf(channel, essays), make, (table) => table.byteLength);
  });
}

function solve(problem: Problem, essays: readonly Features[], context: Context, known?: Cosines) {
  if (known) return solveExactly(problem, known);
  // The essays are in the order of their hashes, so the first of them are a random sample.
  const size = essays.length > EXACT_LIMIT ? TUNING_SAMPLE : essays.length;
  const sample = essays.slice(0, size);
  const exact = solveExactly(
    { columns: problem.columns.slice(0, size), targets: problem.targets.slice(0, size) },
    { tables: cosinesOf(sample, context), places: [...sample.keys()] },
  );
  if (size === essays.length) return exact;
  return solveIteratively(problem, exact.weights, context.progress);
}

/** The weight of each frequent n-gram, from the essays' dual coefficients. */
function gramTerm(
  { sets }: Problem,
  { alpha, weights }: Solution,
  channel: Channel,
  spread: number,
): Term<Float32Array> {
  const table = new Float32Array(BUCKETS);
  const presence = new Float32Array(BUCKETS);
  const essaysWith = new Int32Array(BUCKETS);
  sets[channel].forEach((set, essay) => {
    const share = memberWeight(set);
    const weight = spread * weights[channel] * alpha[essay] * share;
    for (let at = 0; at < set.length; at++) {
      const bucket = set[at];
      table[bucket] += weight;
      presence[bucket] += share;
      essaysWith[bucket]++;
    }
  });
  let total = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    if (essaysWith[bucket] < FEWEST_ESSAYS) table[bucket] = 0;
    total += table[bucket] * presence[bucket];
  }
  return { table, typical: total / alpha.length };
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
  const standard = standardOf(essays.map(({ measures }) => measures));
  const columns = essays.map(({ measures }) => columnsOf(standard, measures));
  const columnMeans = new Float64Array(COLUMNS);
  for (const row of columns)
    for (let at = 0; at < COLUMNS; at++) columnMeans[at] += row[at] / columns.length;
  for (const row of columns) for (let at = 0; at < COLUMNS; at++) row[at] -= columnMeans[at];

  // The kernels learn what the order term leaves.
  const problem: Problem = {
    sets: byChannel((channel) => essays.map(({ grams }) => grams[channel])),
    columns,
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
  const heldOut = scores.map((score, at) => score - spread * solution.heldOutErrors[at]);
  const model: Model = {
    // Every other term has a mean of zero over the training essays.
    baseline: columnWeights.reduce((rest, weight, at) => rest - weight * columnMeans[at], centre),
    grams: byChannel((channel) => gramTerm(problem, solution, channel, spread)),
    standard,
    columnWeights,
    order: order?.term,
    kernelWeights: solution.weights,
    calibration: calibrate(heldOut, scores, context.scale),
    limits: limitsOf(essays, standard, FEWEST_ESSAYS),
  };
  return { model, heldOut };
}
