/** Finds the names that would tell a reader whose essay this is. */
import { extentOf, unitsOf, type Layout, type Range } from '../domain/layout';
import { lookUp } from '../learning/style/wordTable';
import { linesOf, startsInLowerCase } from './lines';
import { folded, NAME_PART, nameParts } from './nameParts';
import { segment } from './segment';

const NAME = String.raw`\p{Lu}[\p{L}\p{M}'’.-]*(?:,? (?:(?:de|del|la|van|von|der|bin|al) )*\p{Lu}[\p{L}\p{M}'’.-]*){0,3}`;
/** “Name: Ana Ruiz”, up to the next field on its line. */
const NAME_FIELD =
  /^(?:(?:student(?:['’]s)? |full )?name|student|author|written by|by) ?(?::| [-–—] )[ _]*([^\s_].*?)(?: {2,}|\t|_{2}|,? \w+:|$)/di;
/** Lines that say outright that they give the writer. */
const SIGNED = [
  NAME_FIELD,
  /^(?:student (?:id|number)|from) ?: *(.+?)(?: {2,}|\t| \w+:|$)/di,
  new RegExp(`(?:^|[ ,])(?:[Bb]y|[Ss]incerely,?|[Rr]egards,?|[Tt]ruly,?) (${NAME})$`, 'du'),
];
/** A corpus's stand-in, such as “Generic_Name”, is no name. */
const INTRODUCED =
  /\b[Mm]y name is (\p{Lu}[\p{L}\p{M}'’-]+(?: \p{Lu}[\p{L}\p{M}'’-]+){0,2})(?![\p{L}_])/dgu;
const BARE = new RegExp(`^[-–—*~ ]*(${NAME})(?:$|[ ,|–-]+\\d|: )`, 'du');
/** Canvas heads a typed essay with “Assignment: Student”. */
const TITLED = new RegExp(`: (${NAME})$`, 'du');
const NOT_THE_WRITER =
  /^(dear|mrs?|ms|miss|dr|prof|professor|sincerely|regards|yours|works?|references?|bibliography|sources)\b/i;
const ADDRESS = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+/g;
const PHONE = /(?<![\d-])(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}(?![\d-])/g;
const LONGEST_LINE = 150;
const LONGEST_HEAD = 1500;

const isOrdinary = (part: string): boolean => lookUp(part)?.isProperOnly === false;
const isPersonal = (part: string): boolean => !lookUp(part) || lookUp(part)!.name === 'person';

/** Names in the lines around the body. `sure` ones are the writer's; a title may look like others. */
function namesAround(text: string, [from, to]: Range): { range: Range; sure: boolean }[] {
  const head = linesOf(text.slice(0, from));
  const tail = linesOf(text.slice(to))
    .slice(0, 4)
    .map((line) => ({ ...line, start: line.start + to }));
  const sources = tail.findIndex((line) =>
    /^(works? c|references|bibliography|sources)/i.test(line.text),
  );
  const closing = sources < 0 ? tail : tail.slice(0, sources);
  return [...head, ...closing].flatMap((line) => {
    if (line.text.length > LONGEST_LINE) return [];
    const at = ({ indices }: RegExpExecArray): Range => [
      line.start + indices![1]![0],
      line.start + indices![1]![1],
    ];
    const signed = SIGNED.map((pattern) => pattern.exec(line.text)).find(Boolean);
    if (signed) return { range: at(signed), sure: true };
    if (NOT_THE_WRITER.test(line.text)) return [];
    return [BARE, TITLED].flatMap((pattern) => {
      const match = pattern.exec(line.text);
      if (!match) return [];
      const parts = nameParts(match[1]);
      const opensNameBlock =
        line === head[0] && head.length > 2 && parts.length > 1 && pattern === BARE;
      const looksLikeName =
        parts.every((part) => isPersonal(part) || !isOrdinary(part) || part.length < 4) &&
        isPersonal(parts[0]);
      const isName = opensNameBlock || looksLikeName || closing.includes(line);
      return isName ? { range: at(match), sure: opensNameBlock && looksLikeName } : [];
    });
  });
}

/** The name on a line such as “Name: Ana Ruiz” above the body. */
export function statedName(text: string): string | undefined {
  for (const line of linesOf(text.slice(0, LONGEST_HEAD))) {
    const name = NAME_FIELD.exec(line.text)?.[1];
    if (!name || !/^\p{L}[\p{L}\p{M} .,'’-]{1,60}$/u.test(name)) continue;
    return line.start < extentOf(segment(text))[0] ? name : undefined;
  }
  return undefined;
}

function merged(ranges: Range[]): Range[] {
  const result: [number, number][] = [];
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1] + 1) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** Each pair of neighbouring parts, and the first with the last, in either order and run together. */
export function namePairs(name: string): string[] {
  const parts = nameParts(name);
  return parts.flatMap((part, i) => {
    const next = parts[(i + 1) % parts.length];
    return parts.length > 1 ? [part + next, next + part] : [];
  });
}

const MOST_PARTS = 4;

export interface Writer {
  student?: string;
  /** The `namePairs` of the whole class. */
  classmates?: ReadonlySet<string>;
}

/** `layout` is that of the body alone. */
export function findNames(
  text: string,
  layout: Layout,
  { student = '', classmates }: Writer,
): Range[] {
  const body: Range = layout.length ? extentOf(layout) : [0, text.length];
  const around = namesAround(text, body);
  if (text.includes('y name is '))
    for (const { indices } of text.matchAll(INTRODUCED))
      around.push({ range: indices![1]!, sure: true });
  const ranges = around.map(({ range }) => range);
  for (const pattern of text.includes('@') ? [ADDRESS, PHONE] : [PHONE])
    for (const { 0: found, index } of text.matchAll(pattern))
      ranges.push([index, index + found.length]);

  const written = around.filter(({ sure }) => sure).map(({ range }) => text.slice(...range));
  const own = new Set(
    [student, ...written].flatMap(nameParts).filter((part) => /^\D{2}|.{4}/.test(part)),
  );
  if (!own.size && !classmates?.size) return merged(ranges);

  const words = Array.from(text.matchAll(NAME_PART), ({ 0: word, index: start }) => ({
    word,
    start,
    end: start + word.length,
    key: folded(word),
  }));
  const follows = (i: number) =>
    i > 0 && i < words.length && /^,? ?[-'’]?$/.test(text.slice(words[i - 1].end, words[i].start));
  // Canvas gives “ruizana”: the words that spell it, family name last or first, are the name.
  const [joined, ...others] = nameParts(student);
  if (joined && !others.length)
    words.forEach(({ key }, i) => {
      if (!joined.includes(key)) return;
      for (let last = i + 1; last < i + MOST_PARTS && follows(last); last++) {
        const run = words.slice(i, last + 1).map((word) => word.key);
        if (run.join('').length === joined.length && (joined + joined).includes(run.join('')))
          for (const part of run) own.add(part);
      }
    });
  const isEndOfJoined = (key: string) =>
    !others.length &&
    key.length > 2 &&
    (joined?.startsWith(key) || joined?.endsWith(key)) &&
    isPersonal(key);

  const sentenceStarts = new Set(unitsOf(layout, 'sentence').map(([start]) => start));
  words.forEach(({ word, start, end, key }, i) => {
    const isCapital = !startsInLowerCase(word);
    if (
      isCapital &&
      classmates?.has(key + words[i + 1]?.key) &&
      follows(i + 1) &&
      !startsInLowerCase(words[i + 1].word)
    )
      ranges.push([start, words[i + 1].end]);
    if (!own.has(key) && !(isCapital && isEndOfJoined(key))) return;
    // For Will Young, “will” and “Young people” are only words, unless they stand together.
    const isBesideOther = [i - 1, i + 1].some(
      (at) => follows(Math.max(at, i)) && own.has(words[at].key) && words[at].key !== key,
    );
    const isOutsideBody = start < body[0] || start >= body[1];
    if (
      !isOrdinary(key) ||
      isBesideOther ||
      (isCapital && (isOutsideBody || !sentenceStarts.has(start)))
    )
      ranges.push([start, end]);
  });
  return merged(ranges);
}
