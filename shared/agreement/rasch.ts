/** What the Rasch model says of readers and essays, in the points of their scale. */
import { mean, meanBy, range, sum, sumBy } from 'es-toolkit';
import { inverse, Matrix } from 'ml-matrix';
import { Z95 } from '../math/intervals';
import { fitRasch, NODES, posterior, PRIOR, type Pattern } from './raschModel';
import { readersOf, type ScoredEssay } from './reads';

export interface ReaderMeasure {
  /** Points that they take off an essay, compared with the average reader. */
  severity: number;
  low: number;
  high: number;
  /** The same in logits for one step of the scale. */
  logits: number;
  /** Mean squares: 1 is as erratic as the model expects. */
  infit: number;
  outfit: number;
}

/** How far a score lies from what the essay's other scores predict of this reader. */
export interface Residual {
  essay: string;
  time?: number;
  points: number;
  variance: number;
}

export interface RaschAnalysis {
  readers: Map<string, ReaderMeasure>;
  residuals: Map<string, Residual[]>;
  /** What the average reader would have given, if all its readers were modelled. */
  fairScore(essay: ScoredEssay): number | undefined;
  /** Of all the scores that were modelled. */
  scoreSd: number;
}

/** The mean and variance of a reader's score at each node. */
interface Curve {
  means: Float64Array;
  variances: Float64Array;
}

function curveOf(chances: Float64Array, values: number[]): Curve {
  const means = new Float64Array(NODES);
  const variances = new Float64Array(NODES);
  for (let node = 0; node < NODES; node++) {
    values.forEach((value, k) => (means[node] += chances[k * NODES + node] * value));
    values.forEach(
      (value, k) => (variances[node] += chances[k * NODES + node] * (value - means[node]) ** 2),
    );
  }
  return { means, variances };
}

function expected(belief: Float64Array, values: Float64Array): number {
  let total = 0;
  for (let node = 0; node < NODES; node++) total += belief[node] * values[node];
  return total;
}

function covariance(belief: Float64Array, a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let node = 0; node < NODES; node++) total += belief[node] * a[node] * b[node];
  return total - expected(belief, a) * expected(belief, b);
}

/** Finds the quality at which these readers give this total, and reads the average reader there. */
function fairScore(total: number, curves: Curve[], average: Curve): number {
  let below = 0;
  for (let node = 0; node < NODES; node++) {
    let here = 0;
    for (const { means } of curves) here += means[node];
    if (here >= total) {
      if (node === 0) break;
      const part = (total - below) / (here - below);
      return average.means[node - 1] * (1 - part) + average.means[node] * part;
    }
    below = here;
  }
  return total / curves.length;
}

/** The variance of each severity about the readers' mean, from their information matrix. */
function contrastVariances(information: number[][]): number[] {
  const ridge = Matrix.eye(information.length).mul(1e-6);
  const covariances = inverse(ridge.add(information));
  const [rowMeans, overall] = [covariances.mean('row'), covariances.mean()];
  return covariances.diag().map((own, at) => Math.max(own - 2 * rowMeans[at] + overall, 0));
}

/**
 * Needs readers who form one network and scores that vary. Only shared essays are modelled, as
 * the others cannot tell a harsh reader from a weak class; they still get fair scores.
 */
export function raschAnalysis(shared: ScoredEssay[], step: number): RaschAnalysis {
  const names = readersOf(shared);
  const placeOf = new Map(names.map((name, place) => [name, place]));
  const all: number[] = [];
  for (const { reads } of shared) for (const { score } of reads) all.push(score);
  const centre = mean(all);
  const scoreSd = Math.sqrt(meanBy(all, (score) => (score - centre) ** 2));
  const values = [...new Set(all)].sort((a, b) => a - b);
  const categoryOf = new Map(values.map((value, k) => [value, k]));

  const alike = new Map<string, Pattern>();
  const patternOf = shared.map((essay) => {
    let key = '';
    for (const { reader, score } of essay.reads)
      key += String.fromCharCode(placeOf.get(reader)!, categoryOf.get(score)!);
    if (!alike.has(key)) {
      const readers = essay.reads.map(({ reader }) => placeOf.get(reader)!);
      const scores = essay.reads.map(({ score }) => categoryOf.get(score)!);
      alike.set(key, { readers, scores, essays: 0 });
    }
    const pattern = alike.get(key)!;
    pattern.essays++;
    return pattern;
  });
  const patterns = [...alike.values()];

  const model = fitRasch(
    patterns,
    values.map((value) => (value - centre) / scoreSd),
    names.length,
  );
  const chances = model.severities.map(model.chances);
  const curves = chances.map((table) => curveOf(table, values));
  const meanSeverity = mean(model.severities);
  const average = curveOf(model.chances(meanSeverity), values);

  const misses = new Map<Pattern, Pick<Residual, 'points' | 'variance'>[]>();
  const information = names.map(() => names.map(() => 0));
  const belief = new Float64Array(NODES);
  const withoutOwn = new Float64Array(NODES);
  for (const pattern of patterns) {
    posterior(pattern, chances, belief);
    const own = pattern.readers.map((reader, at) => {
      const { means, variances } = curves[reader];
      information[reader][reader] += pattern.essays * expected(belief, variances);
      for (const other of pattern.readers)
        information[reader][other] -=
          pattern.essays * covariance(belief, means, curves[other].means);

      const start = pattern.scores[at] * NODES;
      let total = 0;
      for (let node = 0; node < NODES; node++)
        total += withoutOwn[node] = belief[node] / chances[reader][start + node];
      for (let node = 0; node < NODES; node++) withoutOwn[node] /= total;
      const points = values[pattern.scores[at]] - expected(withoutOwn, means);
      const variance = expected(withoutOwn, variances) + covariance(withoutOwn, means, means);
      return { points, variance };
    });
    misses.set(pattern, own);
  }
  const residuals = names.map((): Residual[] => []);
  shared.forEach(({ id, reads }, essay) => {
    const pattern = patternOf[essay];
    misses.get(pattern)!.forEach(({ points, variance }, at) => {
      residuals[pattern.readers[at]].push({ essay: id, time: reads[at].time, points, variance });
    });
  });

  const given = curves.map(({ means }) => expected(PRIOR, means));
  const meanGiven = mean(given);
  const logitVariances = contrastVariances(information);
  const pointsPerLogit = expected(PRIOR, average.variances);
  const measures = range(names.length).map((at): ReaderMeasure => {
    const own = residuals[at];
    const infit = sumBy(own, ({ points }) => points ** 2) / sumBy(own, ({ variance }) => variance);
    const severity = meanGiven - given[at];
    // An erratic reader's severity is less sure than the model believes.
    const reach = Z95 * pointsPerLogit * Math.sqrt(logitVariances[at] * Math.max(infit, 1));
    return {
      severity,
      low: severity - reach,
      high: severity + reach,
      logits: ((model.severities[at] - meanSeverity) * step) / scoreSd,
      infit,
      outfit: meanBy(own, ({ points, variance }) => points ** 2 / variance),
    };
  });

  return {
    readers: new Map(names.map((name, at) => [name, measures[at]])),
    residuals: new Map(names.map((name, at) => [name, residuals[at]])),
    fairScore({ reads }) {
      if (reads.length === 0 || !reads.every(({ reader }) => placeOf.has(reader))) return undefined;
      const own = reads.map(({ reader }) => curves[placeOf.get(reader)!]);
      return fairScore(sum(reads.map(({ score }) => score)), own, average);
    },
    scoreSd,
  };
}
