import { meanBy } from 'es-toolkit';

/** The mean and the sample standard deviation, which is 0 for a single value. */
export function meanAndDeviation(values: ArrayLike<number>): { mean: number; deviation: number } {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  const mean = sum / values.length;
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] - mean) ** 2;
  return { mean, deviation: Math.sqrt(squares / Math.max(values.length - 1, 1)) };
}

/** The mean square about the mean. */
export function variance(values: readonly number[]): number {
  const centre = meanBy(values, (value) => value);
  return meanBy(values, (value) => (value - centre) ** 2);
}
