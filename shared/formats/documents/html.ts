import { NOTES, TextBuilder, visit, type Extracted } from './markup';

const BLOCKS = new Set(
  `p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre table tr td th section article header
  footer main aside figure figcaption address center hr body`.split(/\s+/),
);
const NOT_TEXT = new Set(
  'title script style template noscript nav svg select button rt'.split(' '),
);

/** What to say of an element that is passed over, or nothing if it is part of the essay. */
function omission(tag: string, attributes: Record<string, string>): string | undefined {
  const { id = '', class: classes = '', style = '', title } = attributes;
  if (tag === 'del') return NOTES.changes;
  if (tag === 'img') return NOTES.pictures;
  if ('hidden' in attributes || /display: ?none/i.test(style)) return NOTES.hidden;
  // As LibreOffice and Word write footnotes and page headers.
  if (/^(sdfootnote|sdendnote|ftn)\d+$/.test(id) || /^sd(foot|end)noteanc$/.test(classes))
    return NOTES.footnotes;
  if (tag === 'div' && (title === 'header' || title === 'footer')) return '';
  return NOT_TEXT.has(tag) ? '' : undefined;
}

/** The text that a browser would show. */
export function htmlText(name: string, html: string): Extracted {
  const builder = new TextBuilder(name);
  const keepsSpace: boolean[] = [];
  let items = 0;
  const endBlock = () => builder.isEmpty || builder.endParagraph({ isListItem: items > 0 });
  visit(name, html, 'html', {
    open(tag, attributes) {
      const note = omission(tag, attributes);
      if (note) builder.note(note);
      if (note !== undefined) return 'skip';
      if (BLOCKS.has(tag)) endBlock();
      if (tag === 'li') items++;
      if (tag === 'br') builder.add('\n');
      const isPre = tag === 'pre' || /white-space: ?pre/i.test(attributes.style ?? '');
      keepsSpace.push(isPre || keepsSpace.at(-1) === true);
    },
    close(tag) {
      keepsSpace.pop();
      if (BLOCKS.has(tag)) endBlock();
      if (tag === 'li') items--;
    },
    text(text) {
      if (keepsSpace.at(-1)) builder.add(text.replace(/\r\n?/g, '\n'));
      else builder.addFlowing(text);
    },
  });
  return builder.finish();
}
