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
 * Reads a score key by key: `3` and `3.0` are 3, and `3.` or `3,` is 3.5. Where no score has two
 * digits, a further one is a change of mind. Returns nothing for a key that leads to no score.
 */
export function typeScore(before: string, key: string, scale: Scale): Typing | undefined {
  const points = scalePoints(scale).map(spelledOut);
  const character = key === ',' ? '.' : key;
  const mayRestart = (scale.max < 10 && !before.endsWith('.')) || before === '0';
  const starts =
    character === '.'
      ? [`${before.split('.')[0] || '0'}.`]
      : [before + character, ...(mayRestart ? [character] : [])];
  const typed = starts.find((text) => points.some((point) => point.startsWith(text)));
  return typed === undefined ? undefined : { typed, score: meaning(typed, scale) };
}
