/** What the labeller sees of an essay. Changing a feature needs a new `LABELLER_VERSION`. */
import { extend, hashOf } from '../../learning/combined/hash';
import { isContentWord } from '../contentWords';
import { shareInPrompt, wordsOf, type SplitEssay } from '../suggest';
import { CLUE, wordsClue } from './clues';
import { MOVE, MOVES, movesIn, type Move } from './moves';
import { Sheet } from './sheet';

export interface Sentence {
  text: string;
  hashes: number[];
  /** Its content words, cut short so that forms of one word match. */
  stems: Set<string>;
  moves: Move[];
  /** The move that it opens with; `MOVES` if none. */
  opening: number;
  promptShare: number;
}

/** Tables of transitions: within or between paragraphs, alone and with each opening move. */
export const TABLES = 2 * (MOVES + 2);

export function readSentences({ text, layout, prompt }: SplitEssay): Sentence[][] {
  const promptWords = new Set(wordsOf(prompt ?? ''));
  return layout.map((ranges) =>
    ranges.map((range) => {
      const sentence = text.slice(...range);
      const words = wordsOf(sentence);
      const moves = movesIn(words);
      return {
        text: sentence,
        hashes: words.map(hashOf),
        stems: new Set(words.filter(isContentWord).map((word) => word.slice(0, 5))),
        moves,
        opening: moves[0]?.at < 2 ? moves[0].move : MOVES,
        promptShare: promptWords.size ? shareInPrompt(words, promptWords) : -1,
      };
    }),
  );
}

const cap = Math.min;
/** 0, 1, 2, 3, 3, 4, 4, 4, 5…: finer among small numbers. */
const band = (n: number) => Math.round(2 * Math.log2(n + 1));
const level = (share: number) => Math.ceil(Math.sqrt(Math.max(0, share)) * 5);

function shared(stems: ReadonlySet<string>, has: (stem: string) => boolean): number {
  let found = 0;
  for (const stem of stems) if (has(stem)) found++;
  return found / (stems.size + 1);
}

function addWords(sheet: Sheet, hashes: readonly number[], weight: number, offset = 0): void {
  hashes.forEach((hash, at) => {
    sheet.wording(wordsClue(offset + at, 1), 1, hash, weight);
    if (at)
      sheet.wording(
        wordsClue(offset + at - 1, 2),
        2,
        extend(extend(1, hashes[at - 1]), hash),
        weight,
      );
  });
}

function addOpening(
  sheet: Sheet,
  kind: number,
  { hashes }: Sentence,
  words: number,
  clue?: number,
) {
  for (let at = 0, hash = 1; at < cap(words, hashes.length); at++)
    sheet.wording(clue ?? wordsClue(0, at + 1), kind, (hash = extend(hash, hashes[at])), 0.7);
}

/** 0 for the first of several, 1 in the middle, 2 for the last, 3 for the only one. */
const endOf = (index: number, length: number) =>
  length === 1 ? 3 : index === 0 ? 0 : index === length - 1 ? 2 : 1;

/** Which paragraphs and how many sentences each stem occurs in. */
function spreadOf(paragraphs: readonly Sentence[][]) {
  const spread = new Map<
    string,
    { first: number; last: number; paragraphs: number; uses: number }
  >();
  paragraphs.forEach((sentences, paragraph) => {
    for (const { stems } of sentences)
      for (const stem of stems) {
        const known = spread.get(stem);
        if (!known) spread.set(stem, { first: paragraph, last: paragraph, paragraphs: 1, uses: 1 });
        else {
          known.uses++;
          if (known.last !== paragraph) known.paragraphs++;
          known.last = paragraph;
        }
      }
  });
  return spread;
}

