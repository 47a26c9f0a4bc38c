/** Least squares and the linear discriminant, which both solve against a covariance matrix. */
import { mean } from 'es-toolkit';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { fitStandardiser, standardised, type Rows, type Standardiser } from './standardise';
import { dot } from './vectors';

export interface Linear {
  weights: number[];
  bias: number;
}

export const applyLinear = ({ weights, bias }: Linear, row: ArrayLike<number>): number =>
  bias + dot(weights, row);

/**
 * Added to the diagonal of standardised features' covariance. It is too small to move a well-posed
 * answer, and where features are collinear or outnumber the items it picks the smallest weights.
 */
const DAMPING = 1e-9;

/** Solves `covariance × x = b` for any b. The rows are already centred. */
function covarianceSolver(rows: number[][]): (b: number[]) => number[] {
  const width = rows[0].length;
  if (width === 0) return () => [];
  const columns = rows[0].map((_, j) => Float64Array.from(rows, (row) => row[j]));
  const covariance = Matrix.eye(width, width, DAMPING);
  for (let i = 0; i < width; i++)
    for (let j = 0; j <= i; j++) {
      const value = covariance.get(i, j) + dot(columns[i], columns[j]) / rows.length;
      covariance.set(i, j, value).set(j, i, value);
    }
  const factors = new CholeskyDecomposition(covariance);
  return (b) => factors.solve(Matrix.columnVector(b)).getColumn(0);
}

function inOriginalUnits(
  { means, factors }: Standardiser,
  weights: number[],
  bias: number,
): Linear {
  const scaled = weights.map((weight, j) => weight * factors[j]);
  return { weights: scaled, bias: bias - dot(scaled, means) };
}

export function fitLeastSquares(rows: Rows, targets: readonly number[]): Linear {
  const standardiser = fitStandardiser(rows);
  const points = rows.map((row) => standardised(standardiser, row));
  const level = mean(targets);
  const covariances = points[0].map((_, j) =>
    mean(points.map((point, i) => point[j] * (targets[i] - level))),
  );
  return inOriginalUnits(standardiser, covarianceSolver(points)(covariances), level);
}

/** For each class, its log posterior up to a term that all classes share. */
export type Discriminant = (Linear & { label: number })[];

/** Gaussian classes with one pooled covariance, and their shares of the items as priors. */
export function fitDiscriminant(rows: Rows, labels: readonly number[]): Discriminant {
  const standardiser = fitStandardiser(rows);
  const points = rows.map((row) => standardised(standardiser, row));
  const classes = [...new Set(labels)]
    .sort((a, b) => a - b)
    .map((label) => {
      const members = points.filter((_, i) => labels[i] === label);
      return { label, members, centre: fitStandardiser(members).means };
    });
  const deviations = classes.flatMap(({ members, centre }) =>
    members.map((point) => point.map((value, j) => value - centre[j])),
  );
  const solve = covarianceSolver(deviations);
  return classes.map(({ label, members, centre }) => {
    const weights = solve(centre);
    const bias = Math.log(members.length / rows.length) - dot(weights, centre) / 2;
    return { label, ...inOriginalUnits(standardiser, weights, bias) };
  });
}

export function classify(discriminant: Discriminant, row: ArrayLike<number>): number {
  const evidence = discriminant.map((each) => applyLinear(each, row));
  return discriminant[evidence.indexOf(Math.max(...evidence))].label;
}
