export const AVERAGES = ['mean', 'median', 'mode'] as const;

const SLACK = 1e-9;

/**
 * The mean, median and mode of ascending, distinct values with weights. Where the median or the
 * mode is tied it is the middle of the tied values, so that no tie favours high or low scores.
 */
export function weightedAverages(values: ArrayLike<number>, weights: ArrayLike<number>): number[] {
  let total = 0;
  let sum = 0;
  let heaviest = 0;
  for (let at = 0; at < values.length; at++) {
    total += weights[at];
    sum += weights[at] * values[at];
    heaviest = Math.max(heaviest, weights[at]);
  }
  let [below, lower, upper, modeSum, modes] = [0, 0, 0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    if (weights[at] === 0) continue;
    if (below < total / 2 - SLACK) lower = values[at];
    if (below < total / 2 + SLACK) upper = values[at];
    below += weights[at];
    if (weights[at] < heaviest - SLACK) continue;
    modeSum += values[at];
    modes++;
  }
  return [sum / total, (lower + upper) / 2, modeSum / modes];
}

export function averages(all: readonly number[]): number[] {
  const values: number[] = [];
  const weights: number[] = [];
  for (const value of Float64Array.from(all).sort()) {
    if (value - values[values.length - 1] < SLACK) weights[weights.length - 1]++;
    else weights[values.push(value) - 1] = 1;
  }
  return weightedAverages(values, weights);
}
