/** A linear-chain conditional random field that learns from partly labelled sequences. */
import { seededRandom, shuffled } from '../../math/random';
import { EmissionTable, tableOf, type Features } from './emissionTable';

export interface Sequence extends Features {
  /** Two tables of transitions for each unit, which both score the step into it. */
  steps: Int32Array;
  /** The label that each unit has a head start for, or -1. */
  favoured: Int32Array;
}

export interface Lesson extends Sequence {
  /** -1 where nobody has said. */
  gold: Int32Array;
}

export interface Weights {
  size: number;
  /** `size` numbers for each feature. */
  emissions: Float32Array;
  /** `size` × `size` numbers for each table, from the row's label to the column's. */
  transitions: Float32Array;
}

/** Before anything is learned, this makes the rules' label the likeliest. */
export const HEAD_START = 1;
const EPOCHS = 7;
const RATE = 0.08;
/** Transitions take part in every unit, so they learn more slowly. */
const STEP_SHARE = 0.5;
const DROPOUT = 0.25;
/** Which features to drop is drawn this many times, a power of two, and read round from any start. */
const DRAWS = 4096;

interface Lattice {
  units: number;
  size: number;
  nodes: Float64Array;
  edges: Float64Array[];
}

function latticeOf(
  emissions: EmissionTable,
  transitions: Float32Array,
  sequence: Sequence,
): Lattice {
  const { size } = emissions;
  const { steps, favoured } = sequence;
  const units = favoured.length;
  const area = size * size;
  const nodes = new Float64Array(units * size);
  const tables = new Map<number, Float64Array>();
  const edges: Float64Array[] = [];
  for (let unit = 0, at = 0; unit < units; unit++, at += size) {
    nodes.set(emissions.scoresOf(sequence, unit), at);
    if (favoured[unit] >= 0) nodes[at + favoured[unit]] += HEAD_START;
    let top = -Infinity;
    for (let k = 0; k < size; k++) top = Math.max(top, nodes[at + k]);
    // The floor keeps every label possible, so that no gold label has a probability of zero.
    for (let k = 0; k < size; k++) nodes[at + k] = Math.exp(nodes[at + k] - top) + 1e-12;

    const first = steps[2 * unit] * area;
    const second = steps[2 * unit + 1] * area;
    const pair = first * transitions.length + second;
    let table = tables.get(pair);
    if (!table) {
      tables.set(pair, (table = new Float64Array(area)));
      for (let k = 0; k < area; k++)
        table[k] = Math.exp(transitions[first + k] + transitions[second + k]);
    }
    edges.push(table);
  }
  return { units, size, nodes, edges };
}

function normalise(numbers: Float64Array, at: number, size: number): number {
  let sum = 0;
  for (let k = 0; k < size; k++) sum += numbers[at + k];
  for (let k = 0; k < size; k++) numbers[at + k] /= sum;
  return sum;
}

/**
 * Each unit's probabilities by the forward-backward algorithm. `tally` gets `sign` times the
 * expected count of each transition.
 */
function marginals(
  { units, size, nodes, edges }: Lattice,
  tally?: { counts: Float64Array; steps: Int32Array; sign: number },
): Float64Array {
  const forward = new Float64Array(units * size);
  const sums = new Float64Array(units);
  for (let unit = 0, at = 0; unit < units; unit++, at += size) {
    const edge = edges[unit];
    for (let to = 0; to < size; to++) {
      if (!nodes[at + to]) continue;
      let sum = unit ? 0 : 1;
      if (unit)
        for (let from = 0; from < size; from++)
          sum += forward[at - size + from] * edge[from * size + to];
      forward[at + to] = sum * nodes[at + to];
    }
    sums[unit] = normalise(forward, at, size);
  }
  const backward = new Float64Array(units * size).fill(1, (units - 1) * size);
  for (let unit = units - 1, at = unit * size; unit > 0; unit--, at -= size) {
    const edge = edges[unit];
    const first = tally ? tally.steps[2 * unit] * size * size : 0;
    const second = tally ? tally.steps[2 * unit + 1] * size * size : 0;
    for (let to = 0; to < size; to++) {
      const ahead = (nodes[at + to] * backward[at + to]) / sums[unit];
      if (!ahead) continue;
      for (let from = 0, cell = to; from < size; from++, cell += size) {
        const path = edge[cell] * ahead;
        backward[at - size + from] += path;
        if (!tally) continue;
        const expected = tally.sign * forward[at - size + from] * path;
        tally.counts[first + cell] += expected;
        tally.counts[second + cell] += expected;
      }
    }
  }
  for (let at = 0; at < forward.length; at++) forward[at] *= backward[at];
  return forward;
}

