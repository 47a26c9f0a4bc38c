/** Rebuilds a PDF's paragraphs from the gaps, indents and lengths of its lines. */
import { countBy, maxBy, sumBy, uniq } from 'es-toolkit';
import { listOf } from '../../domain/words';
import { endsSentence, startsInLowerCase } from '../../text/lines';
import { quoted } from '../tables/cells';
import { onlyPictures, TextBuilder, type Extracted } from './markup';
import { pdfLines, type Page, type PdfLine } from './pdfLines';

/** The break between two lines. */
interface Join {
  above: PdfLine;
  below: PdfLine;
  /** Between their baselines, in font sizes. Unknown across pages and columns. */
  gap?: number;
  /** Whether the first word below would clearly have fitted above. */
  isShort: boolean;
  /** Whether no space is drawn after the line above, although one would have fitted. */
  lacksSpace: boolean;
  isMidSentence: boolean;
}

const rightOf = (line: PdfLine): number => line.x + line.width;

function commonest(values: readonly number[], step: number): number | undefined {
  const counts = Object.entries(countBy(values, (value) => String(Math.round(value / step))));
  const best = maxBy(counts, ([value, times]) => times - Number(value) / 1e6);
  return best && Number(best[0]) * step;
}

/** Widths relative to one another, near enough for any book face. */
const letterWidth = (letter: string): number =>
  /[ iljtfI.,;:'’!]/.test(letter)
    ? 0.28
    : /[mwMW]/.test(letter)
      ? 0.8
      : /[A-Z]/.test(letter)
        ? 0.68
        : 0.48;

function firstWordWidth({ text, width, isMonospaced }: PdfLine): number {
  const measure = (part: string) => (isMonospaced ? part.length : sumBy([...part], letterWidth));
  return (width * measure(` ${/^[^ -]*-?/.exec(text)![0]}`)) / measure(text);
}

function joinsOf(lines: readonly PdfLine[]): Join[] {
  // Columns have a right margin each, so a line is measured against those that start near it.
  const widest = maxBy(lines, ({ width }) => width)!.width;
  const columnOf = (line: PdfLine) => Math.floor(line.x / (widest + 1));
  const margins = new Map<number, number>();
  for (const line of lines)
    margins.set(columnOf(line), Math.max(margins.get(columnOf(line)) ?? 0, rightOf(line)));
  return lines.slice(1).map((below, i) => {
    const above = lines[i];
    const isBelow = below.page === above.page && below.y > above.y;
    const room = margins.get(columnOf(above))! - rightOf(above);
    const needed = firstWordWidth(below);
    return {
      above,
      below,
      gap: isBelow ? (below.y - above.y) / Math.min(above.size, below.size) : undefined,
      isShort: room > (below.isMonospaced ? needed - 1 : 1.12 * needed + 1),
      lacksSpace:
        above.endsInSpace === false &&
        room > (above.isMonospaced ? 0.62 : 0.29) * above.size &&
        !/[-–—/\u00ad]$/.test(above.text),
      isMidSentence: !endsSentence(above.text) && startsInLowerCase(below.text),
    };
  });
}

/** For each join, what goes between its lines. */
function separators(lines: readonly PdfLine[]): (' ' | '\n' | '\n\n')[] {
  const joins = joinsOf(lines);
  const wraps = joins.filter((join) => join.isMidSentence && !join.isShort);
  const leading = commonest(
    (wraps.length ? wraps : joins).flatMap(({ gap }) => gap ?? []),
    0.02,
  );
  const left =
    commonest(
      wraps.map(({ below }) => below.x),
      1,
    ) ?? lines[0].x;

  const isMarked = joins.map(({ above, below, gap, isShort, isMidSentence }) => {
    if (gap && leading && gap > leading + 0.2) return true;
    if (Math.abs(above.size - below.size) > 1 && !isMidSentence) return true;
    const indent = (below.x - left) / below.size;
    if (indent < 0.6 || indent > 12) return false;
    // The lines of a block quotation, or of a hanging indent, are not each a paragraph.
    return isShort || (below.x > above.x + 2 && !isMidSentence) || endsSentence(above.text);
  });
  const isInBody = ({ above }: Join) => above.text.length > 60 || endsSentence(above.text);
  const usesMarks = joins.some((join, i) => isMarked[i] && i > 0 && isInBody(join));
  // Some programs draw the space at which they wrapped a line, so that its absence is a break.
  const drawsSpaces =
    wraps.filter(({ above }) => above.endsInSpace).length >
    3 * wraps.filter(({ lacksSpace }) => lacksSpace).length;

  return joins.map(({ above, gap, isShort, lacksSpace, isMidSentence }, i) => {
    if (isMarked[i]) return '\n\n';
    const isUnspaced = drawsSpaces && lacksSpace;
    const endsHere = isShort || (isUnspaced && (endsSentence(above.text) || !isMidSentence));
    if (!endsHere) return ' ';
    if (usesMarks && gap !== undefined && isInBody(joins[i])) return '\n';
    return isMidSentence && isShort && !isUnspaced ? '\n' : '\n\n';
  });
}

/** A line as it runs on into the next: a hyphen stays unless it only broke one word in two. */
function runOn(above: string, below: string, isWord: (word: string) => boolean): string {
  if (/\S[—/\u00ad]$/.test(above.slice(-2))) return above;
  const head = /(\p{L}*)(?<=\S)[-‐]$/u.exec(above.slice(-40))?.[1];
  if (head === undefined) return `${above} `;
  const tail = /^\p{Ll}*/u.exec(below)![0];
  return head && tail && isWord((head + tail).toLowerCase()) ? above.slice(0, -1) : above;
}

export function pdfText(
  name: string,
  pages: readonly Page[],
  isWord: (word: string) => boolean,
): Extracted {
  const { lines, dropped } = pdfLines(pages);
  if (!lines.length) throw onlyPictures(name);
  const builder = new TextBuilder(name);
  const between = separators(lines);
  lines.forEach(({ text }, i) => {
    if (between[i] === ' ') return builder.add(runOn(text, lines[i + 1].text, isWord));
    builder.add(text);
    if (between[i] === '\n') builder.add('\n');
    else builder.endParagraph();
  });

  const examples = uniq(dropped.map(({ text }) => quoted(text))).slice(0, 3);
  if (examples.length)
    builder.note(`Its page headers and numbers were left out, such as ${listOf(examples)}.`);
  const blank = pages.flatMap(({ pieces }, i) => (pieces.length ? [] : String(i + 1)));
  if (blank.length)
    builder.note(
      `There is no text on page ${listOf(blank)}. If that is a scan, part of the essay is missing.`,
    );
  return builder.finish();
}
