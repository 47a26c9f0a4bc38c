import { zipObject } from 'es-toolkit';
import { UserError } from '../../domain/errors';
import { sameScale } from '../../domain/scale';
import { pairedT } from '../../math/tTest';
import { ERRORS, figuresOf, lossesOf, type Figures, type Outcomes } from './figures';
import type { Predictions, Tests } from './results';

export interface Difference {
  a: Figures;
  b: Figures;
  tests: Tests;
  /** Essays that only one was tested on, or whose gold score changed in between. */
  leftOut: number;
}

type Losses = ReturnType<typeof lossesOf>;

export const testsBetween = (a: Losses, b: Losses): Tests =>
  zipObject(
    ERRORS,
    ERRORS.map((error) => pairedT(a[error], b[error])),
  );

interface Side {
  predictions: Predictions;
  system: string;
}

/** Two systems, perhaps of different runs, on the essays that both faced with the same gold score. */
export function differenceBetween(a: Side, b: Side): Difference {
  const { parts, essays } = a.predictions;
  const inB = new Map(b.predictions.essays.map(({ key }, at) => [key, at]));
  const pairs = parts.map((): [number, number][] => []);
  essays.forEach(({ key, gold, part }, at) => {
    const other = b.predictions.essays[inB.get(key) ?? -1];
    if (other?.gold === gold && sameScale(parts[part].scale, b.predictions.parts[other.part].scale))
      pairs[part].push([at, inB.get(key)!]);
  });
  const shared = pairs.flat().length;
  if (shared < 2) throw new UserError('These runs have no tested essays in common.');
  const [first, second] = [a, b].map(({ predictions, system }, side): Outcomes[] =>
    pairs.flatMap((places, part) => {
      const pick = (values: number[]) => places.map((pair) => values[pair[side]]);
      const { raw, score } = predictions.systems[system];
      const gold = places.map(([at]) => essays[at].gold);
      return gold.length
        ? { scale: parts[part].scale, gold, raw: pick(raw), score: pick(score) }
        : [];
    }),
  );
  return {
    a: figuresOf(first),
    b: figuresOf(second),
    tests: testsBetween(lossesOf(first), lossesOf(second)),
    leftOut: new Set([...inB.keys(), ...essays.map(({ key }) => key)]).size - shared,
  };
}
