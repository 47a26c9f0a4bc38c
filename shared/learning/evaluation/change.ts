/** How the figures move between two sets of predictions for the same essays and gold scores. */
import { bootstrap, type Interval } from '../../math/intervals';
import {
  figuresOf,
  lossesOf,
  meanQwk,
  tablesOf,
  type Figures,
  type Measure,
  type Outcomes,
} from './figures';

export interface Change {
  before: Figures;
  after: Figures;
  /** 95% intervals for after minus before. None where there are too few essays. */
  intervals: Partial<Record<Measure, Interval>>;
}

/** Resampling fewer essays than this gives intervals that are far too narrow. */
const FEWEST_FOR_INTERVAL = 10;

/** QWK when each essay counts as often as it was drawn. */
function qwkOfDraws(parts: readonly Outcomes[]) {
  const tables = tablesOf(parts).map((table) => ({
    ...table,
    counts: Float64Array.from(table.counts),
  }));
  return (draws: Float64Array) => {
    let essay = 0;
    for (const { counts, cells } of tables) {
      counts.fill(0);
      for (const cell of cells) counts[cell] += draws[essay++];
    }
    return meanQwk(tables);
  };
}

/** Both sides of each resample have the same essays, so what the essays share cancels out. */
export function changeBetween(
  before: readonly Outcomes[],
  after: readonly Outcomes[],
  seed: number,
): Change {
  const figures = { before: figuresOf(before), after: figuresOf(after) };
  const [was, is] = [lossesOf(before), lossesOf(after)];
  if (was.s1.length < FEWEST_FOR_INTERVAL) return { ...figures, intervals: {} };
  const [qwkBefore, qwkAfter] = [qwkOfDraws(before), qwkOfDraws(after)];
  const gap = (draws: Float64Array, error: keyof typeof was) => {
    const [a, b] = [was[error], is[error]];
    let total = 0;
    for (let at = 0; at < a.length; at++) total += draws[at] * (b[at] - a[at]);
    return total / a.length;
  };
  const intervals = bootstrap(
    [...was.s1.keys()],
    (draws) => ({
      s1: gap(draws, 's1'),
      s2: gap(draws, 's2'),
      s3: gap(draws, 's3'),
      qwk: qwkAfter(draws) - qwkBefore(draws),
    }),
    { seed },
  );
  return { ...figures, intervals };
}
