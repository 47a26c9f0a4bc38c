/** The features of the linear kernel: section 6.1 of Persing, Davis and Ng (2010). */
import { UNIT_KINDS, type UnitKind } from '../../domain/layout';
import type { Scale } from '../../domain/scale';
import { KernelColumns, type Kernel } from '../../math/kernel-columns';
import { oncePer } from '../cache';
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
  subsequences: Record<UnitKind, string[]>;
}

/** The feature vectors of some essays, each of length 1, so that their products lie in [0, 1]. */
export class FlatVectors implements Kernel {
  readonly size: number;
  private readonly denseCount: number;
  private readonly wordCount: number;
  private readonly dense: Float64Array;
  private readonly bits: Int32Array;
  private readonly scaling: Float64Array;

  constructor(
    corpus: Corpus,
    { subsequences }: FeatureSet,
    rows: readonly number[],
    estimates: readonly number[][],
    { min, max }: Scale,
  ) {
    const holders = UNIT_KINDS.flatMap((kind) =>
      subsequences[kind].map((labels) => holdersOf(corpus[kind], labels)),
    );
    this.size = rows.length;
    this.denseCount = estimates[0]?.length ?? 0;
    this.wordCount = Math.ceil(holders.length / 32);
    // On the paper's scale of 1 to 4, so that they weigh the same whatever scale is in use.
    this.dense = new Float64Array(estimates.flat()).map((x) => 1 + (3 * (x - min)) / (max - min));
    this.bits = new Int32Array(rows.length * this.wordCount);
    holders.forEach((has, feature) => {
      for (let item = 0; item < rows.length; item++)
        this.bits[item * this.wordCount + (feature >> 5)] |= has[rows[item]] << feature;
    });
    this.scaling = new Float64Array(rows.length).map(
      (_, item) => 1 / Math.sqrt(this.product(item, item) || 1),
    );
  }

  diagonal(item: number): number {
    return this.product(item, item) * this.scaling[item] ** 2;
  }

  column(item: number, into: Float32Array): void {
    const { scaling } = this;
    for (let other = 0; other < into.length; other++)
      into[other] = this.product(item, other) * scaling[item] * scaling[other];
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
    for (let at = 0; at < denseCount; at++) use(at, this.dense[item * denseCount + at] * scaling);
    for (let word = 0; word < wordCount; word++)
      for (let left = this.bits[item * wordCount + word]; left; left &= left - 1)
        use(denseCount + 32 * word + 31 - Math.clz32(left & -left), scaling);
  }

  private product(a: number, b: number): number {
    const { dense, denseCount, bits, wordCount } = this;
    let sum = 0;
    for (let at = 0, i = a * denseCount, j = b * denseCount; at < denseCount; at++)
      sum += dense[i + at] * dense[j + at];
    // Shared bits, counted in each byte and then summed. No byte can pass 8 × 7.
    let counts = 0;
    for (let at = 0, i = a * wordCount, j = b * wordCount; at < wordCount; at++) {
      let both = bits[i + at] & bits[j + at];
      both = (both - ((both >>> 1) & 0x55555555)) | 0;
      both = (both & 0x33333333) + ((both >>> 2) & 0x33333333);
      counts = (counts + ((both + (both >>> 4)) & 0x0f0f0f0f)) | 0;
    }
    return sum + (Math.imul(counts, 0x01010101) >>> 24);
  }
}

/** The vectors of essays that took no part in training. */
export function vectorsFor(
  corpus: Corpus,
  features: FeatureSet,
  rows: readonly number[],
  scale: Scale,
): FlatVectors {
  const { tallies } = features;
  const neighbours = tallies
    ? UNIT_KINDS.map((kind) => new Neighbours(kind, corpus[kind], tallies[kind]))
    : [];
  const estimates = rows.map((row) => neighbours.flatMap((each) => each.estimates(row)));
  return new FlatVectors(corpus, features, rows, estimates, scale);
}

function fit(training: Training, corpus: Corpus, groups: string, scale: Scale) {
  const selected = (kind: UnitKind) =>
    groups.includes(GROUP_LETTERS[kind])
      ? mostTelling(corpus[kind], training, scale, SUBSEQUENCES_KEPT).map(({ labels }) => labels)
      : [];
  const features: FeatureSet = {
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
  const vectors = new FlatVectors(corpus, features, training.rows, estimates, scale);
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
