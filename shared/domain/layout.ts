/** Part of an essay's text, in UTF-16 units, the end exclusive. */
export type Range = readonly [start: number, end: number];

/** Paragraphs, each a non-empty list of sentences. Text outside them (a title) is set apart. */
export type Layout = readonly (readonly Range[])[];

export type UnitKind = 'sentence' | 'paragraph';
export const UNIT_KINDS: readonly UnitKind[] = ['sentence', 'paragraph'];

/** Label ids, one character a unit: `{ outline: 'IBC', sentences: ['PH', 'MSE', 'C'] }`. */
export interface Labelling {
  outline: string;
  sentences: readonly string[];
}

export interface Span {
  start: number;
  end: number;
  label: string;
}

export const paragraphRange = (sentences: readonly Range[]): Range => [
  sentences[0][0],
  sentences[sentences.length - 1][1],
];

export function unitsOf(layout: Layout, kind: UnitKind): Range[] {
  if (kind === 'paragraph') return layout.map(paragraphRange);
  // `flat` takes ten times as long, and this runs for every read of a project.
  const units: Range[] = [];
  for (const sentences of layout) for (const sentence of sentences) units.push(sentence);
  return units;
}

/** From the start of its first sentence to the end of its last. It must have one. */
export const extentOf = (layout: Layout): Range => [layout[0][0][0], layout.at(-1)!.at(-1)![1]];

/** One character a unit, in reading order. */
export const labelsOf = (labelling: Labelling, kind: UnitKind): string =>
  kind === 'sentence' ? labelling.sentences.join('') : labelling.outline;

/** Cuts a list with one entry a sentence into paragraphs. */
export function byParagraph<T>(layout: Layout, perSentence: readonly T[]): T[][] {
  let next = 0;
  return layout.map((sentences) => perSentence.slice(next, (next += sentences.length)));
}

/**
 * For each unit, a span of the label that covers most of it, or nothing where more of the unit is
 * unlabelled than has that label. This is how labels survive a change of boundaries.
 */
export function coveringSpans<T extends Span>(
  units: readonly Range[],
  spans: readonly T[],
): (T | undefined)[] {
  const sorted = [...spans].sort((a, b) => a.start - b.start);
  let first = 0;
  return units.map(([start, end]) => {
    while (first < sorted.length && sorted[first].end <= start) first++;
    const covered = new Map<string, number>();
    let unlabelled = end - start;
    let best: T | undefined;
    let most = 0;
    for (let i = first; i < sorted.length && sorted[i].start < end; i++) {
      const span = sorted[i];
      const overlap = Math.min(end, span.end) - Math.max(start, span.start);
      if (overlap <= 0) continue;
      const total = (covered.get(span.label) ?? 0) + overlap;
      covered.set(span.label, total);
      unlabelled -= overlap;
      if (total > most) [best, most] = [span, total];
    }
    return most >= unlabelled ? best : undefined;
  });
}
