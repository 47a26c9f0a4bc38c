import { NOTES, TextBuilder, visit, type Extracted } from './markup';

/** Elements whose text is not the essay's, with what to tell the user of each. */
const SKIPPED = new Map([
  ['text:changed-region', NOTES.changes],
  ['text:note', NOTES.footnotes],
  ['draw:image', NOTES.pictures],
  ['office:annotation', ''],
  ['svg:title', ''],
  ['svg:desc', ''],
  ['text:ruby-text', ''],
]);
const MOST_SPACES = 100;

const isParagraph = (tag: string) => tag === 'text:p' || tag === 'text:h';

/** The text of an OpenDocument file's `content.xml`, with its tracked changes accepted. */
export function odtText(name: string, xml: string): Extracted {
  const builder = new TextBuilder(name);
  let [paragraphs, lists] = [0, 0];
  visit(name, xml, 'xml', {
    open(tag, attributes) {
      const note = SKIPPED.get(tag);
      if (note) builder.note(note);
      if (note !== undefined) return 'skip';
      if (isParagraph(tag) && paragraphs++ && !builder.isEmpty) builder.endParagraph();
      if (tag === 'text:list') lists++;
      if (tag === 'text:tab') builder.add('\t');
      if (tag === 'text:line-break') builder.add('\n');
      // A space written this way is never collapsed; the builder makes it an ordinary one.
      if (tag === 'text:s')
        builder.add(
          '\u00a0'.repeat(Math.min(Math.abs(Number(attributes['text:c'])) || 1, MOST_SPACES)),
        );
    },
    close(tag) {
      if (tag === 'text:list') lists--;
      if (!isParagraph(tag)) return;
      paragraphs--;
      builder.endParagraph({ isListItem: lists > 0 });
    },
    text(text) {
      if (paragraphs) builder.addFlowing(text);
    },
  });
  return builder.finish();
}
