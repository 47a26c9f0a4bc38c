/** The nearest-neighbour estimates of section 5 of Persing, Davis and Ng (2010). */
import { sumBy } from 'es-toolkit';
import type { UnitKind } from '../../domain/layout';
import { oncePer } from '../../domain/oncePer';
import type { Training } from '../system';
import { AVERAGES, averages, weightedAverages } from './averages';
import type { Corpus, Sequences } from './sequences';
import { shortlistsOf } from './shortlists';
import { VARIANTS } from './variants';

export const NEIGHBOURS = 25;

/** How often each label sequence of the training essays came with each score. */
export interface Tally {
  /** The scores in use, ascending. */
  values: number[];
  sequences: string[];
  /** For each sequence, pairs of a place in `values` and a count. */
  counts: number[][];
}

function tallyOf(sequences: Sequences, { rows, scores }: Training): Tally {
  const values = [...new Set(scores)].sort((a, b) => a - b);
  const valuePlaces = new Map(values.map((value, place) => [value, place]));
  const counts = new Map<number, number[]>();
  rows.forEach((row, at) => {
    for (const place of sequences.ofEssay[row]) {
      if (!counts.has(place)) counts.set(place, []);
      addCount(counts.get(place)!, valuePlaces.get(scores[at])!, 1);
    }
  });
  const used = [...counts.keys()].map((place) => sequences.distinct[place]);
  return { values, sequences: used, counts: [...counts.values()] };
}

function addCount(pairs: number[], value: number, change: number): void {
  let at = 0;
  while (at < pairs.length && pairs[at] !== value) at += 2;
  pairs[at] = value;
  pairs[at + 1] = (pairs[at + 1] ?? 0) + change;
}

const NONE: number[] = [];

export class Neighbours {
  private readonly counts: number[][];
  private readonly taken: Float64Array;
  private readonly inLevel: Float64Array;

  constructor(
    private readonly kind: UnitKind,
    private readonly sequences: Sequences,
    readonly tally: Tally,
  ) {
    this.counts = sequences.distinct.map(() => NONE);
    tally.sequences.forEach(
      (text, at) => (this.counts[sequences.placeOf(text)] = tally.counts[at]),
    );
    this.taken = new Float64Array(tally.values.length);
    this.inLevel = new Float64Array(tally.values.length);
  }

  /** An essay's estimate by each variant. Give a training essay's `ownScore` to leave it out. */
  estimates(row: number, ownScore?: number): number[] {
    const places = this.sequences.ofEssay[row];
    const own = ownScore === undefined ? -1 : this.tally.values.indexOf(ownScore);
    if (own >= 0) for (const place of places) addCount(this.counts[place], own, -1);
    const each = places.map((place) => this.nearest(place)).filter((found) => found !== undefined);
    if (own >= 0) for (const place of places) addCount(this.counts[place], own, 1);

    if (each.length === 0) return VARIANTS[this.kind].map(() => this.overallMean());
    if (this.kind === 'paragraph') return each[0];
    return AVERAGES.flatMap((_, first) => averages(each.map((found) => found[first])));
  }

  /**
   * The averages of the nearest sequences' scores. Those tied for the last places share them
   * equally, which is what breaking the tie at random would give on average.
   */
  private nearest(place: number): number[] | undefined {
    const { counts, taken, inLevel } = this;
    const shortlists = shortlistsOf(this.sequences);
    let wanted: number;
    do {
      const { places, levelEnds } = shortlists.of(place);
      taken.fill(0);
      wanted = NEIGHBOURS;
      for (let level = 0, at = 0; wanted > 0 && level < levelEnds.length; level++) {
        let size = 0;
        for (; at < levelEnds[level]; at++) {
          const pairs = counts[places[at]];
          for (let pair = 0; pair < pairs.length; pair += 2) {
            inLevel[pairs[pair]] += pairs[pair + 1];
            size += pairs[pair + 1];
          }
        }
        const share = size > wanted ? wanted / size : 1;
        for (let value = 0; value < taken.length; value++) {
          taken[value] += share * inLevel[value];
          inLevel[value] = 0;
        }
        wanted -= size;
      }
    } while (wanted > 0 && shortlists.lengthen(place));
    return wanted === NEIGHBOURS ? undefined : weightedAverages(this.tally.values, taken);
  }

  /** For an essay with no paragraphs. With no training paragraph either, the middle score. */
  private overallMean(): number {
    const { values, counts } = this.tally;
    const weights = values.map(() => 0);
    for (const pairs of counts)
      for (let at = 0; at < pairs.length; at += 2) weights[pairs[at]] += pairs[at + 1];
    return counts.length
      ? weightedAverages(values, weights)[0]
      : sumBy(values, (value) => value / values.length);
  }
}

function fitter(kind: UnitKind) {
  return oncePer((training: Training, corpus: Corpus) => {
    const neighbours = new Neighbours(kind, corpus[kind], tallyOf(corpus[kind], training));
    const leftOut = training.rows.map((row, at) => neighbours.estimates(row, training.scores[at]));
    return { neighbours, leftOut };
  });
}

/** The neighbours in a training part, with each of its essays' estimates from the others. */
export const fitNeighbours = { paragraph: fitter('paragraph'), sentence: fitter('sentence') };
