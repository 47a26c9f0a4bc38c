/** Label subsequences, which need not be contiguous, and the choice of the most telling ones. */
import { oncePer } from '../../domain/oncePer';
import { pointIndex, type Scale } from '../../domain/scale';
import { informationGain } from '../../math/informationGain';
import type { Training } from '../system';
import type { Sequences } from './sequences';

const LONGEST = 5;

export function hasSubsequence(sequence: string, wanted: string): boolean {
  let found = 0;
  for (let at = 0; at < sequence.length && found < wanted.length; at++)
    if (sequence.charCodeAt(at) === wanted.charCodeAt(found)) found++;
  return found === wanted.length;
}

/** Every subsequence in the essays, numbered, and the numbers that each essay has. */
const inventoryOf = oncePer(({ distinct, ofEssay }: Sequences) => {
  const alphabet = [...new Set(distinct.join('').split(''))];
  const width = alphabet.length;
  // A prefix tree whose node 0 is the empty subsequence.
  const names = [''];
  const children: number[] = new Array(width).fill(0);
  const lastSeenIn = [-1];
  const found: number[] = [];

  /** For each place and label, the place after that label's next occurrence, or 0. */
  const jumps = distinct.map((sequence) => {
    const next = new Int32Array((sequence.length + 1) * width);
    for (let at = sequence.length - 1; at >= 0; at--) {
      next.copyWithin(at * width, (at + 1) * width, (at + 2) * width);
      next[at * width + alphabet.indexOf(sequence[at])] = at + 1;
    }
    return next;
  });

  function extend(essay: number, next: Int32Array, node: number, from: number, room: number) {
    for (let label = 0; label < width; label++) {
      const after = next[from * width + label];
      if (!after) continue;
      let child = children[node * width + label];
      if (!child) {
        child = children[node * width + label] = names.push(names[node] + alphabet[label]) - 1;
        for (let slot = 0; slot < width; slot++) children.push(0);
        lastSeenIn.push(-1);
      }
      if (lastSeenIn[child] !== essay) found.push(child);
      lastSeenIn[child] = essay;
      if (room > 1) extend(essay, next, child, after, room - 1);
    }
  }

  const present = ofEssay.map((places, essay) => {
    found.length = 0;
    for (const place of places) extend(essay, jumps[place], 0, 0, LONGEST);
    return names.length <= 2 ** 16 ? new Uint16Array(found) : new Uint32Array(found);
  });
  return { names, present };
});

/** The training essays' subsequences of highest information gain. Ties go to the shorter one. */
export function mostTelling(
  sequences: Sequences,
  { rows, scores }: Training,
  scale: Scale,
  wanted: number,
): { labels: string; gain: number }[] {
  const { names, present } = inventoryOf(sequences);
  const { gains, holders } = informationGain(
    rows.map((row) => present[row]),
    scores.map((score) => pointIndex(scale, score)),
    names.length,
  );
  const least = gains.slice().sort().at(-wanted) ?? -Infinity;
  const best: { labels: string; gain: number }[] = [];
  for (let at = 0; at < names.length; at++)
    if (holders[at] && gains[at] >= least) best.push({ labels: names[at], gain: gains[at] });
  best.sort(
    (a, b) =>
      b.gain - a.gain || a.labels.length - b.labels.length || (a.labels < b.labels ? -1 : 1),
  );
  return best.slice(0, wanted);
}

const knownHolders = oncePer<Sequences, [], Map<string, Uint8Array>>(() => new Map());

/** For each essay, 1 if one of its sequences has the subsequence. */
export function holdersOf(sequences: Sequences, wanted: string): Uint8Array {
  const known = knownHolders(sequences);
  if (!known.has(wanted)) {
    const has = sequences.distinct.map((sequence) => hasSubsequence(sequence, wanted));
    const holders = new Uint8Array(sequences.ofEssay.length);
    sequences.ofEssay.forEach((places, row) => {
      for (const place of places) if (has[place]) holders[row] = 1;
    });
    known.set(wanted, holders);
  }
  return known.get(wanted)!;
}
