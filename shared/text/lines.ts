/** A line that holds something, without the spaces around it. */
export interface Line {
  start: number;
  end: number;
  text: string;
  /** In columns, a tab counting four. */
  indent: number;
  /** How many blank lines stand before it. */
  gap: number;
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  const breaks = /\r\n|[\n\r\v\f\u2028\u2029]|$/g;
  for (let from = 0, gap = 0; from < text.length; from = breaks.lastIndex) {
    const found = breaks.exec(text)!;
    const raw = text.slice(from, found.index);
    const content = raw.trim();
    if (content) {
      const lead = raw.length - raw.trimStart().length;
      const indent = raw.slice(0, lead).replaceAll('\t', '    ').length;
      const start = from + lead;
      lines.push({ start, end: start + content.length, text: content, indent, gap });
    }
    gap = content && found[0] !== '\u2029' ? 0 : content ? 1 : gap + 1;
  }
  return lines;
}

export const endsSentence = (text: string): boolean => /[.!?…]["'”’»)\]]*$/.test(text.slice(-6));

export const startsInLowerCase = (text: string): boolean => /^\p{Ll}/u.test(text);

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

const NARROWEST_WRAP = 30;
const WIDEST_WRAP = 160;

/** How long a line would be with the first word of the next. */
const reach = (line: Line, next: Line): number =>
  line.indent + line.text.length + 1 + next.text.slice(0, WIDEST_WRAP).search(/\s|$/);

/** Whether a line ends only because the next word would not fit. */
export type IsFull = (line: Line, next: Line) => boolean;

/**
 * Recognises text that was wrapped at a margin: most breaks with `gap` blank lines follow a full
 * line, and many fall inside a sentence.
 */
export function wrapping(lines: readonly Line[], gap = 0): IsFull | undefined {
  let width = 0;
  for (const { text, indent } of lines)
    if (text.includes(' ')) width = Math.max(width, indent + text.length);
  if (width < NARROWEST_WRAP || width > WIDEST_WRAP) return undefined;

  let [breaks, full, inSentence] = [0, 0, 0];
  // In a proportional font full lines differ in length, so the margin is the least that was full.
  let margin = width + 1;
  for (let i = 1; i < lines.length; i++) {
    if (lines[i].gap !== gap) continue;
    breaks++;
    const reached = reach(lines[i - 1], lines[i]);
    if (reached < 0.8 * width) continue;
    full++;
    if (endsSentence(lines[i - 1].text)) continue;
    inSentence++;
    margin = Math.min(margin, reached);
  }
  const isWrapped = inSentence > 0 && full >= 0.4 * breaks && inSentence >= 0.5 * full;
  const runsOn = lines.some((line) => line.gap === gap && startsInLowerCase(line.text));
  return isWrapped && (runsOn || inSentence > 2)
    ? (line, next) => next.gap === gap && reach(line, next) >= margin
    : undefined;
}

/** Wrapped text that was typed with a blank line after every line below its name block, as if it had none. */
export function singleSpaced(lines: Line[]): Line[] {
  const isDoubleSpaced =
    lines.length >= 8 && lines.slice(6).every((line) => line.gap > 0) && wrapping(lines, 1);
  return isDoubleSpaced
    ? lines.map((line) => ({ ...line, gap: Math.max(0, line.gap - 1) }))
    : lines;
}
