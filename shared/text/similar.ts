/** Finds essays that are nearly the same, in time that grows with their number and not its square. */

/** The share of three-word runs that two essays must have in common. */
const NEAR = 0.5;
const BINS = 64;
/** Essays become candidates when two neighbouring bins of their MinHash sketches match. */
const BANDS = BINS / 2;
const MOST_CANDIDATES_PER_BAND = 4;
const FEWEST_RUNS = 20;

function mix(value: number): number {
  const stirred = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  return Math.imul(stirred ^ (stirred >>> 15), 0x2c1b3c6d) ^ (stirred >>> 13);
}

/** A hash of each run of three words, whatever their case and punctuation. */
function runsOf(text: string, room: Int32Array): Int32Array {
  let count = 0;
  let word = 0;
  let previous = 0;
  let earlier = 0;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) | 32 : 0;
    if ((code >= 97 && code <= 122) || (code >= 192 && code < 0x2000) || code > 0x3000) {
      word = (Math.imul(word, 31) + code) | 0;
    } else if (word) {
      const run = word + Math.imul(previous, 0x9e3779b1) + Math.imul(earlier, 0x85ebca6b);
      room[count++] = mix(run | 0) >>> 2;
      earlier = previous;
      previous = word;
      word = 0;
    }
  }
  return room.slice(0, count);
}

function sketch(runs: Int32Array, bins: Int32Array): void {
  for (let i = 0; i < runs.length; i++) {
    const bin = runs[i] % BINS;
    if (bins[bin] < 0 || runs[i] < bins[bin]) bins[bin] = runs[i];
  }
}

function likeness(sketches: Int32Array, one: number, other: number): number {
  let same = 0;
  let used = 0;
  for (let bin = 0; bin < BINS; bin++) {
    const a = sketches[one * BINS + bin];
    const b = sketches[other * BINS + bin];
    if (a >= 0 || b >= 0) used++;
    if (a >= 0 && a === b) same++;
  }
  return same / used;
}

/** Sorts both in place. */
function sharedRuns(a: Int32Array, b: Int32Array): number {
  a.sort();
  b.sort();
  let both = 0;
  let either = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length; either++) {
    const run = j === b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
    const from = i + j;
    while (i < a.length && a[i] === run) i++;
    const between = i + j;
    while (j < b.length && b[j] === run) j++;
    if (from < between && between < i + j) both++;
  }
  return both / either;
}

export interface Likeness {
  /** The place of an earlier text. */
  other: number;
  share: number;
}

/** For each text from `from` on, the earlier one that it is most like, if that is near. */
export function nearDuplicates(texts: readonly string[], from = 0): (Likeness | undefined)[] {
  const room = new Int32Array(texts.reduce((most, { length }) => Math.max(most, length), 0));
  const runs = texts.map((text) => runsOf(text, room));
  const sketches = new Int32Array(texts.length * BINS).fill(-1);
  // The bands of all texts are numbered in turn. Equal ones form a chain from the first of them.
  const firstBands = new Map<number, number>();
  const nextBands = new Int32Array(texts.length * BANDS).fill(-1);
  const found = runs.map((own, index) => {
    if (own.length < FEWEST_RUNS) return undefined;
    sketch(own, sketches.subarray(index * BINS));
    let other = -1;
    let most = 0.6 * NEAR;
    for (let band = index * BANDS; band < (index + 1) * BANDS; band++) {
      if (sketches[2 * band] < 0 || sketches[2 * band + 1] < 0) continue;
      const key = mix(sketches[2 * band] + mix(sketches[2 * band + 1])) >> 1;
      let at = firstBands.get(key) ?? -1;
      if (at < 0) firstBands.set(key, band);
      for (let length = 1; at >= 0 && at !== band; at = nextBands[at], length++) {
        const candidate = Math.floor(at / BANDS);
        const isWanted = index >= from && candidate !== index && candidate !== other;
        const estimate = isWanted ? likeness(sketches, index, candidate) : 0;
        if (estimate > most) [other, most] = [candidate, estimate];
        if (nextBands[at] < 0 && length < MOST_CANDIDATES_PER_BAND) nextBands[at] = band;
      }
    }
    const share = other < 0 ? 0 : sharedRuns(own, runs[other]);
    return share >= NEAR ? { other, share } : undefined;
  });
  return found.slice(from);
}
