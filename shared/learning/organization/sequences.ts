import { LRUCache } from 'lru-cache';
import type { Labelling, UnitKind } from '../../domain/layout';
import { oncePer } from '../../domain/oncePer';
import { Aligner } from '../../math/alignment';
import { StringKernel } from '../../math/stringKernel';
import type { LearningEssay } from '../system';

const ROW_CACHE_BYTES = 96 * 2 ** 20;

/** An essay has one sequence of paragraph labels, and one of sentence labels for each paragraph. */
export const sequencesOf = (labels: Labelling, kind: UnitKind): readonly string[] =>
  kind === 'paragraph' ? [labels.outline] : labels.sentences;

/** The distinct label sequences of one kind in some essays, and what needs no score about them. */
export class Sequences {
  readonly distinct: string[] = [];
  /** How often each occurs. */
  readonly counts: number[] = [];
  /** Each essay's sequences, as places in `distinct`. */
  readonly ofEssay: number[][];
  readonly aligner: Aligner;
  private readonly places = new Map<string, number>();
  private stringKernel?: StringKernel;

  /** `known` are the sequences of a saved model. */
  constructor(essays: readonly (readonly string[])[], known: readonly string[] = []) {
    this.ofEssay = essays.map((sequences) => sequences.map((sequence) => this.add(sequence)));
    for (const sequence of known) this.add(sequence);
    this.aligner = new Aligner(this.distinct);
  }

  placeOf(sequence: string): number {
    return this.places.get(sequence)!;
  }

  /** The alignment score of one sequence with each. */
  readonly alignments = cachedRows((place) => this.aligner.scores(this.distinct[place]));

  /** The string kernel of one sequence with each. */
  readonly strings = cachedRows((place) =>
    (this.stringKernel ??= new StringKernel(this.distinct)).row(place),
  );

  private add(sequence: string): number {
    let place = this.places.get(sequence);
    if (place === undefined) this.places.set(sequence, (place = this.distinct.push(sequence) - 1));
    this.counts[place] = (this.counts[place] ?? 0) + 1;
    return place;
  }
}

function cachedRows<Row extends Int32Array | Float32Array>(make: (place: number) => Row) {
  const rows = new LRUCache<number, Row>({
    maxSize: ROW_CACHE_BYTES,
    sizeCalculation: (row) => row.byteLength,
    memoMethod: make,
  });
  return (place: number) => rows.memo(place);
}

export type Corpus = Record<UnitKind, Sequences>;

export function corpusWith(
  essays: readonly Pick<LearningEssay, 'labels'>[],
  known: Partial<Record<UnitKind, readonly string[]>> = {},
): Corpus {
  const of = (kind: UnitKind) =>
    new Sequences(
      essays.map(({ labels }) => sequencesOf(labels, kind)),
      known[kind],
    );
  return { paragraph: of('paragraph'), sentence: of('sentence') };
}

/** Shared by all systems of a run. */
export const corpusOf = oncePer((essays: readonly LearningEssay[]) => corpusWith(essays));
