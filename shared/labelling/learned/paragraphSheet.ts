import { CLUE, wordsClue } from './clues';
import { addOpening, addWords, band, cap, endOf, type Sentence } from './features';
import { Sheet } from './sheet';

/** `labels` has the labels of each paragraph's sentences, and `votes` what those vote for. */
export function paragraphSheet(
  paragraphs: readonly Sentence[][],
  labels: readonly string[],
  votes: string,
): Sheet {
  // An essay has few paragraphs, so each has to teach more than a sentence does.
  const sheet = new Sheet(1.5);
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
    sheet.shape(CLUE.length, 14, cap(sentences.length, 8));
    sheet.shape(CLUE.length, 15, +(sentences.length < 3), zone);
    sheet.shape(CLUE.opening, 16, sentences[0].opening, zone);
    sheet.shape(CLUE.sentences, 6, votes.charCodeAt(paragraph));
    sheet.shape(CLUE.sentences, 7, row.charCodeAt(0));
    sheet.shape(CLUE.sentences, 8, row.charCodeAt(row.length - 1));
    for (const label of new Set(row)) sheet.shape(CLUE.sentences, 9, label.charCodeAt(0));
    sheet.shape(CLUE.punctuation, 10, +sentences.some(({ text }) => text.includes('?')));
    sheet.shape(CLUE.punctuation, 11, +sentences.some(({ text }) => /["“”]/.test(text)));
    sheet.shape(CLUE.punctuation, 12, +sentences.some(({ text }) => /\d/.test(text)));
    addOpening(sheet, 6, sentences[0], 3, undefined, 2.5);
    let offset = 0;
    sentences.forEach(({ hashes, moves }, place) => {
      for (const { move, at, length } of moves)
        if (!place || at < 2)
          sheet.shape(wordsClue(offset + at, length), 13, move, +!place, +(at < 2));
      addWords(sheet, hashes, 1.5 / Math.sqrt(words + 4), offset);
      offset += hashes.length;
    });
    sheet.endUnit(0, 2 + 2 * sentences[0].opening);
  });
  return sheet;
}
