/**
 * Splits a paragraph as students type it: with small first letters, missing spaces and spaces
 * before full stops. General splitters expect edited text, and take ten times as long.
 */
import type { Range } from '../domain/layout';
import { hasWords, startsInLowerCase } from './lines';

const setOf = (words: string) => new Set(words.split(' '));

/** Never the last word of a sentence. */
const LEADING = setOf(
  'mr mrs ms mx dr prof sr sra st mt gen sen rep gov capt lt sgt rev vs e.g i.e cf',
);
/** Short forms only when a number follows. */
const NUMBERING = setOf(
  'no p pp pg par para paragraph vol ch fig sec art jan feb mar apr jun jul aug sep sept oct nov dec',
);
/** Short forms that may also end a sentence. */
const TRAILING = setOf('etc ect jr inc ltd co corp al approx dept ft lb lbs oz ave blvd');
/** With a capital, these start a sentence rather than continue a name. */
const OPENERS = setOf(
  'a after all also although and another as at because but by even finally first for he her his ' +
    'how however i if in it its many most my not now on one or our people second she since so some ' +
    'students that the their then there these they this those to we what when while who why with ' +
    'yet you your',
);
const REPORTING = setOf('said says say asked asks stated states wrote writes is was means by and');
const ADDRESS = /^www\.|:\/\/|\w@\w|\.(com|org|net|edu|gov|io|html?|pdf|docx?)\b/i;

/** No word that matters is longer, and looking no further keeps the work linear. */
const WINDOW = 60;

/** Stops, with any quotes, brackets and citation that close after them. */
const STOPS =
  /([.!?…](?:[ ]?[.!?…]){0,40})((?:["'”’»)\]]| [”)])*(?:(?<=["”]) ?\([^()]{1,40}\)(?= [A-Z]))?)(\s*)/g;

interface Stop {
  marks: string;
  closers: string;
  spaced: boolean;
  /** The characters before the stop, back to a space. */
  before: string;
  after: string;
  opensSentence: boolean;
}

function endsHere({ marks, closers, spaced, before, after, opensSentence }: Stop): boolean {
  if (/^[,;:]/.test(after)) return false;
  const nextWord = /^["'“‘(¿¡]*([@\p{L}]*)/u.exec(after)![1];
  const isSmall = startsInLowerCase(nextWord);
  // A citation belongs to the quotation before it.
  if (closers && /^\([^()]{1,40}\)/.test(after)) return false;
  if (!spaced && (!nextWord || ADDRESS.test(before + marks + /^\S*/.exec(after)![0]))) return false;
  if (/[!?]/.test(marks)) return !(closers && isSmall);
  if (marks !== '.') return !isSmall && (spaced || nextWord.length > 1);
  if (closers) return !(isSmall && (closers.includes(')') || REPORTING.has(nextWord)));

  const word = before.replace(/^["'“‘([]+/, '');
  const key = word.toLowerCase();
  if (LEADING.has(key)) return false;
  if (NUMBERING.has(key) && /^\d/.test(after)) return false;
  if (opensSentence && /^(\d{1,2}|[a-z])$/.test(key)) return false;
  // The middle of “U.S.A” or “Ph.D.”.
  if (!spaced && nextWord.length === 1 && !/^(I|[iAa] )/.test(after)) return false;
  const isShortForm = TRAILING.has(key) || /^(\p{L}{1,2}\.)+\p{L}$|^\p{Lu}$/u.test(word);
  if (isShortForm || (!spaced && word.length === 1))
    return (
      !isSmall &&
      !/^\p{L}\./u.test(after) &&
      (key === 'etc' ? nextWord !== '' : OPENERS.has(nextWord.toLowerCase()))
    );
  return true;
}

/** The sentences of `text` from `from` to `to`, which has no space at either end. */
export function sentencesIn(text: string, from: number, to: number): Range[] {
  const paragraph = text.slice(from, to);
  const sentences: [number, number][] = [];
  let start = 0;
  let isWorded = false;
  let checked = 0;
  for (const found of paragraph.matchAll(STOPS)) {
    const [whole, marks, closers, space] = found;
    let next = found.index + whole.length;
    if (next === paragraph.length) break;
    isWorded ||= hasWords(paragraph.slice(checked, found.index));
    checked = next;
    if (!isWorded) continue;

    let wordStart = found.index;
    const limit = Math.max(start, found.index - WINDOW);
    while (wordStart > limit && paragraph.charCodeAt(wordStart - 1) > 32) wordStart--;
    const stop = {
      marks,
      closers,
      spaced: space !== '',
      before: paragraph.slice(wordStart, found.index),
      after: paragraph.slice(next, next + WINDOW),
      opensSentence: wordStart === start,
    };
    if (!endsHere(stop)) continue;
    // In `ended."Next`, the quote opens the next sentence unless this one has one to close.
    if (!space && closers === '"' && !paragraph.slice(start, found.index).includes('"')) next--;
    sentences.push([from + start, from + next - space.length]);
    [start, isWorded] = [next, false];
  }
  if (sentences.length && !hasWords(paragraph.slice(start))) sentences.at(-1)![1] = to;
  else sentences.push([from + start, to]);
  return sentences;
}
