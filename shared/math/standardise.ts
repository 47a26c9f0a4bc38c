/** One list of feature values for each item. */
export type Rows = readonly ArrayLike<number>[];

/** `factors` are one over the standard deviations, and zero for a feature that never varies. */
export interface Standardiser {
  means: number[];
  factors: number[];
}

/** Less spread than this share of a feature's size is rounding error. */
const NO_SPREAD = 1e-12;

export function fitStandardiser(rows: Rows): Standardiser {
  const means = new Array<number>(rows[0].length).fill(0);
  const squares = [...means];
  for (const row of rows) for (let j = 0; j < means.length; j++) means[j] += row[j];
  for (let j = 0; j < means.length; j++) means[j] /= rows.length;
  for (const row of rows)
    for (let j = 0; j < means.length; j++) squares[j] += (row[j] - means[j]) ** 2;
  const factors = squares.map((total, j) => {
    const spread = Math.sqrt(total / rows.length);
    return spread > NO_SPREAD * Math.abs(means[j]) ? 1 / spread : 0;
  });
  return { means, factors };
}

export const standardised = ({ means, factors }: Standardiser, row: ArrayLike<number>): number[] =>
  means.map((mean, j) => (row[j] - mean) * factors[j]);
