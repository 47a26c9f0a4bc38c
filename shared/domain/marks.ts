import { coveringSpans, type Range, type Span } from './layout';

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
