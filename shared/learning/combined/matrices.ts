/** Each kernel's value for every pair of some essays. */
import { addSymmetric, rowProducts } from '../../math/dense';
import { rowStart, setCosines } from '../../math/setKernel';
import { padded, type Matrix, type Workspace } from '../../math/workspace';
import type { Context } from '../system';
import { COLUMNS, columnsOf, CURVE_KERNELS, standardised, standardOf } from './curves';
import { rememberFor, type Features } from './features';
import { BUCKETS, byChannel, CHANNELS, type Channel } from './grams';
import { columnVariances, KERNELS, type KernelWeights, type Problem } from './kernels';
import { PAIR_SCALE, Pairs, pairsCapacity } from './pairs';

/** Packed cosines among some essays, and the place there of each essay of the problem, ascending. */
export interface Cosines {
  tables: Record<Channel, Float32Array>;
  places: readonly number[];
}

export const cosinesOf = (
  essays: readonly Features[],
  context: Pick<Context, 'cache'>,
): Cosines['tables'] =>
  byChannel((channel) =>
    rememberFor(essays, channel, 'cosines', context, () =>
      setCosines(
        essays.map(({ grams }) => grams[channel]),
        BUCKETS[channel],
      ),
    ),
  );

/** The measures as standard scores and as centred columns. */
export function designOf(essays: readonly Features[]) {
  const standard = standardOf(essays.map(({ measures }) => measures));
  const scores = essays.map(({ measures }) => standardised(standard, measures));
  const columns = scores.map(columnsOf);
  const columnMeans = new Float64Array(COLUMNS);
  for (const row of columns)
    for (let at = 0; at < COLUMNS; at++) columnMeans[at] += row[at] / columns.length;
  for (const row of columns) for (let at = 0; at < COLUMNS; at++) row[at] -= columnMeans[at];
  return { standard, scores, columns, columnMeans };
}

type Design = Pick<Problem, 'columns' | 'scores'>;

function addChannel(
  { values, stride }: Matrix,
  table: Float32Array,
  places: Int32Array,
  weight: number,
): void {
  for (let i = 0; i < places.length; i++) {
    const [start, row] = [rowStart(places[i]), i * stride];
    for (let j = 0; j <= i; j++) values[row + j] += weight * table[start + places[j]];
  }
}

/** The kernel of the columns that have a weight. */
function curveKernel(
  space: Workspace,
  { columns }: Design,
  weights: Partial<KernelWeights>,
): Matrix {
  const variances = columnVariances(weights);
  const own = [...variances.keys()].filter((column) => variances[column]);
  const factors = own.map((column) => Math.sqrt(variances[column]));
  const x = space.matrix(columns.length, own.length);
  for (let i = 0; i < columns.length; i++)
    for (let at = 0; at < own.length; at++)
      x.values[i * x.stride + at] = factors[at] * columns[i][own[at]];
  const kernel = space.matrix(columns.length);
  rowProducts(space, x, kernel);
  return kernel;
}

function pairKernel(space: Workspace, { scores }: Design): Matrix {
  const kernel = space.matrix(scores.length);
  rowProducts(space, new Pairs(space, scores).scores, kernel);
  const { values, stride } = kernel;
  for (let i = 0; i < scores.length; i++)
    for (let at = i * stride; at <= i * stride + i; at++) values[at] *= PAIR_SCALE * values[at];
  return kernel;
}

const capacity = (essays: number, matrices: number): number =>
  padded(essays) * (matrices * padded(essays) + 2 * COLUMNS) + pairsCapacity(essays);

/** Room in a workspace for `kernelMatrices` and for `summedKernel`. */
export const kernelsCapacity = (essays: number): number => capacity(essays, KERNELS.length);
export const summedCapacity = (essays: number): number => capacity(essays, 2);

/** In the order of `KERNELS`. */
export const kernelMatrices = (
  space: Workspace,
  design: Design,
  { tables, places }: Cosines,
): Matrix[] => [
  ...CHANNELS.map((channel) => {
    const kernel = space.matrix(places.length);
    addChannel(kernel, tables[channel], Int32Array.from(places), 1);
    return kernel;
  }),
  ...CURVE_KERNELS.map((name) => curveKernel(space, design, { [name]: 1 })),
  pairKernel(space, design),
];

/** The weighted sum of the kernels and the constant, without the ridge. */
export function summedKernel(
  space: Workspace,
  design: Design,
  weights: KernelWeights,
  { tables, places }: Cosines,
): Matrix {
  const sum = curveKernel(space, design, weights);
  addSymmetric(space, sum, pairKernel(space, design), weights.pairs);
  for (const channel of CHANNELS)
    addChannel(sum, tables[channel], Int32Array.from(places), weights[channel]);
  const { values, stride } = sum;
  for (let i = 0; i < sum.rows; i++)
    for (let at = i * stride; at <= i * stride + i; at++) values[at]++;
  return sum;
}
