import { isOnScale, scalePoints, tidy, type Scale } from './scale';

export interface Typing {
  /** What counts as typed so far, to be passed back with the next key. */
  typed: string;
  /** Absent while the keys do not yet name a point of the scale. */
  score?: number;
}

function meaning(typed: string, scale: Scale): number | undefined {
  const value = typed.endsWith('.') ? tidy(Number(typed) + 0.5) : Number(typed);
  return isOnScale(scale, value) ? value : undefined;
}

/** With the zeros that may follow it, as in `3.0` and `3.50`. */
const spelledOut = (point: number) => `${point}${Number.isInteger(point) ? '.' : ''}00`;

/**
 * Reads a score key by key: `3` and `3.0` are 3, and `3.` or `3,` is 3.5. A digit that cannot
 * continue a score starts a new one. Returns nothing for a key that leads to no point of the scale.
 */
export function typeScore(before: string, key: string, scale: Scale): Typing | undefined {
  const points = scalePoints(scale).map(spelledOut);
  const character = key === ',' ? '.' : key;
  // Where there are no halves, `3.5` must not end as 5.
  const awaitsDecimal = before.endsWith('.') && meaning(before, scale) === undefined;
  const starts =
    character === '.'
      ? [`${before.split('.')[0] || '0'}.`]
      : [before + character, ...(awaitsDecimal ? [] : [character])];
  const typed = starts.find((text) => points.some((point) => point.startsWith(text)));
  return typed === undefined ? undefined : { typed, score: meaning(typed, scale) };
}
