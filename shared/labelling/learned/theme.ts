/** How a sentence's words relate to the rest of its essay: a claim's recur, and a detail's do not. */
import { extend, hashOf } from '../../math/hash';
import { CLUE } from './clues';
import { cap, ZONE, type Sentence } from './features';
import type { Sheet } from './sheet';

const TOPICS = 4;

interface Spread {
  /** The first and last paragraph that a stem is in, how many it is in, and how many sentences. */
  first: number;
  last: number;
  paragraphs: number;
  uses: number;
}

export const level = (share: number) => Math.ceil(Math.sqrt(Math.max(0, share)) * 5);

export function shared(stems: ReadonlySet<string>, has: (stem: string) => boolean): number {
  let found = 0;
  for (const stem of stems) if (has(stem)) found++;
  return found / (stems.size + 1);
}

function spreadOf(paragraphs: readonly Sentence[][]): Map<string, Spread> {
  const spread = new Map<string, Spread>();
  paragraphs.forEach((sentences, paragraph) => {
    for (const { stems } of sentences)
      for (const stem of stems) {
        const known = spread.get(stem);
        if (!known) spread.set(stem, { first: paragraph, last: paragraph, paragraphs: 1, uses: 1 });
        else {
          known.uses++;
          if (known.last !== paragraph) known.paragraphs++;
          known.last = paragraph;
        }
      }
  });
  return spread;
}

/** `first` and `last` are the paragraphs that open and close the essay's body. */
export function themeOf(paragraphs: readonly Sentence[][], first: number, last: number) {
  const spread = spreadOf(paragraphs);
  const count = paragraphs.length;
  const topics = [...spread].sort(([, a], [, b]) => b.uses - a.uses).slice(0, TOPICS);
  const inFirst = (stem: Spread) => stem.first <= first;
  const inLast = (stem: Spread) => stem.last >= last;
  const isAlone = (stem: Spread) => stem.uses === 1;
  const isCentral = (stem: Spread) =>
    stem.paragraphs > cap(2, count - 1) || (count < 3 && stem.uses > 2);
  const measured: Record<number, ((stem: Spread) => boolean)[]> = {
    [ZONE.middle]: [inFirst, inLast, (stem) => inFirst(stem) && inLast(stem), isAlone],
    [ZONE.first]: [
      (stem) => stem.paragraphs > 2,
      inLast,
      (stem) => topics.some(([, topic]) => topic === stem),
      (stem) => stem.paragraphs === 2,
    ],
  };
  const centrality = paragraphs.map((sentences) =>
    sentences.map(({ stems }) => shared(stems, (stem) => isCentral(spread.get(stem)!))),
  );
  const highest = centrality.map((row) => row.indexOf(row.reduce((a, b) => Math.max(a, b))));

  return (sheet: Sheet, paragraph: number, place: number, zone: number): void => {
    const stems = Array.from(paragraphs[paragraph][place].stems, (stem) => spread.get(stem)!);
    const levelOf = (fits: (stem: Spread) => boolean) =>
      level(stems.filter(fits).length / (stems.length + 1));
    sheet.shape(CLUE.theme, 20, level(centrality[paragraph][place]), zone);
    sheet.shape(CLUE.theme, 21, +(place === highest[paragraph]), zone);
    sheet.shape(CLUE.theme, 22, levelOf(inFirst), zone, +!place);
    sheet.shape(CLUE.theme, 23, levelOf(inLast), zone, +!place);
    sheet.shape(CLUE.theme, 24, levelOf(isAlone), zone);
    measured[zone]?.forEach((fits, at) => {
      const weight = stems.reduce((sum, stem) => sum + +fits(stem) / Math.sqrt(stem.uses), 0);
      sheet.measure(CLUE.theme, 27, 4 * zone + at, +!place, weight / Math.sqrt(stems.length + 1));
    });
    // Essays on one topic tend to be built alike.
    for (const [topic] of topics)
      sheet.wording(CLUE.place, 20, extend(extend(hashOf(topic), zone), +!place), 0.3);
  };
}
