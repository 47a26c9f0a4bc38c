import { sum, sumBy } from 'es-toolkit';
import { hashOf } from '../../math/hash';
import { CLUE, wordsClue } from './clues';
import { addOpening, addWords, band, cap, endOf, ZONE, type Sentence } from './features';
import { MOVE, MOVES } from './moves';
import { Sheet } from './sheet';
import { level, shared, themeOf } from './theme';

/** `byRules` has the rules' label for each sentence. */
export function sentenceSheet(paragraphs: readonly Sentence[][], byRules: string): Sheet {
  const sheet = new Sheet(0.35);
  const all = paragraphs.flat();
  const count = paragraphs.length;
  // A closing line or a signature is not the essay's last paragraph.
  const sizes = paragraphs.map((sentences) => sumBy(sentences, ({ hashes }) => hashes.length));
  let last = count - 1;
  while (last > 0 && sizes[last] < 12) last--;
  let first = 0;
  while (first < last && sizes[first] < 8) first++;
  const addTheme = themeOf(paragraphs, first, last);
  const meanLength = sum(sizes) / all.length;
  const lastMet = new Array<number>(MOVES).fill(-1);
  let index = 0;

  paragraphs.forEach((sentences, paragraph) => {
    const zone =
      paragraph < first
        ? ZONE.before
        : paragraph > last
          ? ZONE.after
          : endOf(paragraph - first, last - first + 1);
    const [head] = sentences;
    const start = index;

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
      sheet.shape(CLUE.placeInParagraph, 11, zone, band(sizes[paragraph]));
      sheet.shape(CLUE.length, 12, band(hashes.length), end);
      sheet.shape(CLUE.rule, 13, byRules.charCodeAt(index));
      sheet.shape(CLUE.rule, 14, byRules.charCodeAt(index), zone);
      sheet.shape(CLUE.punctuation, 15, +text.includes('?'), +/["“”]/.test(text), +/\d/.test(text));
      sheet.shape(CLUE.punctuation, 16, cap(text.split(',').length, 4), zone);
      if (sentence.promptShare >= 0)
        sheet.shape(CLUE.prompt, 17, level(sentence.promptShare), zone);

      sheet.measure(CLUE.length, 18, 0, +!place, Math.log((hashes.length + 1) / 20));
      sheet.measure(CLUE.length, 18, 1, +!place, Math.log((hashes.length + 1) / (meanLength + 1)));
      if (zone === ZONE.middle)
        sheet.measure(CLUE.placeInParagraph, 18, 2, +!place, Math.log((sizes[paragraph] + 1) / 80));
      addTheme(sheet, paragraph, place, zone);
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
      for (const { move } of before?.moves ?? [])
        sheet.shape(CLUE.before, 61, move, +!place, +(opening === MOVE.contrasting));
      if (!place) {
        const ahead = sentences.slice(1, 6).flatMap((other) => other.moves);
        for (const kind of new Set(ahead.map(({ move, at }) => 2 * move + +(at < 2))))
          sheet.shape(CLUE.after, 62, kind, zone);
      } else {
        for (const { move } of head.moves) sheet.shape(CLUE.paragraph, 60, move, zone);
        sheet.shape(CLUE.paragraph, 35, head.opening, zone);
        sheet.shape(CLUE.before, 36, before!.opening, opening);
        addOpening(sheet, 3, head, 2, CLUE.paragraph);
        addOpening(sheet, 4, before!, 2, CLUE.before);
      }
      if (left) addOpening(sheet, 5, after!, 2, CLUE.after);
      addOpening(sheet, 6, sentence, 3);
      const weight = 1 / Math.sqrt(hashes.length + 4);
      addWords(sheet, hashes, 1.6 * weight);
      for (const stem of stems) sheet.wording(CLUE.none, 21, hashOf(stem), 1.2 * weight);
      hashes.slice(0, 6).forEach((hash, at) => sheet.wording(wordsClue(at, 1), 23, hash, 0.3));
      if (hashes.length) sheet.wording(wordsClue(hashes.length - 1, 1), 22, hashes.at(-1)!, 0.4);

      for (const { move, at } of moves)
        if (at < 3 || move === MOVE.attributing || move === MOVE.opining) lastMet[move] = index;
      sheet.endUnit(+!place, 2 + 2 * opening + +!place);
      index++;
    });
  });
  return sheet;
}
