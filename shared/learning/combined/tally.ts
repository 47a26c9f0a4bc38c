/** The counts that measures, flags and the order model are made from, in one pass over an essay. */
import { extend } from '../../math/hash';
import type { Reading, Sentence } from './reading';
import { isSlip } from './slips';
import type { Token } from './tokens';

export interface Tally {
  words: Token[];
  /** Each different word once, and how often it occurs. */
  types: Token[];
  typeCounts: number[];
  /** For each word, its place in `types`. */
  typeOf: number[];
  /** The different content lemmas, and how often each occurs. */
  lemmas: number[];
  lemmaCounts: number[];
  /** For each sentence, the places in `lemmas` of its content words, each once. */
  sentenceLemmas: number[][];
  sentenceWords: number[];
  paragraphWords: number[];
  commas: number;
  otherMarks: number;
  misspelt: number;
  slips: number;
  strayCapitals: number;
  smallI: number;
  badSpaces: number;
}

export function tallyOf({ paragraphs }: Reading): Tally {
  const tally: Tally = {
    words: [],
    types: [],
    typeCounts: [],
    typeOf: [],
    lemmas: [],
    lemmaCounts: [],
    sentenceLemmas: [],
    sentenceWords: [],
    paragraphWords: [],
    commas: 0,
    otherMarks: 0,
    misspelt: 0,
    slips: 0,
    strayCapitals: 0,
    smallI: 0,
    badSpaces: 0,
  };
  const typePlaces = new Map<number, number>();
  const lemmaPlaces = new Map<number, number>();
  const lemmaOfType: number[] = [];
  const lastSentence: number[] = [];

  function newType(token: Token): number {
    if (token.lemma && !lemmaPlaces.has(token.lemma)) {
      lemmaPlaces.set(token.lemma, tally.lemmas.push(token.lemma) - 1);
      tally.lemmaCounts.push(0);
      lastSentence.push(-1);
    }
    lemmaOfType.push(lemmaPlaces.get(token.lemma) ?? -1);
    tally.typeCounts.push(0);
    typePlaces.set(token.id, tally.types.length);
    return tally.types.push(token) - 1;
  }

  function countMark({ tokens, spaced }: Sentence, at: number): void {
    const { text } = tokens[at];
    if (text === ',') tally.commas++;
    else if (text !== '.') return void tally.otherMarks++;
    if (at > 0 && spaced[at]) tally.badSpaces++;
    if (tokens[at + 1]?.isWord && !spaced[at + 1]) tally.badSpaces++;
  }

  function countSentence(sentence: Sentence): void {
    const { tokens } = sentence;
    const [number, wordsBefore] = [tally.sentenceWords.length, tally.words.length];
    const lemmas: number[] = [];
    if (!sentence.spaced[0]) tally.badSpaces++;
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      if (!token.isWord) {
        countMark(sentence, at);
        continue;
      }
      const type = typePlaces.get(token.id) ?? newType(token);
      tally.words.push(token);
      tally.typeOf.push(type);
      tally.typeCounts[type]++;
      const lemma = lemmaOfType[type];
      if (lemma >= 0) {
        tally.lemmaCounts[lemma]++;
        if (lastSentence[lemma] !== number) lemmas.push(lemma);
        lastSentence[lemma] = number;
      }
      if (token.class === 'unknown' && !(at > 0 && token.isCapitalised)) tally.misspelt++;
      if (token.text === 'i') tally.smallI++;
      if (at === 0) continue;
      const before = tokens[at - 1];
      if (token.isCapitalised && token.isFunctionWord && before.text !== '"')
        if (!/^I('|$)/.test(token.text)) tally.strayCapitals++;
      if (isSlip(before, token)) tally.slips++;
    }
    tally.sentenceLemmas.push(lemmas);
    tally.sentenceWords.push(tally.words.length - wordsBefore);
  }

  for (const sentences of paragraphs) {
    const wordsBefore = tally.words.length;
    sentences.forEach(countSentence);
    tally.paragraphWords.push(tally.words.length - wordsBefore);
  }
  return tally;
}

/** The hash of each run of three words. */
export const triplesOf = (words: readonly Token[]): number[] =>
  words.slice(2).map((word, at) => extend(extend(words[at].id, words[at + 1].id << 1), word.id));

/** The cosine of two short lists without repeats. */
export function overlap(a: readonly number[], b: readonly number[]): number {
  const others = a.length * b.length > 2000 ? new Set(b) : undefined;
  let shared = 0;
  for (const item of a) if (others ? others.has(item) : b.includes(item)) shared++;
  return shared && shared / Math.sqrt(a.length * b.length);
}
