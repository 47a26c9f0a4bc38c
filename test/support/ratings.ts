import { everyone } from '#shared/agreement/comparisons';
import { scoreFigures } from '#shared/agreement/figures';
import { inOrder, type ScoredEssay } from '#shared/agreement/reads';
import { DEFAULT_SCALE, roundToScale } from '#shared/domain/scale';
import { seededRandom, shuffled, type Random } from '#shared/math/random';

export const normal = (random: Random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** A row an essay and a column a reader, named A, B, C...; null is a missing score. */
export const fromRows = (rows: (number | null)[][]): ScoredEssay[] =>
  rows.map((row, essay) => ({
    id: `e${essay + 1}`,
    reads: row.flatMap((score, at) =>
      score === null ? [] : { reader: String.fromCharCode(65 + at), score },
    ),
  }));

export const fromColumns = (...columns: (number | null)[][]) =>
  fromRows(columns[0].map((_, essay) => columns.map((column) => column[essay])));

export interface Habits {
  harshness?: number;
  noise?: number;
  /** How far their scores rise between their first read and their last. */
  drift?: number;
  /** The share of an essay's distance from the middle that they show. */
  reach?: number;
}

export const quality = (random: Random) => 2.7 + 0.6 * normal(random);

/** A score from 1 to 4, unrounded, from a reader who is `progress` of the way through their work. */
export function opinion(truth: number, habits: Habits, progress: number, random: Random): number {
  const { harshness = 0, noise = 0.3, drift = 0, reach = 1 } = habits;
  return 2.7 + reach * (truth - 2.7 + noise * normal(random)) - harshness + drift * progress;
}

/** Essays that two of the readers each score, in order of time. */
export function simulatedScores(
  seed: number,
  size: number,
  team: Habits[],
  scale = DEFAULT_SCALE,
): ScoredEssay[] {
  const random = seededRandom(seed);
  const places = team.map((_, place) => place);
  const stretch = (score: number) => scale.min + ((score - 1) / 3) * (scale.max - scale.min);
  return Array.from({ length: size }, (_, essay) => {
    const truth = quality(random);
    return {
      id: `e${essay}`,
      words: 300,
      reads: shuffled(places, random)
        .slice(0, 2)
        .map((place) => ({
          reader: `Grader ${place + 1}`,
          score: roundToScale(scale, stretch(opinion(truth, team[place], essay / size, random))),
          time: 1 + essay,
        })),
    };
  });
}

export const soundTeam = (size = 12): Habits[] => Array.from({ length: size }, () => ({}));

/** Graders 1 to 3 are harsh, noisy and drifting. */
export const troubledTeam = (): Habits[] => [
  { harshness: 0.4 },
  { noise: 0.75 },
  { drift: 0.8 },
  ...soundTeam(9),
];

export const madeUpLabels = (letters: string) =>
  [...letters].map((letter) => ({
    id: letter,
    letter,
    name: `Label ${letter}`,
    definition: '',
    colour: '#555555',
  }));

/** The same reads with labels: each reader finds a unit's true label four times in five. */
export function simulatedLabels(essays: ScoredEssay[], units: number, labels: number) {
  const random = seededRandom(units);
  const anyLabel = () => Math.floor(labels * random() ** 2);
  return essays.map((essay) => {
    const truth = Array.from({ length: units }, anyLabel);
    const reads = essay.reads.map(({ reader, time }) => ({
      reader,
      time,
      suggested: random() < 0.8,
      labels: truth.map((label) => (random() < 0.8 ? label : anyLabel())),
    }));
    return { ...essay, reads };
  });
}

/** How often the 95% intervals of QWK and interval alpha hold the values of a huge sample. */
export function coverage(simulations: number, size: number, resamples?: number) {
  const team = [{}, { harshness: 0.2 }];
  const measure = (seed: number, essays: number, resamples?: number) =>
    scoreFigures(everyone(inOrder(simulatedScores(seed, essays, team))), DEFAULT_SCALE, [], {
      seed,
      resamples,
    }).statistics;
  const truth = measure(-1, 250 * simulations, 1);
  const covered = { qwk: 0, alphaInterval: 0 };
  for (let seed = 0; seed < simulations; seed++) {
    const found = measure(seed, size, resamples);
    for (const name of ['qwk', 'alphaInterval'] as const)
      if (found[name].low! <= truth[name].value! && truth[name].value! <= found[name].high!)
        covered[name]++;
  }
  return { qwk: covered.qwk / simulations, alpha: covered.alphaInterval / simulations };
}
