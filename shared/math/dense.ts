/**
 * Large dense algebra in single precision, on matrices and vectors of one workspace. A symmetric
 * matrix is held as its lower triangle, with zeros above it.
 */
import { addressOf, padded, type Matrix, type Workspace } from './workspace';

function storeTile(tile: Float32Array, { values, stride }: Matrix, i: number, j: number): void {
  for (let a = 0; a < 4; a++)
    for (let b = 0; b < 4 && j + b <= i + a; b++)
      values[(i + a) * stride + j + b] = tile[4 * a + b];
}

/** Sets the symmetric `out` to X Xᵀ. */
export function rowProducts({ loops, scratch }: Workspace, x: Matrix, out: Matrix): void {
  const bytes = 4 * x.stride;
  for (let i = 0; i < x.rows; i += 4)
    for (let j = 0; j <= i; j += 4) {
      loops.tile(addressOf(x, i), addressOf(x, j), bytes, bytes, scratch.byteOffset);
      storeTile(scratch, out, i, j);
    }
}

/** Replaces a positive definite matrix by its Cholesky factor L. The padding gets ones. */
function factor({ loops, scratch }: Workspace, matrix: Matrix): void {
  const { values, stride, rows } = matrix;
  for (let i = rows; i < stride; i++) values[i * stride + i] = 1;
  for (let i = 0; i < stride; i += 4)
    for (let j = 0; j <= i; j += 4) {
      loops.tile(addressOf(matrix, i), addressOf(matrix, j), 4 * stride, 4 * j, scratch.byteOffset);
      for (let a = 0; a < 4; a++)
        for (let b = 0; b < 4 && j + b <= i + a; b++) {
          const row = (i + a) * stride + j;
          const pivot = (j + b) * stride + j;
          let rest = values[row + b] - scratch[4 * a + b];
          for (let k = 0; k < b; k++) rest -= values[row + k] * values[pivot + k];
          if (row !== pivot) values[row + b] = rest / values[pivot + b];
          else if (rest > 0) values[row + b] = Math.sqrt(rest);
          else throw new RangeError('The matrix is not positive definite.');
        }
    }
}

/** Sets the upper triangle of `upper` to the transposed inverse of the lower triangular `lower`. */
function invertTriangle({ loops, scratch }: Workspace, lower: Matrix, upper: Matrix): void {
  const { stride, values: l } = lower;
  const u = upper.values;
  for (let j = 0; j < stride; j += 4)
    for (let i = j; i < stride; i += 4) {
      loops.tile(
        addressOf(upper, j, j),
        addressOf(lower, i, j),
        4 * stride,
        4 * (i - j),
        scratch.byteOffset,
      );
      for (let a = 0; a < 4; a++)
        for (let b = 0; b < 4; b++) {
          const row = (j + a) * stride + i;
          const pivot = (i + b) * stride + i;
          let rest = (j + a === i + b ? 1 : 0) - scratch[4 * a + b];
          for (let k = 0; k < b; k++) rest -= u[row + k] * l[pivot + k];
          u[row + b] = rest / l[pivot + b];
        }
    }
}

/** Sets the upper triangular `out` to U, where U Uᵀ inverts the positive definite matrix, which is lost. */
export function invertedFactor(space: Workspace, matrix: Matrix, out: Matrix): void {
  factor(space, matrix);
  invertTriangle(space, matrix, out);
}

/** Replaces a symmetric positive definite matrix by its inverse. `spare` has the same size. */
export function invert(space: Workspace, matrix: Matrix, spare: Matrix): void {
  invertedFactor(space, matrix, spare);
  const { stride } = matrix;
  for (let i = 0; i < stride; i += 4)
    for (let j = 0; j <= i; j += 4) {
      space.loops.tile(
        addressOf(spare, i, i),
        addressOf(spare, j, i),
        4 * stride,
        4 * (stride - i),
        space.scratch.byteOffset,
      );
      storeTile(space.scratch, matrix, i, j);
    }
  for (let i = matrix.rows; i < stride; i++) matrix.values[i * stride + i] = 0;
}

export const dot = ({ loops }: Workspace, a: Float32Array, b: Float32Array): number =>
  loops.dot(a.byteOffset, b.byteOffset, a.byteLength);

export function addScaled(space: Workspace, to: Float32Array, from: Float32Array, by: number) {
  space.loops.addScaled(to.byteOffset, from.byteOffset, by, to.byteLength);
}

/** Adds `by` times the symmetric `from` to the symmetric `to`. */
export function addSymmetric({ loops }: Workspace, to: Matrix, from: Matrix, by: number): void {
  for (let i = 0; i < to.rows; i++)
    loops.addScaled(addressOf(to, i), addressOf(from, i), by, 4 * padded(i + 1));
}

/** Sets `out` to A x for a symmetric A. */
export function symmetricTimes(space: Workspace, a: Matrix, x: Float32Array, out: Float32Array) {
  out.fill(0);
  for (let i = 0; i < a.rows; i++) {
    const [row, bytes] = [addressOf(a, i), 4 * padded(i + 1)];
    space.loops.addScaled(out.byteOffset, row, x[i], bytes);
    out[i] = space.loops.dot(row, x.byteOffset, bytes);
  }
}

/** The trace of A B for symmetric A and B. */
export function traceOfProduct({ loops }: Workspace, a: Matrix, b: Matrix): number {
  let trace = 0;
  for (let i = 0; i < a.rows; i++) {
    const diagonal = a.values[i * a.stride + i] * b.values[i * b.stride + i];
    trace += 2 * loops.dot(addressOf(a, i), addressOf(b, i), 4 * padded(i + 1)) - diagonal;
  }
  return trace;
}

/** Sets `out` to A x. */
export function times({ loops }: Workspace, a: Matrix, x: Float32Array, out: Float32Array): void {
  for (let i = 0; i < a.rows; i++) out[i] = loops.dot(addressOf(a, i), x.byteOffset, 4 * a.stride);
}

/** Sets `out` to Aᵀ x. */
export function transposeTimes(space: Workspace, a: Matrix, x: Float32Array, out: Float32Array) {
  out.fill(0);
  for (let i = 0; i < a.rows; i++)
    if (x[i]) space.loops.addScaled(out.byteOffset, addressOf(a, i), x[i], 4 * a.stride);
}
