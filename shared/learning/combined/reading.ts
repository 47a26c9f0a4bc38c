import type { Layout } from '../../domain/layout';
import { extend } from '../../math/hash';
import { TOKEN, tokenOf, type Token } from './tokens';

export interface Sentence {
  tokens: Token[];
  /** Whether white space comes before each token. */
  spaced: boolean[];
  /** Its paragraph in the layout, and its place there. */
  paragraph: number;
  place: number;
}

/** An essay as the scorer sees it: what it repeats at length is there only once. */
export interface Reading {
  paragraphs: Sentence[][];
  sentences: Sentence[];
  /** The share of its words that were left out as repeats. */
  repeated: number;
}

/** Longer than the phrases that a writer takes up again from the prompt or the thesis. */
const REPEAT_WORDS = 24;
const BASE = 0x01000193;
const BASE_TO_THE_LENGTH = Array.from({ length: REPEAT_WORDS }).reduce<number>(
  (power) => Math.imul(power, BASE),
  1,
);

/** Marks the words of every long run that has come before. */
function repeats(ids: readonly number[]): Uint8Array {
  const marked = new Uint8Array(ids.length);
  const mask = (1 << (34 - Math.clz32(ids.length))) - 1;
  const ends = new Int32Array(mask + 1);
  const hashes = new Int32Array(ids.length);
  for (let at = 0, hash = 0; at < ids.length; at++) {
    const leaving = at < REPEAT_WORDS ? 0 : Math.imul(ids[at - REPEAT_WORDS], BASE_TO_THE_LENGTH);
    hashes[at] = hash = (Math.imul(hash, BASE) + ids[at] - leaving) | 0;
    if (at < REPEAT_WORDS - 1) continue;
    let slot = extend(hash, 0) & mask;
    while (ends[slot] && hashes[ends[slot]] !== hash) slot = (slot + 1) & mask;
    if (ends[slot]) marked.fill(1, at + 1 - REPEAT_WORDS, at + 1);
    else ends[slot] = at;
  }
  return marked;
}

function split(text: string, [start, end]: Layout[0][0], paragraph: number, place: number) {
  const sentence: Sentence = { tokens: [], spaced: [], paragraph, place };
  const part = text.slice(start, end);
  let at = 0;
  for (const written of part.match(TOKEN) ?? []) {
    const first = written.charCodeAt(0);
    const from = at;
    while (part.charCodeAt(at) !== first) at++;
    sentence.tokens.push(tokenOf(written));
    sentence.spaced.push(from > 0 ? at > from : start === 0 || /\s/.test(text[start - 1]));
    at += written.length;
  }
  return sentence;
}

export function readEssay({ text, layout }: { text: string; layout: Layout }): Reading {
  const ids: number[] = [];
  const whole = layout.map((ranges, paragraph) =>
    ranges.map((range, place) => {
      const sentence = split(text, range, paragraph, place);
      for (const token of sentence.tokens) if (token.isWord) ids.push(token.id);
      return sentence;
    }),
  );
  const marked = repeats(ids);
  const repeatedWords = marked.reduce((total, mark) => total + mark, 0);

  let next = 0;
  function withoutRepeats(sentence: Sentence): Sentence {
    // A mark goes the way of the word before it.
    let isKept = !marked[next];
    const kept = sentence.tokens.map((token) =>
      token.isWord ? (isKept = !marked[next++]) : isKept,
    );
    const only = <T>(items: T[]) => items.filter((_, at) => kept[at]);
    return { ...sentence, tokens: only(sentence.tokens), spaced: only(sentence.spaced) };
  }
  const paragraphs = whole
    .map((sentences) => (repeatedWords ? sentences.map(withoutRepeats) : sentences))
    .map((sentences) => sentences.filter(({ tokens }) => tokens.some((token) => token.isWord)))
    .filter((sentences) => sentences.length);
  return { paragraphs, sentences: paragraphs.flat(), repeated: repeatedWords / (ids.length || 1) };
}
