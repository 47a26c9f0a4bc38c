import { clamp, mean, meanBy, sumBy } from 'es-toolkit';
import { memberWeight, occurrences } from '../../math/setKernel';
import { variance } from '../../math/spread';
import { Workspace } from '../../math/workspace';
import type { Context } from '../system';
import { calibrate } from './calibration';
import { COLUMNS } from './curves';
import { solveExactly } from './exact';
import { keyOf, rememberFor, type Features } from './features';
import { limitsOf } from './flags';
import { BUCKETS, byChannel, type Channel } from './grams';
import { solveIteratively } from './iterative';
import { columnVariances, type Problem } from './kernels';
import { cosinesOf, designOf, type Cosines } from './matrices';
import { sumOver, type Model, type Term } from './model';
import { fitOrder } from './order';
import { Pairs, pairsCapacity } from './pairs';
import { tunedWeights } from './tuning';

/** The most essays that get a matrix of all pairs. */
export const EXACT_LIMIT = 2000;
/** Half the essays choose the kernels' weights, but no fewer and no more than these. */
const TUNING_SAMPLE = [560, 1000] as const;
/** How many essays show what a term typically adds. It moves only the explanations' baseline. */
const TYPICAL_SAMPLE = 100;
/** A model keeps nothing that fewer essays than this have in common. */
const FEWEST_ESSAYS = 3;
/** From the least to the most orderly essay, in standard deviations of the scores. */
const ORDER_WEIGHT = 0.68;

function solve(problem: Problem, essays: readonly Features[], context: Context, known?: Cosines) {
  const isExact = essays.length <= EXACT_LIMIT;
  // The essays are in the order of their hashes, so the first of them are a random sample.
  const sample = <T>(items: readonly T[]) =>
    items.slice(0, clamp(essays.length >> 1, ...TUNING_SAMPLE));
  const paired = isExact ? essays : sample(essays);
  const cosines = known ?? { tables: cosinesOf(paired, context), places: [...paired.keys()] };
  const weights = tunedWeights(
    {
      columns: sample(problem.columns),
      scores: sample(problem.scores),
      targets: sample(problem.targets),
    },
    { ...cosines, places: sample(cosines.places) },
    essays.length,
  );
  return isExact
    ? solveExactly(problem, weights, cosines)
    : solveIteratively(problem, weights, context.progress);
}

function addToSet(table: Float32Array, set: Uint32Array, weight: number): void {
  for (let at = 0; at < set.length; at++) table[set[at]] += weight;
}

function dropRare(table: Float32Array, essaysWith: Int32Array): void {
  for (let at = 0; at < table.length; at++) table[at] *= +(essaysWith[at] >= FEWEST_ESSAYS);
}

/** The weight of each frequent n-gram, from what each essay adds to its own. */
function gramTerm(
  essays: readonly Features[],
  channel: Channel,
  added: Float32Array,
  context: Context,
): Term<Float32Array> {
  const sets = essays.map(({ grams }) => grams[channel]);
  const table = new Float32Array(BUCKETS[channel]);
  sets.forEach((set, essay) => addToSet(table, set, added[essay] * memberWeight(set)));
  dropRare(
    table,
    rememberFor(essays, channel, 'counts', context, () => occurrences(sets, table.length)),
  );
  return { table, typical: meanBy(sets.slice(0, TYPICAL_SAMPLE), (set) => sumOver(table, set)) };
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

interface Fit {
  model: Model;
  /** What the model makes of each training essay when it has not seen its score. */
  heldOut: number[];
}

/**
 * `essays` are distinct and in the order of their hashes, each with the scores of all its copies.
 * `cosines` saves making them again for each fold.
 */
export function fitModel(
  essays: readonly Features[],
  given: readonly number[][],
  context: Context,
  cosines?: Cosines,
): Fit {
  const scores = given.map(mean);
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
  const grams = byChannel((channel) => {
    const added = solution.alpha.map((alpha) => spread * solution.weights[channel] * alpha);
    return gramTerm(essays, channel, added, context);
  });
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
    calibration: calibrate(
      given.flatMap((own, at) => own.map(() => heldOut[at])),
      given.flat(),
      context.scale,
    ),
    limits: limitsOf(essays, standard, FEWEST_ESSAYS),
  };
  return { model, heldOut };
}
