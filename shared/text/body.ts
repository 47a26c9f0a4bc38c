/** Finds where an essay's own prose starts and ends. What lies outside it is set apart. */
import { endsSentence, hasWords, startsInLowerCase, type IsFull, type Line } from './lines';

const MOST_HEADER_LINES = 10;
const MOST_CLOSING_LINES = 4;
const LONGEST_TITLE = 110;

const GREETING = /^(dears?\b|to whom it may concern|(hello|hi|greetings)\b.*[,:]$)/i;
const FIELD =
  /^((student(['’]s)? |full )?name|student|author|date|class|course|period|teacher|title|topic|subject|to|from) ?:/i;
const SIGN_OFF =
  /^(sincere?ly|yours (truly|sincerely|faithfully)|(best|kind|warm) (regards|wishes)|regards|respectfully( yours)?)(,|\.?$| \p{Lu})/iu;
const SOURCES =
  /^(works? (cited|consulted)|references?( list)?|bibliography|sources( cited)?|citations) ?:?$/i;
const UNFINISHED =
  /(\b(a|an|the|and|or|but|of|to|that|because|is|are|was|have|has|my|with|for|if)|[,;-])$/;

const wordsOf = (text: string): string[] => text.split(/\s+/);

/** Short words may stay small, as in “The Face on Mars”. */
function isTitleCase(text: string): boolean {
  const words = wordsOf(text).map((word) => word.replace(/^\P{L}+/u, ''));
  const small = words.filter(startsInLowerCase);
  const endsSmall = startsInLowerCase(words.at(-1)!);
  return !endsSmall && small.length * 2 <= words.length && small.every((word) => word.length <= 4);
}

function isHeader({ text }: Line, next: Line): boolean {
  if (text.length > LONGEST_TITLE) return false;
  const words = wordsOf(text).length;
  if (!hasWords(text) || FIELD.test(text) || (GREETING.test(text) && words <= 8)) return true;
  if (UNFINISHED.test(text) || /\p{Ll}{3}[.!?] /u.test(text.replace(/\b(Mrs|Prof)\./g, '')))
    return false;
  // With its full stop, a line is a sentence unless it is capitalised throughout.
  if (endsSentence(text))
    return words >= 3 && isTitleCase(text) && /\p{Ll}/u.test(text) && !/^I\b/.test(text);
  if (isTitleCase(text)) return text.length > 1;
  if (/^I\b/.test(text)) return false;
  // A small letter next means a sentence that runs on, or a writer who never uses capitals.
  return startsInLowerCase(next.text) ? words <= 6 && startsInLowerCase(text) : words <= 12;
}

/** A short capitalised line between two paragraphs, such as “Conclusion”. */
export const isHeading = ({ text }: Line, next: Line): boolean =>
  text.length <= 50 &&
  /^[\p{Lu}\d].*[\p{L}\d:]$/u.test(text) &&
  isTitleCase(text) &&
  !startsInLowerCase(next.text) &&
  next.text.length > text.length;

function closingStart(lines: readonly Line[], first: number, isFull?: IsFull): number {
  const sources = lines.findIndex((line, i) => i > first && SOURCES.test(line.text));
  let end = sources < 0 ? lines.length : sources;
  for (let i = end - 1; i > first && i >= end - MOST_CLOSING_LINES; i--) {
    if (lines[i].text.length > 50 || isFull?.(lines[i - 1], lines[i])) break;
    if (SIGN_OFF.test(lines[i].text) && wordsOf(lines[i].text).length <= 5) end = i;
  }
  if (end - 1 <= first) return end;
  const [before, last] = [lines[end - 2], lines[end - 1]];
  const isSignature =
    wordsOf(last.text).length <= 3 &&
    !endsSentence(last.text) &&
    isTitleCase(last.text) &&
    endsSentence(before.text) &&
    !isFull?.(before, last);
  return isSignature ? end - 1 : end;
}

/** The lines without a name block, title or greeting, and without a signature or works cited. */
export function bodyOf(lines: readonly Line[], isFull?: IsFull): readonly Line[] {
  let first = 0;
  while (first < Math.min(MOST_HEADER_LINES, lines.length - 1)) {
    const [line, next] = [lines[first], lines[first + 1]];
    if (isFull?.(line, next) || !isHeader(line, next)) break;
    first++;
  }
  const body = lines.slice(first, closingStart(lines, first, isFull));
  // Without prose to head, as in a list or a poem, short lines are the essay itself.
  const hasProse = body.some(({ text }) => endsSentence(text) || text.length > 60);
  return hasProse ? body : lines;
}
