import { padded, Workspace } from './workspace';

/** From this share of the sets on, a member is cheaper as a column of bits than as a list. */
const FREQUENT_SHARE = 1 / 14;

/** In how many of the sets each number below `universe` occurs. */
export function occurrences(sets: readonly Uint32Array[], universe: number): Int32Array {
  const counts = new Int32Array(universe);
  for (const set of sets) for (let at = 0; at < set.length; at++) counts[set[at]]++;
  return counts;
}

/** What a member of a set weighs when the set is a vector of length one. */
export const memberWeight = (set: Uint32Array): number => 1 / Math.sqrt(set.length || 1);

/** Where a row begins in a packed lower triangle. */
export const rowStart = (row: number): number => (row * (row + 1)) / 2;

/**
 * The cosines between sets of numbers below `universe`, as a packed lower triangle. Frequent
 * members are compared 64 at a time as bits, and rare ones through an inverted index.
 */
export function setCosines(sets: readonly Uint32Array[], universe: number): Float32Array {
  // Each count becomes a place: a list's start (above 0), a bit (below 0), or 0 for a lone member.
  const places = occurrences(sets, universe);
  const frequent = Math.max(2, sets.length * FREQUENT_SHARE);
  let [bits, listed] = [0, 1];
  for (let member = 0; member < universe; member++) {
    const count = places[member];
    if (count < 2) places[member] = 0;
    else if (count >= frequent) places[member] = -++bits;
    else [places[member], listed] = [listed, listed + count + 1];
  }

  const words = padded((bits >> 5) + 1);
  const space = new Workspace(sets.length * words + padded(sets.length));
  const bitRows = space.integers(sets.length * words);
  const shared = space.floats(sets.length);
  // A list holds its length and then the rows seen so far.
  const lists = new Uint16Array(listed);
  const rare = new Int32Array(sets.length);
  const weights = Float32Array.from(sets, memberWeight);
  const cosines = new Float32Array(rowStart(sets.length));

  function enter(set: Uint32Array, row: number): void {
    for (let at = 0; at < set.length; at++) {
      const place = places[set[at]];
      if (place < 0) bitRows[row * words + (~place >> 5)] |= 1 << (~place & 31);
      else if (place > 0) {
        const end = place + ++lists[place];
        for (let next = place + 1; next < end; next++) rare[lists[next]]++;
        lists[end] = row;
      }
    }
  }

  sets.forEach((set, row) => {
    enter(set, row);
    space.loops.sharedBits(bitRows.byteOffset, 4 * words, row, shared.byteOffset);
    const start = rowStart(row);
    for (let other = 0; other < row; other++)
      cosines[start + other] = (shared[other] + rare[other]) * weights[row] * weights[other];
    cosines[start + row] = set.length ? 1 : 0;
    rare.fill(0, 0, row);
  });
  return cosines;
}
