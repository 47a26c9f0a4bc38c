/** The features of the linear kernel: section 6.1 of Persing, Davis and Ng (2010). */
import { clamp } from 'es-toolkit';
import { UNIT_KINDS, type UnitKind } from '../../domain/layout';
import { oncePer } from '../../domain/oncePer';
import type { Scale } from '../../domain/scale';
import { KernelColumns, type Kernel } from '../../math/kernelColumns';
import { meanAndDeviation } from '../../math/spread';
import type { Training } from '../system';
import { fitNeighbours, Neighbours, type Tally } from './neighbours';
import type { Corpus } from './sequences';
import { holdersOf, mostTelling } from './subsequences';

const SUBSEQUENCES_KEPT = 100;
/** With more essays, the memory is better spent on the solver's own columns. */
const MOST_REMEMBERED = 5000;
const GROUP_LETTERS: Record<UnitKind, string> = { paragraph: 'p', sentence: 's' };

/** What was learned about the features. It is all that is needed to find them in new essays. */
export interface FeatureSet {
  tallies?: Record<UnitKind, Tally>;
  /** The neighbour estimates that become 0 and 1. */
  range: [low: number, high: number];
  subsequences: Record<UnitKind, string[]>;
}

/**
 * The feature vectors of some essays. The neighbour estimates, each mapped to [0, 1], and the
 * subsequences, scaled to unit length, can each give half of a product, which so lies in [0, 1].
 * Scaling the whole vector instead would all but erase the estimates, which rise and fall together.
 */
class FlatVectors implements Kernel {
  readonly size: number;
  private readonly denseCount: number;
  private readonly wordCount: number;
  private readonly dense: Float64Array;
  private readonly bits: Int32Array;
  private readonly scaling: Float64Array;

  constructor(
    corpus: Corpus,
    { subsequences, range: [low, high] }: FeatureSet,
    rows: readonly number[],
    estimates: readonly number[][],
  ) {
    const holders = UNIT_KINDS.flatMap((kind) =>
      subsequences[kind].map((labels) => holdersOf(corpus[kind], labels)),
    );
    this.size = rows.length;
    this.denseCount = estimates[0]?.length ?? 0;
    this.wordCount = Math.ceil(holders.length / 32);
    const share = this.denseCount && holders.length ? 1 / 2 : 1;
    this.dense = new Float64Array(estimates.flat()).map(
      (value) => clamp((value - low) / (high - low), 0, 1) * Math.sqrt(share / this.denseCount),
    );
    this.bits = new Int32Array(rows.length * this.wordCount);
    holders.forEach((has, feature) => {
      for (let item = 0; item < rows.length; item++)
        this.bits[item * this.wordCount + (feature >> 5)] |= has[rows[item]] << feature;
    });
    this.scaling = new Float64Array(rows.length).map((_, item) =>
      Math.sqrt(share / (this.sharedBits(item, item) || 1)),
    );
  }

  diagonal(item: number): number {
    return this.product(item, item);
  }

  column(item: number, into: Float32Array): void {
    for (let other = 0; other < into.length; other++) into[other] = this.product(item, other);
  }

  /** The vectors' weighted sum: one weight a feature. */
  combine(weights: Float64Array): number[] {
    const sum = new Array<number>(this.denseCount + 32 * this.wordCount).fill(0);
    weights.forEach((weight, item) => this.visit(item, (at, value) => (sum[at] += weight * value)));
    return sum;
  }

  dot(item: number, featureWeights: readonly number[]): number {
    let sum = 0;
    this.visit(item, (at, value) => (sum += featureWeights[at] * value));
    return sum;
  }

  private visit(item: number, use: (feature: number, value: number) => void): void {
    const { denseCount, wordCount } = this;
    const scaling = this.scaling[item];
    for (let at = 0; at < denseCount; at++) use(at, this.dense[item * denseCount + at]);
    for (let word = 0; word < wordCount; word++)
      for (let left = this.bits[item * wordCount + word]; left; left &= left - 1)
        use(denseCount + 32 * word + 31 - Math.clz32(left & -left), scaling);
  }

  private product(a: number, b: number): number {
    const { dense, denseCount, scaling } = this;
    let sum = this.sharedBits(a, b) * scaling[a] * scaling[b];
    for (let at = 0, i = a * denseCount, j = b * denseCount; at < denseCount; at++)
      sum += dense[i + at] * dense[j + at];
    return sum;
  }

  private sharedBits(a: number, b: number): number {
    const { bits, wordCount } = this;
    // Counted in each byte and then summed. No byte can pass 8 × 7.
    let counts = 0;
    for (let at = 0, i = a * wordCount, j = b * wordCount; at < wordCount; at++) {
      let both = bits[i + at] & bits[j + at];
      both = (both - ((both >>> 1) & 0x55555555)) | 0;
      both = (both & 0x33333333) + ((both >>> 2) & 0x33333333);
      counts = (counts + ((both + (both >>> 4)) & 0x0f0f0f0f)) | 0;
    }
    return Math.imul(counts, 0x01010101) >>> 24;
  }
}

/** The vectors of essays that took no part in training. */
export function vectorsFor(
  corpus: Corpus,
  features: FeatureSet,
  rows: readonly number[],
): FlatVectors {
  const { tallies } = features;
  const neighbours = tallies
    ? UNIT_KINDS.map((kind) => new Neighbours(kind, corpus[kind], tallies[kind]))
    : [];
  const estimates = rows.map((row) => neighbours.flatMap((each) => each.estimates(row)));
  return new FlatVectors(corpus, features, rows, estimates);
}

function fit(training: Training, corpus: Corpus, groups: string, scale: Scale) {
  const selected = (kind: UnitKind) =>
    groups.includes(GROUP_LETTERS[kind])
      ? mostTelling(corpus[kind], training, scale, SUBSEQUENCES_KEPT).map(({ labels }) => labels)
      : [];
  // Not each estimate's own range: where all essays share an outline, leaving one out moves the
  // estimate a little against its score, and stretching that would hand the learner the answer.
  const { mean, deviation } = meanAndDeviation(training.scores);
  const reach = deviation || scale.step;
  const features: FeatureSet = {
    range: [mean - reach, mean + reach],
    subsequences: { paragraph: selected('paragraph'), sentence: selected('sentence') },
  };
  let estimates: number[][] = [];
  if (groups.includes('n')) {
    const near = (kind: UnitKind) => fitNeighbours[kind](training, corpus);
    features.tallies = {
      paragraph: near('paragraph').neighbours.tally,
      sentence: near('sentence').neighbours.tally,
    };
    estimates = training.rows.map((_, at) => UNIT_KINDS.flatMap((kind) => near(kind).leftOut[at]));
  }
  const vectors = new FlatVectors(corpus, features, training.rows, estimates);
  return {
    features,
    vectors,
    kernel: vectors.size <= MOST_REMEMBERED ? remembered(vectors) : vectors,
  };
}

/** The four systems with a linear kernel then compute each of its columns once between them. */
function remembered(kernel: Kernel): Kernel {
  const columns = new KernelColumns(kernel);
  return {
    size: kernel.size,
    diagonal: (item) => columns.diagonal[item],
    column: (item, into) => into.set(columns.at(item)),
  };
}

const fitAllGroups = oncePer(fit);

/** `groups` holds n (neighbours), p (paragraph subsequences) and s (sentence subsequences). */
export const fitFlatFeatures: typeof fit = (training, corpus, groups, scale) =>
  (groups === 'nps' ? fitAllGroups : fit)(training, corpus, groups, scale);
