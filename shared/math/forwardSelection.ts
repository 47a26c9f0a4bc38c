import { fitStandardiser, type Rows } from './standardise';
import { dot } from './vectors';

/** A column with less than this share of its variance left is a mix of the chosen ones. */
const COLLINEAR = 1e-8;
const LEAST_ITEMS_PER_FEATURE = 4;

/**
 * Adds one feature at a time: the one that most lowers the leave-one-out error of least squares,
 * until none does. Returns their places in the order of choice, without any last ones whose gain
 * luck would explain.
 *
 * The candidates are kept orthogonal to the chosen features. Trying one is then a single pass: an
 * item's leave-one-out error is its residual ÷ (1 − its leverage), and both just gain a term.
 */
export function selectForward(rows: Rows, targets: readonly number[]): number[] {
  const size = rows.length;
  const { means, factors } = fitStandardiser(rows);
  const columns = means.map((mean, j) => {
    const column = new Float64Array(size);
    for (let i = 0; i < size; i++) column[i] = (rows[i][j] - mean) * factors[j];
    return column;
  });
  const level = targets.reduce((a, b) => a + b) / size;
  const residuals = Float64Array.from(targets, (target) => target - level);
  const slack = new Float64Array(size).fill(1 - 1 / size);

  function errorWith(column: Float64Array): number {
    const squares = dot(column, column);
    if (squares < COLLINEAR * size) return Infinity;
    const slope = dot(column, residuals) / squares;
    let error = 0;
    for (let i = 0; i < size; i++) {
      const left = slack[i] - (column[i] * column[i]) / squares;
      // One item alone would set this feature's weight.
      if (left < COLLINEAR) return Infinity;
      const miss = (residuals[i] - slope * column[i]) / left;
      error += miss * miss;
    }
    return error;
  }

  const chosen: number[] = [];
  let error = dot(residuals, residuals) / slack[0] ** 2;
  // The more candidates there are, the further the best of them lowers the error by luck alone.
  const luck = Math.log(columns.length) / size;
  const costs = [Math.log(error)];
  const negligible = error * COLLINEAR;
  while ((chosen.length + 1) * LEAST_ITEMS_PER_FEATURE <= size && error > negligible) {
    const errors = columns.map(errorWith);
    const least = Math.min(...errors);
    if (!(least < error)) break;
    error = least;
    chosen.push(errors.indexOf(least));
    costs.push(Math.log(error) + luck * chosen.length);

    const added = columns[errors.indexOf(least)].slice();
    const squares = dot(added, added);
    for (let i = 0; i < size; i++) slack[i] -= added[i] ** 2 / squares;
    for (const vector of [residuals, ...columns]) {
      const slope = dot(vector, added) / squares;
      for (let i = 0; i < size; i++) vector[i] -= slope * added[i];
    }
  }
  return chosen.slice(0, costs.indexOf(Math.min(...costs)));
}
