import { oncePer } from '../../domain/oncePer';
import { Aligner } from '../../math/alignment';
import type { Threads } from '../threads';
import type { Sequences } from './sequences';

/** Sequences from the best aligned down, in levels of equal score. No level is cut short. */
export interface Shortlist {
  places: Int32Array;
  levelEnds: number[];
}

/** Enough for the neighbours of any usual fold. Where it is not, the list is made longer. */
const FIRST_REACH = 60;
/** Below this many distinct sequences, starting a thread costs more than it saves. */
const WORTH_THREADS = 6000;

/** The best levels of `scores` that hold `reach` occurrences, or all of them. */
function shortlist(scores: Int32Array, counts: readonly number[], reach: number): Shortlist {
  let best = scores[0];
  let worst = best;
  for (let place = 1; place < scores.length; place++) {
    if (scores[place] > best) best = scores[place];
    if (scores[place] < worst) worst = scores[place];
  }
  const sizes = new Int32Array(best - worst + 1);
  const occurrences = new Int32Array(sizes.length);
  for (let place = 0; place < scores.length; place++) {
    sizes[best - scores[place]]++;
    occurrences[best - scores[place]] += counts[place];
  }
  const next: number[] = [];
  const levelEnds: number[] = [];
  let length = 0;
  for (let level = 0, held = 0; held < reach && level < sizes.length; level++) {
    next.push(length);
    held += occurrences[level];
    if (sizes[level]) levelEnds.push((length += sizes[level]));
  }
  const places = new Int32Array(length);
  const lowest = best - next.length;
  for (let place = 0; place < scores.length; place++)
    if (scores[place] > lowest) places[next[best - scores[place]]++] = place;
  return { places, levelEnds };
}

/** One thread's share of the first shortlists: those of `first`, `first + every` and so on. */
export function someShortlists(input: {
  distinct: string[];
  counts: number[];
  first: number;
  every: number;
}): Shortlist[] {
  const { distinct, counts, first, every } = input;
  const aligner = new Aligner(distinct);
  const scores = new Int32Array(distinct.length);
  const lists: Shortlist[] = [];
  for (let place = first; place < distinct.length; place += every)
    lists.push(shortlist(aligner.scores(distinct[place], scores), counts, FIRST_REACH));
  return lists;
}

/** Each sequence's nearest others. They serve every fold, and take no memory for far pairs. */
class Shortlists {
  private readonly lists: (Shortlist | undefined)[];
  private readonly reaches: number[];
  private readonly scores: Int32Array;
  private spread?: Promise<void>;

  constructor(private readonly sequences: Sequences) {
    this.lists = sequences.distinct.map(() => undefined);
    this.reaches = sequences.distinct.map(() => FIRST_REACH);
    this.scores = new Int32Array(sequences.distinct.length);
  }

  of(place: number): Shortlist {
    const { aligner, distinct, counts } = this.sequences;
    return (this.lists[place] ??= shortlist(
      aligner.scores(distinct[place], this.scores),
      counts,
      this.reaches[place],
    ));
  }

  /** Makes a list longer, unless it holds every sequence. */
  lengthen(place: number): boolean {
    if (this.of(place).places.length === this.lists.length) return false;
    this.reaches[place] *= 4;
    this.lists[place] = undefined;
    return true;
  }

  /** In a large corpus, makes all the lists ahead of time on several threads. */
  async makeAll(threads: Threads): Promise<void> {
    const { distinct, counts } = this.sequences;
    const every = threads.count;
    if (distinct.length < WORTH_THREADS || every === 1) return;
    const inputs = () =>
      Array.from({ length: every }, (_, first) => ({ distinct, counts, first, every }));
    await (this.spread ??= threads.map('shortlists', inputs()).then((shares) => {
      shares.forEach((lists, first) =>
        lists.forEach((list, at) => (this.lists[first + at * every] = list)),
      );
    }));
  }
}

export const shortlistsOf = oncePer((sequences: Sequences) => new Shortlists(sequences));
