/** A PDF holds only pieces of text at places. This makes lines of them and drops page furniture. */
import { groupBy, maxBy } from 'es-toolkit';

/** In points, with `y` the baseline's distance from the top of the page. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  isMonospaced: boolean;
}

export interface Page {
  height: number;
  pieces: Piece[];
  /** Every character in the order in which it is drawn, with the spaces that pieces leave out. */
  drawn: string;
}

export interface PdfLine extends Piece {
  page: number;
  /** Whether a space is drawn after its last word. Unknown if `drawn` does not match the pieces. */
  endsInSpace?: boolean;
}

const squeezed = (text: string): string => text.normalize('NFKC').replace(/\s/g, '');

function markSpaces(lines: PdfLine[], drawn: string): void {
  const characters = drawn.normalize('NFKC');
  if (squeezed(characters) !== squeezed(lines.map(({ text }) => text).join(''))) return;
  let at = 0;
  for (const line of lines) {
    for (let left = squeezed(line.text).length; left > 0; at++)
      if (/\S/.test(characters[at])) left--;
    line.endsInSpace = /\s/.test(characters[at] ?? '');
  }
}

function linesOn({ pieces, drawn }: Page, page: number): PdfLine[] {
  const lines: PdfLine[] = [];
  let space = '';
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (!piece.text.trim()) space ||= piece.text && ' ';
    else if (line && Math.abs(piece.y - line.y) < 0.6 * Math.max(line.size, piece.size)) {
      const isApart = piece.x - line.x - line.width > 0.2 * piece.size;
      line.text += (isApart ? ' ' : space) + piece.text;
      line.width = Math.max(line.width, piece.x + piece.width - line.x);
      // A raised footnote mark does not move the line.
      if (piece.size > line.size) [line.size, line.y] = [piece.size, piece.y];
    } else lines.push({ ...piece, page });
    if (piece.text.trim()) space = '';
  }
  for (const line of lines) line.text = line.text.replace(/\s+/g, ' ').trim();
  markSpaces(lines, drawn);
  return lines;
}

/** Headers and footers lie within this share of the page's height from its edge. */
const EDGE = 0.14;
/** Nothing but a header, such as a browser's date and title, stands this near to the top. */
const RIM = 0.04;
const PAGE_NUMBER = /^[-–—[( ]*((page|p\.?) ?)?\d{1,3}( ?(of|\/) ?\d{1,3})?[-–—\]) ]*$/i;

/** The outermost two lines at the top and at the bottom of a page, if they are near the edge. */
function edgeLines(lines: readonly PdfLine[], height: number): PdfLine[] {
  const sorted = [...lines].sort((a, b) => a.y - b.y);
  return [
    ...sorted.slice(0, 2).filter(({ y }) => y < EDGE * height),
    ...sorted.slice(-2).filter(({ y }) => y > (1 - EDGE) * height),
  ];
}

function furniture(pages: readonly Page[], byPage: readonly PdfLine[][]): Set<PdfLine> {
  const candidates = byPage.flatMap((lines, page) => edgeLines(lines, pages[page].height));
  const alike = groupBy(
    candidates,
    ({ text, y }) => `${Math.round(y / 4)} ${text.replace(/\d+/g, '#')}`,
  );
  const repeated = Object.values(alike).filter(
    (group) => group.length >= Math.max(2, pages.length / 2),
  );
  const others = candidates.filter((line) => {
    const lines = byPage[line.page];
    // “Ruiz 2”, on the right, as MLA style has it.
    const isRunningHead =
      line.text.length < 40 &&
      line.text.endsWith(` ${line.page + 1}`) &&
      lines.some(({ x }) => line.x > x + 100);
    const above = maxBy(
      lines.filter(({ y }) => y < line.y),
      ({ y }) => y,
    );
    const isFooter = above && line.y - above.y > 6 * line.size && line.text.length < 80;
    return (
      PAGE_NUMBER.test(line.text) ||
      isRunningHead ||
      isFooter ||
      line.y < RIM * pages[line.page].height
    );
  });
  return new Set([...repeated.flat(), ...others]);
}

/** The lines of the text itself, and those of headers, footers and page numbers. */
export function pdfLines(pages: readonly Page[]): { lines: PdfLine[]; dropped: PdfLine[] } {
  const byPage = pages.map(linesOn);
  const dropped = furniture(pages, byPage);
  return { lines: byPage.flat().filter((line) => !dropped.has(line)), dropped: [...dropped] };
}
