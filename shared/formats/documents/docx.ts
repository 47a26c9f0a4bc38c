import { NOTES, TextBuilder, visit, type Extracted } from './markup';

const CHARACTERS = new Map([
  ['tab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);

const local = (tag = ''): string => tag.slice(tag.indexOf(':') + 1);
const isOff = (attributes: Record<string, string>) => /^(0|false|off)$/.test(attributes['w:val']);

/** The text of a Word file's main part, as it reads with its tracked changes accepted. */
export function docxText(name: string, xml: string): Extracted {
  const builder = new TextBuilder(name);
  let paragraph = { isListItem: false, isMarkDeleted: false };
  let [inRun, isHidden] = [false, false];

  visit(name, xml, 'xml', {
    open(tag, attributes, parent) {
      const kind = local(tag);
      switch (kind) {
        case 'p':
          paragraph = { isListItem: false, isMarkDeleted: false };
          return;
        case 'r':
          [inRun, isHidden] = [true, false];
          return;
        case 'numId':
          paragraph.isListItem = !isOff(attributes);
          return;
        case 'vanish':
          isHidden = inRun && !isOff(attributes);
          return;
        case 'ins':
        case 'moveTo':
          return builder.note(NOTES.changes);
        case 'del':
        case 'moveFrom':
          builder.note(NOTES.changes);
          // Deleting the mark at a paragraph's end joins it to the next.
          if (local(parent) === 'rPr' && !inRun) paragraph.isMarkDeleted = true;
          return 'skip';
        // Earlier formatting, a second copy of a text box for old programs, and phonetic guides.
        case 'pPrChange':
        case 'rPrChange':
        case 'Fallback':
        case 'rt':
          return 'skip';
        case 'txbxContent':
          inRun = false;
          return builder.isEmpty ? undefined : builder.endParagraph();
        case 'footnoteReference':
        case 'endnoteReference':
          return builder.note(NOTES.footnotes);
        case 'blip':
        case 'imagedata':
          return builder.note(NOTES.pictures);
        case 'altChunk':
          return builder.note('A file embedded in it was left out. Save it again in Word.');
      }
      if (CHARACTERS.has(kind) && local(parent) === 'r' && !isHidden)
        builder.add(CHARACTERS.get(kind)!);
    },
    close(tag) {
      const kind = local(tag);
      if (kind === 'r') inRun = isHidden = false;
      if (kind === 'p' && !paragraph.isMarkDeleted) builder.endParagraph(paragraph);
    },
    text(text, parent) {
      if (local(parent) !== 't') return;
      if (isHidden) builder.note(NOTES.hidden);
      else builder.add(text);
    },
  });
  return builder.finish();
}
