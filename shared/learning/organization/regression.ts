/** Rl, Rs, Ra and their composites: section 6 of Persing, Davis and Ng (2010). */
import { clamp } from 'es-toolkit';
import type { Scale } from '../../domain/scale';
import { KernelColumns, type Kernel } from '../../math/kernelColumns';
import { meanAndDeviation } from '../../math/spread';
import { solveSvr, type SvrSolution } from '../../math/svr';
import type { Estimate, System, Training } from '../system';
import { fitFlatFeatures, vectorsFor, type FeatureSet } from './flatFeatures';
import { outlineKernel, type OutlineKernels } from './outlineKernel';
import { corpusOf, corpusWith, type Corpus } from './sequences';
import { shortlistsOf } from './shortlists';

/** In standard deviations of the training scores, so that they mean the same on every scale. */
const COST = 1.5;
const EPSILON = 0.5;
const TOLERANCE = 0.005;
const MAX_HALVINGS = 12;
/** Holds the support vectors' columns of 20,000 essays. Fewer essays take only what they need. */
const COLUMN_BYTES = 768 * 2 ** 20;

export interface RegressionModel {
  bias: number;
  linear?: { features: FeatureSet; weights: number[] };
  /** The support vectors' weights, summed for each distinct outline. */
  outlines: OutlineKernels & { sequences: string[]; weights: number[] };
}

/** `kernels` holds l, s and a; `groups` the linear kernel's feature groups n, p and s. */
export const regression = (kernels: string, groups = 'nps'): System<RegressionModel> => ({
  version: 1,
  async prepare(essays, { scale, threads }) {
    const corpus = corpusOf(essays);
    if (kernels.includes('l') && groups.includes('n'))
      await shortlistsOf(corpus.sentence).makeAll(threads);
    return {
      async fit(training) {
        const model = fit(corpus, training, kernels, groups, scale);
        return {
          predict: async (rows) => predict(corpus, model, rows, scale),
          save: async () => model,
        };
      },
    };
  },
  load: async (model, { scale }) => ({
    async score(essays) {
      const tallies = model.linear?.features.tallies;
      const corpus = corpusWith(essays, {
        paragraph: model.outlines.sequences,
        sentence: tallies?.sentence.sequences,
      });
      return predict(corpus, model, [...essays.keys()], scale);
    },
  }),
});

function fit(
  corpus: Corpus,
  training: Training,
  kernels: string,
  groups: string,
  scale: Scale,
): RegressionModel {
  const { ofEssay, distinct } = corpus.paragraph;
  const outlines = [...new Set(training.rows.map((row) => ofEssay[row][0]))];
  const slots = new Map(outlines.map((outline, slot) => [outline, slot]));
  const slotOf = new Int32Array(training.rows.map((row) => slots.get(ofEssay[row][0])!));
  const sequences = outlines.map((outline) => distinct[outline]);
  const longest = sequences.reduce((most, { length }) => Math.max(most, length), 0);
  const inUse = {
    string: kernels.includes('s'),
    shift: kernels.includes('a') ? longest : undefined,
  };
  const structured = outlineKernel(corpus.paragraph, inUse, outlines);
  const withItself = outlines.map((outline, slot) => structured(outline)[slot]);
  const flat = kernels.includes('l') ? fitFlatFeatures(training, corpus, groups, scale) : undefined;

  const share = 1 / kernels.length;
  const composite: Kernel = {
    size: slotOf.length,
    diagonal: (item) => share * (withItself[slotOf[item]] + (flat?.kernel.diagonal(item) ?? 0)),
    column(item, into) {
      if (flat) flat.kernel.column(item, into);
      else into.fill(0);
      const values = structured(outlines[slotOf[item]]);
      for (let other = 0; other < into.length; other++)
        into[other] = share * (into[other] + values[slotOf[other]]);
    },
  };

  const solution = solve(new KernelColumns(composite, COLUMN_BYTES), training.scores, scale);
  const weights = solution.weights.map((weight) => weight * share);
  const byOutline = outlines.map(() => 0);
  weights.forEach((weight, item) => (byOutline[slotOf[item]] += weight));
  return {
    bias: solution.bias,
    linear: flat && { features: flat.features, weights: flat.vectors.combine(weights) },
    outlines: { ...inUse, sequences, weights: byOutline },
  };
}

/**
 * The alignment kernel is indefinite. With enough essays the solver gains more from that flaw than
 * from the scores, and predicts wildly. A negative norm shows it, and a lower cost cures it.
 */
function solve(columns: KernelColumns, scores: readonly number[], scale: Scale): SvrSolution {
  const unit = meanAndDeviation(scores).deviation || scale.step;
  const tube = { epsilon: EPSILON * unit, tolerance: TOLERANCE * unit };
  for (let halvings = 0; ; halvings++) {
    const solution = solveSvr(columns, scores, { cost: (COST * unit) / 2 ** halvings, ...tube });
    if (solution.squaredNorm > -1e-6 * unit ** 2 || halvings === MAX_HALVINGS) return solution;
  }
}

function predict(
  corpus: Corpus,
  { bias, linear, outlines }: RegressionModel,
  rows: readonly number[],
  scale: Scale,
): Estimate[] {
  const known = outlines.sequences.map((sequence) => corpus.paragraph.placeOf(sequence));
  const structured = outlineKernel(corpus.paragraph, outlines, known);
  const vectors = linear && vectorsFor(corpus, linear.features, rows);
  return rows.map((row, item) => {
    const values = structured(corpus.paragraph.ofEssay[row][0]);
    let raw = bias + (linear && vectors ? vectors.dot(item, linear.weights) : 0);
    for (let at = 0; at < values.length; at++) raw += values[at] * outlines.weights[at];
    return { raw: clamp(raw, scale.min, scale.max) };
  });
}