/** `byRules` has the rules' label for each sentence. */
export function sentenceSheet(paragraphs: readonly Sentence[][], byRules: string): Sheet {
  const sheet = new Sheet();
  const all = paragraphs.flat();
  const spread = spreadOf(paragraphs);
  const count = paragraphs.length;
  // A closing line or a signature is not the essay's last paragraph.
  const sizes = paragraphs.map((sentences) =>
    sentences.reduce((sum, { hashes }) => sum + hashes.length, 0),
  );
  let last = count - 1;
  while (last > 0 && sizes[last] < 12) last--;
  let first = 0;
  while (first < last && sizes[first] < 8) first++;
  const lastMet = new Array<number>(MOVES).fill(-1);
  let index = 0;

  paragraphs.forEach((sentences, paragraph) => {
    const zone =
      paragraph < first ? 4 : paragraph > last ? 5 : endOf(paragraph - first, last - first + 1);
    const [head] = sentences;
    const start = index;
    const centrality = sentences.map(({ stems }) =>
      shared(
        stems,
        (stem) =>
          spread.get(stem)!.paragraphs > cap(2, count - 1) ||
          (count < 3 && spread.get(stem)!.uses > 2),
      ),
    );
    const mostCentral = centrality.indexOf(Math.max(...centrality));

    sentences.forEach((sentence, place) => {
      const { text, hashes, stems, moves, opening } = sentence;
      const [before, after] = [all[index - 1], all[index + 1]] as (Sentence | undefined)[];
      const end = endOf(place, sentences.length);
      const left = sentences.length - 1 - place;
      const tenth = Math.floor((10 * index) / all.length);

      sheet.shape(CLUE.none, 0);
      sheet.shape(CLUE.place, 1, zone);
      sheet.shape(CLUE.place, 2, zone, end);
      sheet.shape(CLUE.place, 3, tenth);
      sheet.shape(CLUE.place, 4, zone, tenth >> 1, cap(count, 5));
      sheet.shape(CLUE.place, 5, cap(index, 6));
      sheet.shape(CLUE.place, 6, cap(all.length - 1 - index, 6));
      sheet.shape(CLUE.place, 7, cap(paragraph - first, 3), cap(last - paragraph, 3));
      sheet.shape(CLUE.placeInParagraph, 8, zone, cap(place, 4));
      sheet.shape(CLUE.placeInParagraph, 9, zone, cap(left, 3));
      sheet.shape(CLUE.placeInParagraph, 10, zone, end, band(sentences.length) >> 1);
      sheet.shape(CLUE.paragraph, 11, zone, band(sizes[paragraph]));
      sheet.shape(CLUE.length, 12, band(hashes.length), end);
      sheet.shape(CLUE.rule, 13, byRules.charCodeAt(index));
      sheet.shape(CLUE.rule, 14, byRules.charCodeAt(index), zone);
      sheet.shape(CLUE.punctuation, 15, +text.includes('?'), +/["“”]/.test(text), +/\d/.test(text));
      sheet.shape(CLUE.punctuation, 16, cap(text.split(',').length, 4), zone);
      if (sentence.promptShare >= 0)
        sheet.shape(CLUE.prompt, 17, level(sentence.promptShare), zone);

      sheet.shape(CLUE.theme, 20, level(centrality[place]), zone);
      sheet.shape(CLUE.theme, 21, +(place === mostCentral), zone);
      sheet.shape(
        CLUE.theme,
        22,
        level(shared(stems, (stem) => spread.get(stem)!.first <= first)),
        zone,
        +!place,
      );
      sheet.shape(
        CLUE.theme,
        23,
        level(shared(stems, (stem) => spread.get(stem)!.last >= last)),
        zone,
        +!place,
      );
      sheet.shape(
        CLUE.theme,
        24,
        level(shared(stems, (stem) => spread.get(stem)!.uses === 1)),
        zone,
      );
      if (before)
        sheet.shape(
          CLUE.before,
          25,
          level(shared(stems, (stem) => before.stems.has(stem))),
          +!place,
        );
      if (after)
        sheet.shape(CLUE.after, 26, level(shared(stems, (stem) => after.stems.has(stem))), +!left);

      for (const a of moves)
        for (const b of moves)
          if (a.at < b.at) sheet.shape(wordsClue(a.at, a.length), 53, a.move, b.move);
      for (const { move, at, length } of moves) {
        sheet.shape(wordsClue(at, length), 30, move, +(at < 3));
        sheet.shape(wordsClue(at, length), 31, move, zone, +!place);
        sheet.shape(wordsClue(at, length), 32, move, +(lastMet[move] < 0), tenth >> 2);
      }
      lastMet.forEach((met, move) => {
        if (met >= start)
          sheet.shape(CLUE.before, 33, move, cap(index - met, 2), +(opening === MOVE.contrasting));
      });
      if (left)
        for (const { move, at } of after!.moves) sheet.shape(CLUE.after, 34, move, +(at < 2));
      if (place) {
        sheet.shape(CLUE.paragraph, 35, head.opening, zone);
        sheet.shape(CLUE.before, 36, before!.opening, opening);
        addOpening(sheet, 3, head, 2, CLUE.paragraph);
        addOpening(sheet, 4, before!, 2, CLUE.before);
      }
      if (left) addOpening(sheet, 5, after!, 2, CLUE.after);
      addOpening(sheet, 6, sentence, 3);
      addWords(sheet, hashes, 2 / Math.sqrt(hashes.length + 4));

      for (const { move, at } of moves)
        if (at < 3 || move === MOVE.attributing || move === MOVE.opining) lastMet[move] = index;
      sheet.endUnit(+!place, 2 + 2 * opening + +!place);
      index++;
    });
  });
  return sheet;
}

/** `labels` has the labels of each paragraph's sentences, and `votes` what those vote for. */
export function paragraphSheet(
  paragraphs: readonly Sentence[][],
  labels: readonly string[],
  votes: string,
): Sheet {
  const sheet = new Sheet();
  paragraphs.forEach((sentences, paragraph) => {
    const zone = endOf(paragraph, paragraphs.length);
    const words = sentences.reduce((sum, { hashes }) => sum + hashes.length, 0);
    const row = labels[paragraph];
    sheet.shape(CLUE.none, 0);
    sheet.shape(CLUE.place, 1, zone);
    sheet.shape(CLUE.place, 2, cap(paragraph, 5));
    sheet.shape(CLUE.place, 3, cap(paragraphs.length - 1 - paragraph, 5));
    sheet.shape(CLUE.length, 4, band(words));
    sheet.shape(CLUE.length, 5, band(sentences.length));
    sheet.shape(CLUE.sentences, 6, votes.charCodeAt(paragraph));
    sheet.shape(CLUE.sentences, 7, row.charCodeAt(0));
    sheet.shape(CLUE.sentences, 8, row.charCodeAt(row.length - 1));
    for (const label of new Set(row)) sheet.shape(CLUE.sentences, 9, label.charCodeAt(0));
    sheet.shape(CLUE.punctuation, 10, +sentences.some(({ text }) => text.includes('?')));
    sheet.shape(CLUE.punctuation, 11, +sentences.some(({ text }) => /["“”]/.test(text)));
    sheet.shape(CLUE.punctuation, 12, +sentences.some(({ text }) => /\d/.test(text)));
    addOpening(sheet, 6, sentences[0], 3);
    let offset = 0;
    sentences.forEach(({ hashes, moves }, place) => {
      for (const { move, at, length } of moves)
        if (!place || at < 2)
          sheet.shape(wordsClue(offset + at, length), 13, move, +!place, +(at < 2));
      addWords(sheet, hashes, 2 / Math.sqrt(words + 4), offset);
      offset += hashes.length;
    });
    sheet.endUnit(0, 2 + 2 * sentences[0].opening);
  });
  return sheet;
}
