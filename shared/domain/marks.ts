import { coveringSpans, UNIT_KINDS, unitsOf, type Layout, type Range, type Span } from './layout';
import type { Read } from './rows';

export const rangeKey = ([start, end]: Range): string => `${start}-${end}`;

export const rangeOfKey = (key: string): Range => [
  parseInt(key),
  Number(key.slice(key.indexOf('-') + 1)),
];

export function spansOf<M extends { label: string }>(marks: Record<string, M>): (M & Span)[] {
  return Object.entries(marks).map(([key, mark]) => {
    const [start, end] = rangeOfKey(key);
    return { ...mark, start, end };
  });
}

/** Each unit's mark, also where the boundaries have moved since it was made. */
export function marksOnUnits<M extends { label: string }>(
  units: readonly Range[],
  marks: Record<string, M>,
): (M | undefined)[] {
  const count = Object.keys(marks).length;
  if (!count) return units.map(() => undefined);
  const exact = units.map((unit): M | undefined => marks[rangeKey(unit)]);
  if (exact.filter(Boolean).length === count) return exact;
  return coveringSpans(units, spansOf(marks)).map(
    (span, index) => exact[index] ?? (span && marks[rangeKey([span.start, span.end])]),
  );
}

/** Marks keyed by the units that they lie on. */
export function marksByUnit<M>(
  units: readonly Range[],
  perUnit: readonly (M | undefined)[],
): Record<string, M> {
  return Object.fromEntries(
    units.flatMap((unit, index) => (perUnit[index] ? [[rangeKey(unit), perUnit[index]]] : [])),
  );
}

/** In a row of label ids, a unit without one. */
export const NO_LABEL = ' ';

/** A checkpoint brings these along, so that counting a million labels unpacks no marks. */
export const knownBriefs = new WeakMap<Read, [layout: Layout, brief: string]>();

/** A character for each sentence's label and each paragraph's, and then for what was suggested. */
export function briefOf(read: Read, layout: Layout): string {
  const known = knownBriefs.get(read);
  if (known?.[0] === layout) return known[1];
  const marks = UNIT_KINDS.flatMap((kind) => marksOnUnits(unitsOf(layout, kind), read.marks[kind]));
  const ids = [...marks.map((mark) => mark?.label), ...marks.map((mark) => mark?.suggested)];
  const brief = ids.map((id) => id ?? NO_LABEL).join('');
  knownBriefs.set(read, [layout, brief]);
  return brief;
}
