/** Statistics for any number of readers a unit. docs/agreement.md defines each. */
import { pointCount, type Scale } from '../domain/scale';
import { beyondChance, countedMean, countedSquares, midRanks } from './pairs';
import type { Unit } from './tally';

/** Treats values as names: two judgments are the same or they differ. */
export function nominalMeasure(patterns: Unit[], valueCount: number) {
  const differing = patterns.map((unit) => {
    let pairs = 0;
    for (const a of unit) for (const b of unit) if (a !== b) pairs++;
    return pairs / (unit.length - 1);
  });
  /** How often each value was given, and the same with every unit weighing one. */
  const given = new Float64Array(valueCount);
  const shares = new Float64Array(valueCount);
  return (weights: Float64Array) => {
    given.fill(0);
    shares.fill(0);
    let units = 0,
      judgments = 0,
      byJudgment = 0,
      byUnit = 0;
    for (let at = 0; at < patterns.length; at++) {
      const weight = weights[at];
      if (weight === 0) continue;
      const unit = patterns[at];
      units += weight;
      judgments += weight * unit.length;
      byJudgment += weight * differing[at];
      byUnit += (weight * differing[at]) / unit.length;
      for (let place = 0; place < unit.length; place++) {
        given[unit[place]] += weight;
        shares[unit[place]] += weight / unit.length;
      }
    }
    const chance = (diversity(given) * judgments) / (judgments - 1);
    return {
      alpha: beyondChance(byJudgment / judgments, chance),
      fleiss: beyondChance(byUnit / units, diversity(shares)),
      disagreement: byUnit / units,
      given,
      shares,
    };
  };
}

/** The chance that two draws differ. */
function diversity(counts: Float64Array): number {
  let total = 0;
  let squares = 0;
  for (let at = 0; at < counts.length; at++) {
    total += counts[at];
    squares += counts[at] * counts[at];
  }
  return 1 - squares / (total * total);
}

/** Gwet's coefficient, given the mean of a row of agreement weights over `points` categories. */
export const gwet = (
  disagreement: number,
  shares: Float64Array,
  points: number,
  rowWeight: number,
) => beyondChance(disagreement, 1 - (rowWeight / (points - 1)) * diversity(shares));

function squaresWithin(unit: Unit, values: Float64Array): number {
  let sum = 0;
  let squares = 0;
  for (let place = 0; place < unit.length; place++) {
    const offset = values[unit[place]] - values[unit[0]];
    sum += offset;
    squares += offset * offset;
  }
  return squares - (sum * sum) / unit.length;
}

export interface ScorePanels {
  patterns: Unit[];
  values: number[];
  scale: Scale;
  /** Whether every reader scored every essay, each in their own place. */
  fixed: boolean;
  /** For each value, how many essays have it as their only score. */
  lone: number[];
}

export function scoreMeasure({ patterns, values: inUse, scale, fixed, lone }: ScorePanels) {
  const values = Float64Array.from(inUse);
  const ranks = new Float64Array(values.length);
  const readerSums = new Float64Array(fixed ? patterns[0].length : 0);
  const nominal = nominalMeasure(patterns, values.length);
  const spreads = patterns.map((unit) => squaresWithin(unit, values));
  const points = pointCount(scale);
  const quadraticRowWeight = points - (points * (points + 1)) / (6 * (points - 1));

  return (weights: Float64Array) => {
    const { alpha, fleiss, given, shares } = nominal(weights);
    midRanks(given, ranks);
    readerSums.fill(0);
    let essays = 0,
      scores = 0,
      squaredSizes = 0,
      within = 0,
      gaps = 0,
      rankGaps = 0,
      gapsByEssay = 0;
    for (let at = 0; at < patterns.length; at++) {
      const weight = weights[at];
      if (weight === 0) continue;
      const unit = patterns[at];
      const size = unit.length;
      essays += weight;
      scores += weight * size;
      squaredSizes += weight * size * size;
      within += weight * spreads[at];
      gaps += (weight * size * spreads[at]) / (size - 1);
      rankGaps += (weight * size * squaresWithin(unit, ranks)) / (size - 1);
      gapsByEssay += (weight * 2 * spreads[at]) / (size - 1);
      for (let place = 0; place < readerSums.length; place++)
        readerSums[place] += weight * values[unit[place]];
    }
    const mean = countedMean(values, given);
    const squares = countedSquares(values, given, mean);
    const unbiased = scores / (scores - 1);

    const betweenEssays = (squares - within) / (essays - 1);
    const size = (scores - squaredSizes / scores) / (essays - 1);
    let error = within / (scores - essays);
    let readerEffect = 0;
    if (fixed) {
      let betweenReaders = 0;
      for (let place = 0; place < readerSums.length; place++)
        betweenReaders += essays * (readerSums[place] / essays - mean) ** 2;
      error = (within - betweenReaders) / ((essays - 1) * (size - 1));
      readerEffect = (size * (betweenReaders / (size - 1) - error)) / essays;
    }
    const whole = betweenEssays + (size - 1) * error + readerEffect;

    for (let value = 0; value < lone.length; value++) shares[value] += lone[value];
    const disagreement = gapsByEssay / essays / (scale.max - scale.min) ** 2;
    return {
      alphaNominal: alpha,
      alphaOrdinal: beyondChance(rankGaps, countedSquares(ranks, given, scores / 2) * unbiased),
      alphaInterval: beyondChance(gaps, squares * unbiased),
      fleissKappa: fleiss,
      gwetAc2: gwet(disagreement, shares, points, quadraticRowWeight),
      icc: whole > 1e-12 ? (betweenEssays - error) / whole : NaN,
    };
  };
}
