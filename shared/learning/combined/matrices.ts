/** Each kernel's value for every pair of some essays. */
import { rowProducts } from '../../math/dense';
import { rowStart, setCosines } from '../../math/set-kernel';
import { padded, type Matrix, type Workspace } from '../../math/workspace';
import type { Context } from '../system';
import {
  COLUMN_KERNELS,
  COLUMNS,
  columnsOf,
  CURVE_KERNELS,
  limited,
  standardOf,
  type CurveKernel,
} from './curves';
import { keyOf, type Features } from './features';
import { BUCKETS, byChannel, CHANNELS, type Channel } from './grams';
import { COLUMN_SHARES, KERNELS, type Problem } from './kernels';
import { PAIR_SCALE, Pairs, pairsCapacity } from './pairs';

/** Packed cosines among some essays, and the place there of each essay of the problem, ascending. */
export interface Cosines {
  tables: Record<Channel, Float32Array>;
  places: readonly number[];
}

export function cosinesOf(
  essays: readonly Features[],
  { cache }: Pick<Context, 'cache'>,
): Cosines['tables'] {
  return byChannel((channel) => {
    const make = () =>
      setCosines(
        essays.map(({ grams }) => grams[channel]),
        BUCKETS[channel],
      );
    // Labels change while the text stays, and their kernel is quick to make.
    if (channel === 'labels') return make();
    return cache.remember(keyOf(channel, essays), make, (table) => table.byteLength);
  });
}

/** The measures as standard scores and as centred columns. */
export function designOf(essays: readonly Features[]) {
  const standard = standardOf(essays.map(({ measures }) => measures));
  const scores = essays.map(({ measures }) => limited(standard, measures));
  const columns = scores.map(columnsOf);
  const columnMeans = new Float64Array(COLUMNS);
  for (const row of columns)
    for (let at = 0; at < COLUMNS; at++) columnMeans[at] += row[at] / columns.length;
  for (const row of columns) for (let at = 0; at < COLUMNS; at++) row[at] -= columnMeans[at];
  return { standard, scores, columns, columnMeans };
}

function channelKernel(space: Workspace, table: Float32Array, places: readonly number[]): Matrix {
  const kernel = space.matrix(places.length);
  const { values, stride } = kernel;
  const columns = Int32Array.from(places);
  for (let i = 0; i < columns.length; i++) {
    const start = rowStart(columns[i]);
    for (let j = 0; j <= i; j++) values[i * stride + j] = table[start + columns[j]];
  }
  return kernel;
}

function curveKernel(space: Workspace, columns: Problem['columns'], name: CurveKernel): Matrix {
  const own = [...COLUMN_KERNELS.keys()].filter((column) => COLUMN_KERNELS[column] === name);
  const factor = Math.sqrt(COLUMN_SHARES[own[0]]);
  const x = space.matrix(columns.length, own.length);
  columns.forEach((row, i) => {
    for (let at = 0; at < own.length; at++) x.values[i * x.stride + at] = factor * row[own[at]];
  });
  const kernel = space.matrix(columns.length);
  rowProducts(space, x, kernel);
  return kernel;
}

function pairKernel(space: Workspace, scores: Problem['scores']): Matrix {
  const kernel = space.matrix(scores.length);
  rowProducts(space, new Pairs(space, scores).scores, kernel);
  const { values, stride } = kernel;
  for (let i = 0; i < scores.length; i++)
    for (let at = i * stride; at <= i * stride + i; at++) values[at] *= PAIR_SCALE * values[at];
  return kernel;
}

/** Room for `kernelMatrices` in a workspace. */
export const kernelsCapacity = (essays: number): number =>
  padded(essays) * (KERNELS.length * padded(essays) + 2 * COLUMNS) + pairsCapacity(essays);

/** In the order of `KERNELS`. */
export const kernelMatrices = (
  space: Workspace,
  { columns, scores }: Pick<Problem, 'columns' | 'scores'>,
  { tables, places }: Cosines,
): Matrix[] => [
  ...CHANNELS.map((channel) => channelKernel(space, tables[channel], places)),
  ...CURVE_KERNELS.map((name) => curveKernel(space, columns, name)),
  pairKernel(space, scores),
];
