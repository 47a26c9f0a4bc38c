/**
 * Learns from the training essays' own order, without any score, which paragraph opens and which
 * closes an essay, which sentence does, and which opens and closes a paragraph. Each of these
 * questions is a softmax regression over the units, and four of them share a pass over the cues.
 */
import { CUE_BITS, type OrderCues, type Units } from './orderCues';

/** A cue's weights: for being first and last in the essay, and first and last in a paragraph. */
const LANES = 4;
const CUES = 1 << CUE_BITS;
/** The sentences' cues, then the paragraphs'. */
const ORDER_WEIGHTS = 2 * CUES * LANES;

const RATE = 0.12;
/** Few essays are gone through several times, and many only once. */
const [STEPS, MAX_EPOCHS] = [380, 4];
/** How often writers are taken to ignore all cues, so that no one surprise decides. */
const WHIM = 0.05;
/** Smaller weights are most of the table and hardly any of its effect. */
const SMALLEST_WEIGHT = 0.01;

function scoresOf(weights: Float32Array, offset: number, { cues, ends }: Units): Float64Array {
  const scores = new Float64Array(ends.length * LANES);
  for (let unit = 0, at = 0; unit < ends.length; unit++) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (const end = ends[unit]; at < end; at++) {
      const place = (offset + cues[at]) * LANES;
      a += weights[place];
      b += weights[place + 1];
      c += weights[place + 2];
      d += weights[place + 3];
    }
    scores[unit * LANES] = a;
    scores[unit * LANES + 1] = b;
    scores[unit * LANES + 2] = c;
    scores[unit * LANES + 3] = d;
  }
  return scores;
}

/**
 * Asks which of the units `from` to `to` is first (in an even lane) or last. Replaces their scores
 * by their errors, and returns the log of how much better than chance the true answer did.
 */
function ask(scores: Float64Array, lane: number, from: number, to: number): number {
  const [start, end] = [from * LANES + lane, to * LANES];
  let highest = -Infinity;
  for (let at = start; at < end; at += LANES) highest = Math.max(highest, scores[at]);
  let total = 0;
  for (let at = start; at < end; at += LANES) total += scores[at] = Math.exp(scores[at] - highest);
  for (let at = start; at < end; at += LANES) scores[at] /= -total;
  const answer = lane % 2 ? end - LANES + lane : start;
  const chance = -scores[answer];
  scores[answer] += 1;
  return Math.log(WHIM + (1 - WHIM) * (to - from) * chance);
}

/** `groups` are the sizes of the paragraphs that the units fall into, if there are several. */
function judge(weights: Float32Array, offset: number, units: Units, groups: readonly number[]) {
  const errors = scoresOf(weights, offset, units);
  const size = units.ends.length;
  let evidence = size && ask(errors, 0, 0, size) + ask(errors, 1, 0, size);
  let from = 0;
  for (const length of groups)
    evidence += ask(errors, 2, from, from + length) + ask(errors, 3, from, (from += length));
  if (!groups.length)
    for (let at = 0; at < errors.length; at += LANES) errors.fill(0, at + 2, at + 4);
  return { errors, evidence };
}

const groupsOf = ({ sizes }: OrderCues) => (sizes.length > 1 ? sizes : []);

/** One step of AdaGrad, whose lanes share a rate. */
function correct(
  weights: Float32Array,
  squares: Float32Array,
  offset: number,
  { cues, ends }: Units,
  errors: Float64Array,
): void {
  for (let unit = 0, at = 0; unit < ends.length; unit++) {
    const a = errors[unit * LANES];
    const b = errors[unit * LANES + 1];
    const c = errors[unit * LANES + 2];
    const d = errors[unit * LANES + 3];
    const square = a * a + b * b + c * c + d * d;
    for (const end = ends[unit]; at < end; at++) {
      const cue = offset + cues[at];
      const rate = RATE / Math.sqrt((squares[cue] += square));
      weights[cue * LANES] += rate * a;
      weights[cue * LANES + 1] += rate * b;
      weights[cue * LANES + 2] += rate * c;
      weights[cue * LANES + 3] += rate * d;
    }
  }
}

function learn(essays: readonly OrderCues[]): Float32Array {
  const weights = new Float32Array(ORDER_WEIGHTS);
  const squares = new Float32Array(2 * CUES).fill(2);
  const study = (offset: number, units: Units, groups: readonly number[]) =>
    correct(weights, squares, offset, units, judge(weights, offset, units, groups).errors);
  const epochs = Math.min(Math.ceil(STEPS / essays.length), MAX_EPOCHS);
  for (let epoch = 0; epoch < epochs; epoch++)
    for (const essay of essays) {
      study(0, essay.sentences, groupsOf(essay));
      study(CUES, essay.paragraphs, []);
    }
  return weights;
}

/** From 0, for an essay whose parts seem to lie in any order, to 1. */
export function orderliness(weights: Float32Array, essay: OrderCues): number {
  const groups = groupsOf(essay);
  const ofSentences = judge(weights, 0, essay.sentences, groups).evidence + essay.flow;
  // Without paragraphs, the sentences must speak for them.
  const evidence = groups.length
    ? judge(weights, CUES, essay.paragraphs, []).evidence + 0.6 * ofSentences
    : ofSentences;
  return 1 / (1 + Math.exp(-(evidence - 0.5) / 2));
}

export interface OrderFit {
  weights: Float32Array;
  /** Each training essay's orderliness, by a model that has not seen it. */
  heldOut: number[];
}

/** How many of the essays have each cue. */
function essaysWithCue(essays: readonly OrderCues[]): Int32Array {
  const counts = new Int32Array(2 * CUES);
  const lastEssay = new Int32Array(2 * CUES).fill(-1);
  function count(offset: number, { cues }: Units, essay: number): void {
    for (let at = 0; at < cues.length; at++) {
      const cue = offset + cues[at];
      counts[cue] += +(lastEssay[cue] !== essay);
      lastEssay[cue] = essay;
    }
  }
  essays.forEach(({ sentences, paragraphs }, essay) => {
    count(0, sentences, essay);
    count(CUES, paragraphs, essay);
  });
  return counts;
}

/** Half the essays judge the other half, and the two models are then averaged. */
export function fitOrder(essays: readonly OrderCues[], fewestEssays: number): OrderFit {
  const halves = [0, 1].map((half) => learn(essays.filter((_, at) => at % 2 === half)));
  const heldOut = essays.map((essay, at) => orderliness(halves[1 - (at % 2)], essay));
  const counts = essaysWithCue(essays);
  const [weights, other] = halves;
  for (let at = 0; at < weights.length; at++) {
    const weight = (weights[at] + other[at]) / 2;
    weights[at] =
      counts[at >> 2] >= fewestEssays && Math.abs(weight) >= SMALLEST_WEIGHT ? weight : 0;
  }
  return { weights, heldOut };
}
