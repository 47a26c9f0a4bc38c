import type { Sequences } from './sequences';

export interface OutlineKernels {
  string: boolean;
  /** Added to alignment scores: the longest training outline's length. Absent if not in use. */
  shift?: number;
}

/**
 * The sum of the string and the alignment kernel, whichever are in use, between one outline and
 * each of `others`. Both lie in [0, 1]. Outlines are places in `outlines.distinct`.
 */
export function outlineKernel(
  outlines: Sequences,
  { string, shift }: OutlineKernels,
  others: readonly number[],
): (outline: number) => Float64Array {
  const scaling = (place: number) => 1 / Math.sqrt(outlines.distinct[place].length + shift! || 1);
  const scalings = shift === undefined ? [] : others.map(scaling);
  const values = new Float64Array(others.length);
  return (outline) => {
    values.fill(0);
    if (string) {
      const row = outlines.strings(outline);
      for (let at = 0; at < others.length; at++) values[at] = row[others[at]];
    }
    if (shift !== undefined) {
      const row = outlines.alignments(outline);
      const own = scaling(outline);
      // An outline longer than any in training can fall below the training minimum.
      for (let at = 0; at < others.length; at++)
        values[at] += Math.max(row[others[at]] + shift, 0) * own * scalings[at];
    }
    return values;
  };
}
