/**
 * Learns from the training essays' own order, without any score, which paragraph opens and which
 * closes an essay, which sentence does, and which opens and closes a paragraph.
 */
import { CUE_BITS, type OrderCues, type Units } from './order-cues';

/** One question, such as “which of these paragraphs comes last?”, about the units `from` to `to`. */
type Ask = (question: number, units: Units, from: number, to: number, answer: number) => void;

/** Each is followed by the same question about the last unit. */
const [FIRST_PARAGRAPH, FIRST_SENTENCE, FIRST_IN_PARAGRAPH] = [0, 2, 4];
const QUESTIONS = 6;
export const ORDER_WEIGHTS = QUESTIONS << CUE_BITS;

const RATE = 0.09;
/** Few essays are gone through several times, and many only once. */
const [STEPS, MAX_EPOCHS] = [380, 4];
/** How often writers are taken to ignore all cues, so that no one surprise decides. */
const WHIM = 0.05;

function askAll({ sentences, paragraphs, sizes }: OrderCues, ask: Ask): void {
  function askEnds(question: number, units: Units, from: number, to: number): void {
    if (to - from < 2) return;
    ask(question, units, from, to, from);
    ask(question + 1, units, from, to, to - 1);
  }
  askEnds(FIRST_PARAGRAPH, paragraphs, 0, sizes.length);
  askEnds(FIRST_SENTENCE, sentences, 0, sentences.ends.length);
  let from = 0;
  if (sizes.length > 1)
    for (const size of sizes) askEnds(FIRST_IN_PARAGRAPH, sentences, from, (from += size));
}

/** The chance of each unit being the answer. */
function chances(weights: Float32Array, question: number, units: Units, from: number, to: number) {
  const { cues, ends } = units;
  const offset = question << CUE_BITS;
  const result: number[] = [];
  let highest = -Infinity;
  for (let unit = from, at = from ? ends[from - 1] : 0; unit < to; unit++) {
    let score = 0;
    for (const end = ends[unit]; at < end; at++) score += weights[offset + cues[at]];
    highest = Math.max(highest, score);
    result.push(score);
  }
  let total = 0;
  for (let at = 0; at < result.length; at++) total += result[at] = Math.exp(result[at] - highest);
  for (let at = 0; at < result.length; at++) result[at] /= total;
  return result;
}

/** Softmax regression by AdaGrad. */
function learn(essays: readonly OrderCues[]): Float32Array {
  const weights = new Float32Array(ORDER_WEIGHTS);
  const squares = new Float32Array(ORDER_WEIGHTS).fill(1);
  const step: Ask = (question, units, from, to, answer) => {
    const { cues, ends } = units;
    const offset = question << CUE_BITS;
    const odds = chances(weights, question, units, from, to);
    for (let unit = from; unit < to; unit++) {
      const error = (unit === answer ? 1 : 0) - odds[unit - from];
      if (Math.abs(error) < 0.04) continue;
      for (let at = unit ? ends[unit - 1] : 0, end = ends[unit]; at < end; at++) {
        const place = offset + cues[at];
        weights[place] += (RATE * error) / Math.sqrt((squares[place] += error * error));
      }
    }
  };
  const epochs = Math.min(Math.ceil(STEPS / essays.length), MAX_EPOCHS);
  for (let epoch = 0; epoch < epochs; epoch++) for (const essay of essays) askAll(essay, step);
  return weights;
}

/** From 0, for an essay whose parts seem to lie in any order, to 1. */
export function orderliness(weights: Float32Array, essay: OrderCues): number {
  // Without paragraphs, the first and last sentences must speak for them.
  const sentenceShare = essay.sizes.length > 1 ? 0.5 : 1;
  let evidence = sentenceShare * essay.flow;
  askAll(essay, (question, units, from, to, answer) => {
    const overChance = (to - from) * chances(weights, question, units, from, to)[answer - from];
    const share = question < FIRST_SENTENCE ? 1 : sentenceShare;
    evidence += share * Math.log(WHIM + (1 - WHIM) * overChance);
  });
  return 1 / (1 + Math.exp(-(evidence - 0.5) / 2));
}

export interface OrderFit {
  weights: Float32Array;
  /** Each training essay's orderliness, by a model that has not seen it. */
  heldOut: number[];
}

/** Half the essays judge the other half, and the two models are then averaged. */
export function fitOrder(essays: readonly OrderCues[], fewestEssays: number): OrderFit {
  const halves = [0, 1].map((half) => learn(essays.filter((_, at) => at % 2 === half)));
  const heldOut = essays.map((essay, at) => orderliness(halves[1 - (at % 2)], essay));

  const essaysWith = new Int32Array(1 << CUE_BITS);
  const lastEssay = new Int32Array(1 << CUE_BITS).fill(-1);
  essays.forEach(({ sentences, paragraphs }, essay) => {
    for (const { cues } of [sentences, paragraphs])
      for (let at = 0; at < cues.length; at++) {
        if (lastEssay[cues[at]] !== essay) essaysWith[cues[at]]++;
        lastEssay[cues[at]] = essay;
      }
  });
  const [weights, other] = halves;
  for (let at = 0; at < weights.length; at++) {
    const isFrequent = essaysWith[at & ((1 << CUE_BITS) - 1)] >= fewestEssays;
    weights[at] = isFrequent ? (weights[at] + other[at]) / 2 : 0;
  }
  return { weights, heldOut };
}
