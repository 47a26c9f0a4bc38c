import { extentOf, type Layout, type Range } from '../domain/layout';
import { bodyOf, isHeading } from './body';
import {
  endsSentence,
  hasWords,
  linesOf,
  singleSpaced,
  startsInLowerCase,
  wrapping,
  type IsFull,
  type Line,
} from './lines';
import { sentencesIn } from './sentences';

const holdsSentences = ({ text }: Line): boolean => text.length > 120 && /[.!?] +\p{L}/u.test(text);

/**
 * Whether each line starts a paragraph. A blank line or an indent always does. A plain line break
 * does only for a writer who has no other way of marking paragraphs.
 */
function paragraphStarts(lines: readonly Line[], isFull?: IsFull): boolean[] {
  const margin = lines.reduce((least, line) => Math.min(least, line.indent), Infinity);
  const marked = lines.map((line, i) => {
    if (i === 0 || line.gap > 0) return true;
    const before = lines[i - 1];
    if (line.indent < margin + 2) return false;
    return line.indent > before.indent || !isFull?.(before, line) || endsSentence(before.text);
  });
  const possible = lines.map((line, i) => {
    if (marked[i] || isFull?.(lines[i - 1], line)) return false;
    const { text } = lines[i - 1];
    return endsSentence(text) || !(startsInLowerCase(line.text) || /[,;-]$/.test(text));
  });
  const plain = lines.map(
    (line, i) => possible[i] && holdsSentences(lines[i - 1]) && holdsSentences(line),
  );
  const marks = marked.filter(Boolean).length - 1;
  const usesPlainBreaks = marks === 0 || plain.filter(Boolean).length > marks;
  return marked.map((isMarked, i) => isMarked || (usesPlainBreaks && possible[i]));
}

/**
 * The paragraphs and sentences of an essay. A name block, title, greeting, signature and list of
 * works cited are left outside the layout, unless `whole` is set.
 */
export function segment(text: string, { whole = false } = {}): Layout {
  const all = singleSpaced(linesOf(text));
  const isFull = wrapping(all);
  const lines = whole ? all : bodyOf(all, isFull);
  const starts = paragraphStarts(lines, isFull);
  const isWorded = hasWords(text);

  const layout: Range[][] = [];
  let headings: Range[] = [];
  for (let first = 0, next = 1; first < lines.length; first = next++) {
    while (next < lines.length && !starts[next]) next++;
    const [start, end] = [lines[first].start, lines[next - 1].end];
    // A row of stars between paragraphs is not one itself.
    if (isWorded && !hasWords(text.slice(start, end))) continue;
    const standsAlone = first > 0 && next === first + 1 && next < lines.length;
    if (standsAlone && endsSentence(lines[first - 1].text) && isHeading(lines[first], lines[next]))
      headings.push([start, end]);
    else {
      layout.push(headings.concat(sentencesIn(text, start, end)));
      headings = [];
    }
  }
  if (headings.length) layout.push(headings);
  return layout;
}

/** A layout with what stands around the body taken in or set apart. Boundaries within it stay. */
export function withBody(text: string, layout: Layout, options: { whole: boolean }): Layout {
  const fresh = segment(text, options);
  if (!layout.length || !fresh.length) return fresh;
  const [[from, to], [start, end]] = [layout, fresh].map(extentOf);
  const between = (paragraphs: Layout, low: number, high: number) =>
    paragraphs
      .map((sentences) =>
        sentences
          .map(([a, b]): Range => [Math.max(a, low), Math.min(b, high)])
          .filter(([a, b]) => a < b && text.slice(a, b).trim()),
      )
      .filter(({ length }) => length);
  return [
    ...between(fresh, 0, from),
    ...between(layout, start, end),
    ...between(fresh, to, Infinity),
  ];
}
