/** What the order model sees of each sentence and paragraph. None of it depends on their order. */
import { extend } from '../../math/hash';
import { BucketSet } from './bucketSet';
import type { Reading, Sentence } from './reading';
import { overlap, type Tally } from './tally';

export const CUE_BITS = 16;

/** The cues of unit `i` are `cues[ends[i - 1] ?? 0]` up to `cues[ends[i]]`. */
export interface Units {
  cues: Uint16Array;
  ends: Uint32Array;
}

export interface OrderCues {
  sentences: Units;
  paragraphs: Units;
  /** Sentences in each paragraph. */
  sizes: number[];
  /** How much more neighbouring sentences share than sentences a little apart, as a z score. */
  flow: number;
}

const [OPENING, SHAPE, WORD, PAIR, END, SIZE, ECHO, KEY, LATER, CLOSING] = Array.from(
  { length: 10 },
  (_, kind) => extend(kind + 1, 77),
);
/** Sentences further apart than this are not compared, which keeps the work linear. */
const REACH = 8;

const set = new BucketSet(CUE_BITS);
const band = (value: number) => Math.round(2 * Math.log2(1 + value));

function addOpening({ tokens }: Sentence, kind: number): void {
  for (let at = 0, words = kind, shape = kind ^ SHAPE; at < 3 && at < tokens.length; at++) {
    set.add((words = extend(words, tokens[at].id)));
    set.add((shape = extend(shape, tokens[at].skeleton)));
  }
  for (let at = 0; at < 5 && at < tokens.length; at++) set.add(extend(~kind, tokens[at].id));
}

function addWords({ tokens }: Sentence): void {
  for (const { id } of tokens) set.add(extend(WORD, id));
}

function pack(units: Uint32Array[]): Units {
  let total = 0;
  const ends = Uint32Array.from(units, ({ length }) => (total += length));
  const cues = new Uint16Array(total);
  units.forEach((unit, at) => cues.set(unit, ends[at] - unit.length));
  return { cues, ends };
}

function flowOf(sentences: readonly number[][]): number {
  let [near, total, squares, pairs] = [0, 0, 0, 0];
  for (let i = 1; i < sentences.length; i++)
    for (let j = Math.max(0, i - REACH); j < i; j++) {
      const shared = Math.sqrt(overlap(sentences[i], sentences[j]));
      if (j === i - 1) near += shared;
      total += shared;
      squares += shared * shared;
      pairs++;
    }
  const neighbours = sentences.length - 1;
  const variance = squares / pairs - (total / pairs) ** 2;
  return variance > 1e-6
    ? (near - (neighbours * total) / pairs) / Math.sqrt(neighbours * variance)
    : 0;
}

export function orderCuesOf({ paragraphs }: Reading, tally: Tally): OrderCues {
  let next = 0;
  const lemmasBy = paragraphs.map(({ length }) =>
    tally.sentenceLemmas.slice(next, (next += length)),
  );
  const paragraphLemmas = lemmasBy.map((sentences) => [...new Set(sentences.flat())]);
  const spread = new Uint16Array(tally.lemmas.length);
  for (const lemmas of paragraphLemmas) for (const lemma of lemmas) spread[lemma]++;

  // An introduction or a conclusion echoes the rest, and uses the essay's key words.
  function addEchoes(lemmas: readonly number[], kind: number): void {
    const share = (count: number) => Math.round((6 * count) / (lemmas.length + 1));
    const echoes = lemmas.filter((lemma) => spread[lemma] > 1).length;
    const keys = lemmas.filter((lemma) => tally.lemmaCounts[lemma] > 3).length;
    for (let step = share(echoes); step > 0; step--) set.add(extend(kind ^ ECHO, step));
    for (let step = share(keys); step > 0; step--) set.add(extend(kind ^ KEY, step));
  }

  const sentences = paragraphs.flat().map((sentence, at) => {
    const { tokens } = sentence;
    addOpening(sentence, OPENING);
    addWords(sentence);
    for (let i = 1; i < tokens.length; i++)
      if (tokens[i - 1].isFunctionWord)
        set.add(extend(extend(PAIR, tokens[i - 1].id), tokens[i].id));
    set.add(extend(END, tokens[tokens.length - 1].tag));
    set.add(extend(SIZE, band(tokens.length)));
    addEchoes(tally.sentenceLemmas[at], 0);
    return set.take();
  });

  const wholes = paragraphs.map((paragraph, at) => {
    addOpening(paragraph[0], OPENING);
    for (const { id } of paragraph[0].tokens) set.add(extend(LATER, id));
    addOpening(paragraph[paragraph.length - 1], CLOSING);
    paragraph.forEach(addWords);
    const size = (8 * tally.paragraphWords[at] * paragraphs.length) / tally.words.length;
    for (let step = band(size); step > 0; step--) set.add(extend(SIZE, step));
    addEchoes(paragraphLemmas[at], 0);
    addEchoes(lemmasBy[at][0], OPENING);
    addEchoes(lemmasBy[at][paragraph.length - 1], CLOSING);
    return set.take();
  });

  return {
    sentences: pack(sentences),
    paragraphs: pack(wholes),
    sizes: paragraphs.map(({ length }) => length),
    flow: flowOf(tally.sentenceLemmas),
  };
}
