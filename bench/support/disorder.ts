/** Ways of spoiling an essay that a scorer of organization should notice, or not reward. */
import { paragraphRange } from '#shared/domain/layout';
import { shuffled, type Random } from '#shared/math/random';
import { segment } from '#shared/text/segment';

export const paragraphsOf = (text: string) =>
  segment(text).map((sentences) => text.slice(...paragraphRange(sentences)));
const sentencesOf = (text: string) =>
  segment(text).map((sentences) => sentences.map((range) => text.slice(...range)));
const joined = (paragraphs: string[][]) => paragraphs.map((part) => part.join(' ')).join('\n\n');

/** Never the order that it had, unless there is no other. */
function reordered<T>(items: T[], random: Random): T[] {
  const places = [...items.keys()];
  for (;;) {
    const order = shuffled(places, random);
    if (items.length < 2 || order.some((place, at) => place !== at))
      return order.map((place) => items[place]);
  }
}

export const CHANGES = {
  paragraphs: (text: string, random: Random) => reordered(paragraphsOf(text), random).join('\n\n'),
  /** Across the whole essay, into paragraphs of the old sizes. */
  sentences(text: string, random: Random) {
    const paragraphs = sentencesOf(text);
    const pool = reordered(paragraphs.flat(), random);
    return joined(paragraphs.map(({ length }) => pool.splice(0, length)));
  },
  withinParagraphs: (text: string, random: Random) =>
    joined(sentencesOf(text).map((sentences) => reordered(sentences, random))),
  conclusionFirst(text: string) {
    const paragraphs = paragraphsOf(text);
    return [paragraphs.pop(), ...paragraphs].join('\n\n');
  },
  twice: (text: string) => `${text}\n\n${text}`,
};

export const hasFourParagraphs = (text: string): boolean => segment(text).length >= 4;

export const withoutBreaks = (text: string): string => text.replace(/\s+/g, ' ');
