/** What the readers of Word, OpenDocument and HTML markup share. */
import { Parser } from 'htmlparser2';
import { UserError } from '../../domain/errors';
import { LIMITS, tooLong } from '../limits';

/** An essay taken from a document. Notes say what in the document is not in the text. */
export interface Extracted {
  text: string;
  notes: string[];
}

export const onlyPictures = (name: string) =>
  new UserError(
    `${name} has no text to read: it is a scan or a picture. Ask for the original document, or ` +
      'have its text recognised (OCR) and import the result.',
  );

/** Points of a list belong to the paragraph that leads into them. A longer item is a paragraph. */
const LONGEST_POINT = 150;

/** Builds text with a blank line between paragraphs and a line feed for each soft break. */
export class TextBuilder {
  private text = '';
  private current = '';
  private afterEmpty = false;
  private readonly notes = new Set<string>();

  constructor(private readonly name: string) {}

  add(piece: string): void {
    this.current += piece;
    if (this.text.length + this.current.length > 2 * LIMITS.essayCharacters)
      throw tooLong(this.name);
  }

  /** Adds text in which any run of white space is one space, and none starts a line. */
  addFlowing(piece: string): void {
    const text = piece.replace(/[ \t\r\n]+/g, ' ');
    const isSpaced = text[0] === ' ' && /^[ \n]?$/.test(this.current.slice(-1));
    this.add(isSpaced ? text.slice(1) : text);
  }

  note(text: string): void {
    this.notes.add(text);
  }

  get isEmpty(): boolean {
    return this.current === '';
  }

  endParagraph({ isListItem = false } = {}): void {
    const paragraph = this.current
      .replace(/[\u00ad\u200b\ufeff]/g, '')
      .replaceAll('\u00a0', ' ')
      .replace(/^\n+/, '')
      .trimEnd();
    this.current = '';
    if (!paragraph) return void (this.afterEmpty = true);
    // Empty paragraphs are kept as one, for writers who press Enter at the end of every line.
    const gap = this.afterEmpty ? '\n\n\n' : '\n\n';
    if (this.text) this.text += isListItem && paragraph.length <= LONGEST_POINT ? '\n' : gap;
    this.text += paragraph;
    this.afterEmpty = false;
  }

  finish(): Extracted {
    this.endParagraph();
    if (!this.text && this.notes.has(NOTES.pictures)) throw onlyPictures(this.name);
    return { text: this.text, notes: [...this.notes] };
  }
}

export const NOTES = {
  changes: 'Its tracked changes were read as accepted.',
  footnotes: 'Its footnotes were left out.',
  hidden: 'Its hidden text was left out.',
  pictures: 'Its pictures were left out.',
};

export interface Visitor {
  /** Returning `skip` passes over all that the element holds. */
  open(tag: string, attributes: Record<string, string>, parent?: string): 'skip' | void;
  close(tag: string): void;
  text(text: string, parent?: string): void;
}

export function visit(name: string, markup: string, kind: 'xml' | 'html', visitor: Visitor): void {
  const path: string[] = [];
  let skippedFrom = Infinity;
  new Parser(
    {
      onopentag(tag, attributes) {
        if (path.length >= LIMITS.markupDepth)
          throw new UserError(
            `${name} is nested more than ${LIMITS.markupDepth} levels deep. Save it as plain text.`,
          );
        if (path.length < skippedFrom && visitor.open(tag, attributes, path.at(-1)))
          skippedFrom = path.length;
        path.push(tag);
      },
      onclosetag(tag) {
        path.pop();
        if (path.length < skippedFrom) visitor.close(tag);
        else if (path.length === skippedFrom) skippedFrom = Infinity;
      },
      ontext(text) {
        if (path.length <= skippedFrom) visitor.text(text, path.at(-1));
      },
    },
    { xmlMode: kind === 'xml' },
  ).end(markup);
}
