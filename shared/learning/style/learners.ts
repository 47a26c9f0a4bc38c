import { roundToScale } from '../../domain/scale';
import {
  applyLinear,
  classify,
  fitDiscriminant,
  fitLeastSquares,
  type Discriminant,
  type Linear,
} from '../../math/linearModels';
import { applyRadialSvr, fitRadialSvr, type RadialSvr } from '../../math/radialSvr';
import { seededRandom } from '../../math/random';
import { applyTree, fitPrunedTree, type Tree } from '../../math/regressionTree';
import { fitStandardiser, type Rows } from '../../math/standardise';
import type { Context } from '../system';
import type { LearnerId } from './variants';

/** Learns from standardised features, of which there is at least one. */
export interface RowLearner<Model = unknown> {
  fit(rows: Rows, scores: readonly number[], context: Context): Model;
  apply(model: Model, row: number[]): number;
}

const linear: RowLearner<Linear> = { fit: fitLeastSquares, apply: applyLinear };

/** LIBSVM's defaults, on standardised scores so that they mean the same on every scale. */
const SVR_OPTIONS = { cost: 1, nu: 0.5 };
/** Over the number of features. A wide kernel, since scores rise and fall smoothly with style. */
const GAMMA = 0.1;

const svr: RowLearner<{ mean: number; spread: number; machine: RadialSvr }> = {
  fit(rows, scores) {
    const { means, factors } = fitStandardiser(scores.map((score) => [score]));
    const targets = scores.map((score) => (score - means[0]) * factors[0]);
    const machine = fitRadialSvr(rows, targets, GAMMA / rows[0].length, SVR_OPTIONS);
    return { mean: means[0], spread: factors[0] && 1 / factors[0], machine };
  },
  apply: ({ mean, spread, machine }, row) => mean + spread * applyRadialSvr(machine, row),
};

const lda: RowLearner<Discriminant> = {
  fit: (rows, scores, { scale }) =>
    fitDiscriminant(
      rows,
      scores.map((score) => roundToScale(scale, score)),
    ),
  apply: classify,
};

const tree: RowLearner<Tree> = {
  fit: (rows, scores, { seed }) => fitPrunedTree(rows, scores, seededRandom(seed)),
  apply: applyTree,
};

export const LEARNERS: Record<LearnerId, RowLearner> = { linear, svr, lda, tree };