const latticeBy = ({ size, emissions, transitions }: Weights, sequence: Sequence) =>
  latticeOf(tableOf(emissions, size), transitions, sequence);

/** `size` probabilities for each unit. */
export const probabilitiesOf = (weights: Weights, sequence: Sequence): Float64Array =>
  marginals(latticeBy(weights, sequence));

/** How likely a person is to give one particular wrong label, against the right one. */
const SLIP = 0.02;

/** The same, given what people said of all the other units. A unit's own label is left out. */
export function probabilitiesAmong(weights: Weights, { gold, ...sequence }: Lesson): Float64Array {
  const { size } = weights;
  const scaleGold = (numbers: Float64Array, by: number) =>
    gold.forEach((label, unit) => label >= 0 && (numbers[unit * size + label] *= by));
  const lattice = latticeBy(weights, sequence);
  scaleGold(lattice.nodes, 1 / SLIP);
  const all = marginals(lattice);
  scaleGold(all, SLIP);
  for (let at = 0; at < all.length; at += size) normalise(all, at, size);
  return all;
}

function squareOf(slopes: Float64Array, at: number, size: number): number {
  let square = 0;
  for (let k = 0; k < size; k++) square += slopes[at + k] * slopes[at + k];
  return square;
}

/** Slopes whose squares add up to less are not worth a step. */
const FLAT = 1e-6;

/**
 * Raises the probability of all the paths that fit the known labels, so an unlabelled unit is
 * evidence for nothing. Leaving out features at random keeps any one from being relied on.
 */
export function fitWeights(
  lessons: readonly Lesson[],
  shape: { size: number; features: number; tables: number },
): Weights {
  const { size, features: rows, tables } = shape;
  const emissions = new EmissionTable(rows, size);
  const transitions = new Float32Array(tables * size * size);
  const stepSquares = new Float32Array(tables * size);
  const counts = new Float64Array(transitions.length);
  const random = seededRandom(1);
  const kept = Float32Array.from({ length: DRAWS }, () =>
    random() < DROPOUT ? 0 : 1 / (1 - DROPOUT),
  );
  const values = new Float32Array(Math.max(...lessons.map((lesson) => lesson.values.length)));

  for (let epoch = 0; epoch < EPOCHS; epoch++)
    for (const lesson of shuffled(lessons, random)) {
      const { features, steps, gold } = lesson;
      const rate = RATE * (1 - epoch / EPOCHS);
      const shift = Math.floor(random() * DRAWS);
      for (let i = 0; i < features.length; i++)
        values[i] = lesson.values[i] * kept[(i + shift) & (DRAWS - 1)];
      const thinned = { ...lesson, values };
      const lattice = latticeOf(emissions, transitions, thinned);
      counts.fill(0);
      const free = marginals(lattice, { counts, steps, sign: -1 });
      gold.forEach((label, unit) => {
        if (label >= 0)
          lattice.nodes.fill(0, unit * size, (unit + 1) * size)[unit * size + label] = 1;
      });
      const slopes = marginals(lattice, { counts, steps, sign: 1 });
      for (let at = 0; at < slopes.length; at++) slopes[at] -= free[at];
      for (let unit = 0, at = 0; unit < gold.length; unit++, at += size)
        if (squareOf(slopes, at, size) >= FLAT)
          emissions.learn(thinned, unit, slopes.subarray(at, at + size), rate);
      for (let row = 0, at = 0; row < stepSquares.length; row++, at += size) {
        const square = squareOf(counts, at, size);
        if (square < FLAT) continue;
        stepSquares[row] += square;
        const step = (STEP_SHARE * rate) / Math.sqrt(1 + stepSquares[row]);
        for (let k = 0; k < size; k++) transitions[at + k] += step * counts[at + k];
      }
    }
  // From a few essays, it stays nearer to the rules.
  const trust = lessons.length / (lessons.length + 1);
  const trusted = (numbers: Float32Array) => numbers.map((x) => x * trust);
  return { size, emissions: trusted(emissions.toStore()), transitions: trusted(transitions) };
}
