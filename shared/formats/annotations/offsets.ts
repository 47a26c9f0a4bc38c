/** Tools count characters in different ways, so offsets are checked against the text they quote. */
import { UserError } from '../../domain/errors';
import { quoted } from '../tables/cells';

/** What counts as one character. A browser shows CRLF as one, and so some tools count it. */
const UNITS = {
  codePoints: /./gsu,
  utf16: /./gs,
  codePointsAndLineEnds: /\r\n|./gsu,
  utf16AndLineEnds: /\r\n|./gs,
};
export type Unit = keyof typeof UNITS;

/** Turns a count of such characters into our offset, or nothing if it lies outside the text. */
function converter(text: string, unit: Unit): (offset: number) => number | undefined {
  if (!/[\r\ud800-\udbff]/.test(text))
    return (offset) => (offset <= text.length ? offset : undefined);
  const starts = [...Array.from(text.matchAll(UNITS[unit]), ({ index }) => index), text.length];
  return (offset) => starts[offset];
}

export function toCodePoints(text: string): (offset: number) => number {
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
  return (offset) => offset - pairs.filter((at) => at < offset).length;
}

export interface QuotedRange {
  start: number;
  end: number;
  quote?: string;
}

/** Label Studio writes a line feed as `\n`, and brat as a space. */
const essence = (text: string): string => text.replace(/\\n|\s/g, '');

/** The ranges in our offsets, by the tool's usual unit or else one under which every quote fits. */
export function located<T extends QuotedRange>(
  source: string,
  text: string,
  ranges: readonly T[],
  usual: Unit,
): T[] {
  let misfit: T | undefined;
  const areQuoted = ranges.every(({ quote }) => quote !== undefined);
  for (const unit of new Set([usual, ...(areQuoted ? (Object.keys(UNITS) as Unit[]) : [])])) {
    const convert = converter(text, unit);
    const moved = ranges.map((r) => ({ ...r, start: convert(r.start)!, end: convert(r.end)! }));
    const wrong = moved.findIndex(
      ({ start, end, quote }) =>
        !(start < end) ||
        (quote !== undefined && essence(text.slice(start, end)) !== essence(quote)),
    );
    if (wrong < 0) return moved;
    misfit ??= ranges[wrong];
  }
  const { start, end, quote } = misfit!;
  throw new UserError(
    `${source}: the span ${start}–${end} ${quote === undefined ? 'does not lie in the text' : `is not the text that it quotes, ${quoted(quote)}`}. ` +
      'The text may have been changed since it was annotated: export both again.',
  );
}
