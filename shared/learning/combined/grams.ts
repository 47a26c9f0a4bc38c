/**
 * The sets of hashed n-grams behind the cosine kernels. None crosses a sentence's end, so moving
 * sentences about leaves them much as they were, and the order model alone answers for order.
 */
import type { Labelling } from '../../domain/layout';
import { extend, hashOf } from '../../math/hash';
import { BucketSet } from './bucketSet';
import type { Reading, Sentence } from './reading';

const TEXT_CHANNELS = ['letters', 'skeleton', 'classes'] as const;
export type TextChannel = (typeof TEXT_CHANNELS)[number];
export const CHANNELS = [...TEXT_CHANNELS, 'labels'] as const;
export type Channel = (typeof CHANNELS)[number];

export const byChannel = <T>(make: (channel: Channel) => T) =>
  Object.fromEntries(CHANNELS.map((channel) => [channel, make(channel)])) as Record<Channel, T>;

/** Few buckets keep a table in the processor's cache; these leave collisions rare enough. */
const BITS: Record<Channel, number> = { letters: 19, skeleton: 18, classes: 18, labels: 14 };
export const BUCKETS = byChannel((channel) => 1 << BITS[channel]);

const SPACE = 32;
const [SENTENCE_EDGE, PARAGRAPH_EDGE] = [hashOf('sentence edge'), hashOf('paragraph edge')];

const sets = byChannel((channel) => new BucketSet(BITS[channel]));

/** Character 1- to 5-grams, with case kept and white space as one space. */
function addLetters(set: BucketSet, { tokens, spaced }: Sentence, first: number): void {
  let one = extend(1, SPACE);
  let two = 2;
  let three = 3;
  let four = 4;
  for (let at = 0; at <= tokens.length; at++) {
    const text = at < tokens.length ? tokens[at].text : ' ';
    const source = first + Math.min(at, tokens.length - 1);
    for (let i = at > 0 && at < tokens.length && spaced[at] ? -1 : 0; i < text.length; i++) {
      const code = i < 0 ? SPACE : text.charCodeAt(i);
      set.add(extend(four, code), source);
      set.add((four = extend(three, code)), source);
      set.add((three = extend(two, code)), source);
      set.add((two = extend(one, code)), source);
      set.add((one = extend(1, code)), source);
    }
  }
}

/** Runs of up to `longest` symbols, where the first and last symbols stand for edges. */
function addRuns(set: BucketSet, symbols: readonly number[], longest: number, first = 0): void {
  for (let start = 0; start < symbols.length; start++) {
    const stop = Math.min(start + longest, symbols.length);
    for (let end = start, hash = 1; end < stop; end++) {
      const middle = Math.min(Math.max(((start + end) >> 1) - 1, 0), symbols.length - 3);
      set.add((hash = extend(hash, symbols[end])), first + middle);
    }
  }
}

/** With `sources`, also notes there which token of the essay each n-gram first came from. */
export function textGrams(reading: Reading, channel: TextChannel, sources?: number[]): Uint32Array {
  const set = sets[channel];
  set.sources = sources;
  let first = 0;
  for (const paragraph of reading.paragraphs)
    for (const sentence of paragraph) {
      if (channel === 'letters') addLetters(set, sentence, first);
      else {
        const symbols = [sentence === paragraph[0] ? PARAGRAPH_EDGE : SENTENCE_EDGE];
        for (const token of sentence.tokens)
          symbols.push(channel === 'skeleton' ? token.skeleton : token.tag);
        symbols.push(SENTENCE_EDGE);
        addRuns(set, symbols, channel === 'skeleton' ? 3 : 4, first);
      }
      first += sentence.tokens.length;
    }
  set.sources = undefined;
  return set.take();
}

/** Where each paragraph of a reading stands in the layout, and each of its sentences. */
export type Places = readonly { paragraph: number; sentences: number[] }[];

/** The 2010 paper's evidence as features: runs of the outline, and of each paragraph's labels. */
export function labelGrams(places: Places, labels: Labelling): Uint32Array {
  const set = sets.labels;
  const outline = places.map(({ paragraph }) => labels.outline.charCodeAt(paragraph));
  addRuns(set, [PARAGRAPH_EDGE, ...outline, PARAGRAPH_EDGE], 4);
  places.forEach(({ paragraph, sentences }, at) => {
    const row = sentences.map((place) =>
      extend(SENTENCE_EDGE, labels.sentences[paragraph].charCodeAt(place)),
    );
    const edge = extend(SENTENCE_EDGE, ~outline[at]);
    addRuns(set, [edge, ...row, edge], 2);
    for (const label of row) set.add(extend(~label, outline[at]));
  });
  return set.take();
}
