/** Finds essays that are nearly the same, in time that grows with their number and not its square. */

/** The share of three-word runs that two essays must have in common. */
const NEAR = 0.5;
const BINS = 64;
/** Essays become candidates when two neighbouring bins of their MinHash sketches match. */
const BAND = 2;
const MOST_CANDIDATES_PER_BAND = 4;
const FEWEST_RUNS = 20;

function mix(value: number): number {
  const stirred = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  return Math.imul(stirred ^ (stirred >>> 15), 0x2c1b3c6d) ^ (stirred >>> 13);
}

/** A hash of each run of three words, whatever their case and punctuation. */
function runsOf(text: string): number[] {
  const runs: number[] = [];
  let [word, previous, earlier] = [0, 0, 0];
  for (let i = 0; i <= text.length; i++) {
    const code = text.charCodeAt(i) | 32;
    if ((code >= 97 && code <= 122) || (code >= 192 && code < 0x2000) || code > 0x3000) {
      word = (Math.imul(word, 31) + code) | 0;
    } else if (word) {
      runs.push(mix(word + Math.imul(previous, 0x9e3779b1) + Math.imul(earlier, 0x85ebca6b)) >>> 2);
      earlier = previous;
      previous = word;
      word = 0;
    }
  }
  return runs;
}

function sketchOf(runs: readonly number[]): Int32Array {
  const sketch = new Int32Array(BINS).fill(-1);
  for (const run of runs) {
    const bin = run % BINS;
    if (sketch[bin] < 0 || run < sketch[bin]) sketch[bin] = run;
  }
  return sketch;
}

function likeness(a: Int32Array, b: Int32Array): number {
  let [same, used] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    if (a[bin] >= 0 || b[bin] >= 0) used++;
    if (a[bin] >= 0 && a[bin] === b[bin]) same++;
  }
  return same / used;
}

function sharedRuns(a: string, b: string): number {
  const [first, second] = [new Set(runsOf(a)), new Set(runsOf(b))];
  const both = [...first].filter((run) => second.has(run)).length;
  return both / (first.size + second.size - both);
}

export interface Likeness {
  /** The place of an earlier text. */
  other: number;
  share: number;
}

/** For each text from `from` on, the earlier one that it is most like, if that is near. */
export function nearDuplicates(texts: readonly string[], from = 0): (Likeness | undefined)[] {
  const sketches: Int32Array[] = [];
  const buckets = new Map<number, number[]>();
  const found = texts.map((text, index) => {
    const runs = runsOf(text);
    const sketch = (sketches[index] = sketchOf(runs));
    if (runs.length < FEWEST_RUNS) return undefined;
    let [other, most] = [-1, 0.6 * NEAR];
    for (let bin = 0; bin < BINS; bin += BAND) {
      if (sketch[bin] < 0 || sketch[bin + 1] < 0) continue;
      const key = mix(sketch[bin] + mix(sketch[bin + 1])) >> 1;
      const bucket = buckets.get(key);
      if (!bucket) buckets.set(key, [index]);
      for (const candidate of bucket ?? []) {
        const estimate = candidate === index ? 0 : likeness(sketch, sketches[candidate]);
        if (estimate > most) [other, most] = [candidate, estimate];
      }
      if (bucket && bucket.length < MOST_CANDIDATES_PER_BAND) bucket.push(index);
    }
    const share = other < 0 || index < from ? 0 : sharedRuns(text, texts[other]);
    return share >= NEAR ? { other, share } : undefined;
  });
  return found.slice(from);
}
