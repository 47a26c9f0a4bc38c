/** Ranks scores by how far they lie from what the model, the other traits and other readers say. */
import { clamp, maxBy, meanBy, partition, sum } from 'es-toolkit';
import type { Scale } from '../domain/scale';
import { stretch, type Part, type Setting } from '../learning/evaluation/dataset';
import { nearDuplicates } from '../text/similar';
import { expectationsOf, usualError, type Expectation } from './expectations';
import { ranked, SCORER, type Evidence, type Suspect } from './suspect';

export interface Rating {
  reader: string;
  /** On the scale of the gold scores. */
  score: number;
  /** Whether the gold score follows from it. */
  counts: boolean;
  isReread: boolean;
}

/** What is known of a scored essay beside its text. */
export interface Circumstances {
  others: (number | undefined)[];
  ratings: Rating[];
  haste: Evidence[];
}

export interface ScoreSearch {
  trait: string;
  otherTraits: string[];
  parts: (Part & { circumstances: Circumstances[] })[];
}

/** What each kind of evidence adds to the doubt at most, in usual errors. */
const ADDS = { haste: 1, twin: 1.5, severity: 0.5 };
const FEWEST_PAIRS = 10;
/** A reader's severity is shrunk as if they had also read this many essays like anyone else. */
const NEUTRAL_READS = 10;

/** Splits the error around an expectation into a reader's noise and what the model cannot see. */
function noiseOf(all: readonly Circumstances[], expectations: Expectation[], { step }: Scale) {
  const gaps = all.flatMap(({ ratings: [a, b] }) => (b ? [(a.score - b.score) / Math.SQRT2] : []));
  const reader =
    gaps.length < FEWEST_PAIRS
      ? meanBy(expectations, ({ error }) => error ** 2) / 2
      : Math.max(
          meanBy(gaps, (gap) => gap ** 2),
          step ** 2 / 6,
        );
  const inGold =
    reader * meanBy(all, ({ ratings }) => 1 / (ratings.filter((r) => r.counts).length || 1));
  /** The best guess at a score from the expectation and some readers, and a score's error around it. */
  return ({ expected, error }: Expectation, scores: readonly number[]) => {
    if (!scores.length) return { expected, error };
    const model = Math.max(error ** 2 - inGold, error ** 2 / 4);
    const precision = 1 / model + scores.length / reader;
    return {
      expected: (expected / model + sum(scores) / reader) / precision,
      error: Math.sqrt(1 / precision + reader),
    };
  };
}

/**
 * Points by which a reader scores under the best guess, on their other essays. Unlike the Rasch
 * measure it needs no second reader, and most suspects have had only one.
 */
function severitiesOf(
  all: readonly Circumstances[],
  guess: (row: number, rating: Rating) => number,
) {
  const gapOf = new Map<Rating, number>();
  const totals = new Map<string, { gap: number; reads: number }>();
  all.forEach(({ ratings }, row) => {
    for (const rating of ratings) {
      const { gap, reads } = totals.get(rating.reader) ?? { gap: 0, reads: 0 };
      gapOf.set(rating, guess(row, rating) - rating.score);
      totals.set(rating.reader, { gap: gap + gapOf.get(rating)!, reads: reads + 1 });
    }
  });
  return (rating: Rating) => {
    const { gap, reads } = totals.get(rating.reader)!;
    const weight = reads - 1 + NEUTRAL_READS;
    return { severity: (gap - gapOf.get(rating)!) / weight, weight };
  };
}

/** For each essay, a copy or near-copy that has another gold score: the furthest, if several do. */
function twinsOf({ essays, scale }: Part) {
  const twins = new Map<number, Extract<Evidence, { type: 'twin' }>>();
  const link = (row: number, other: number, share: number) => {
    const [{ gold }, { key, gold: score }] = [essays[row], essays[other]];
    const gap = Math.abs(score - gold);
    if (gap > scale.step / 2 && gap > Math.abs((twins.get(row)?.score ?? gold) - gold))
      twins.set(row, { type: 'twin', essay: key, share, score });
  };
  nearDuplicates(essays.map(({ text }) => text)).forEach((near, row) => {
    // Copies stand side by side, and may be too short to count as near.
    const isCopy = essays[row].fingerprint === essays[row - 1]?.fingerprint;
    const { other, share } = isCopy ? { other: row - 1, share: 1 } : (near ?? {});
    if (other === undefined) return;
    link(row, other, share!);
    link(other, row, share!);
  });
  return twins;
}

function weighScores(
  { trait, otherTraits }: Omit<ScoreSearch, 'parts'>,
  part: ScoreSearch['parts'][number],
  expectations: Expectation[],
): Suspect<number>[] {
  const { essays, circumstances, scale } = part;
  const bestGuess = noiseOf(circumstances, expectations, scale);
  const besides = (row: number, rating?: Rating) =>
    circumstances[row].ratings.filter((other) => other !== rating);
  const severityOf = severitiesOf(circumstances, (row, rating) => {
    const scores = besides(row, rating).map(({ score }) => score);
    return bestGuess(expectations[row], scores).expected;
  });
  const twins = twinsOf(part);
  const modelError = usualError(
    essays.map(({ gold }, row) => gold - expectations[row].model),
    scale.step / 4,
  );

  return essays.map(({ key, gold }, row) => {
    const { others, ratings, haste } = circumstances[row];
    const expectation = expectations[row];
    // Each score behind the gold faces all the others. A gold score with none behind it faces all.
    const counted = ratings.filter(({ counts }) => counts);
    const trials = (counted.length ? counted : [undefined]).map((rating) => {
      const fair = besides(row, rating).map((other) => other.score + severityOf(other).severity);
      const { expected, error } = bestGuess(expectation, fair);
      return { rating, expected, error, under: (expected - (rating?.score ?? gold)) / error };
    });
    const { rating, expected, error, under } = maxBy(trials, (trial) => Math.abs(trial.under))!;
    let doubt = Math.abs(under);
    const evidence: Evidence[] = [
      { type: 'model', expected: expectation.model, usualError: modelError },
    ];
    if (expectation.used.length)
      evidence.push({
        type: 'traits',
        expected: expectation.expected,
        scores: expectation.used.map((at) => [otherTraits[at], others[at]!]),
      });
    const [rereads, reads] = partition(ratings, ({ isReread }) => isReread);
    if (reads.length)
      evidence.push({
        type: 'readers',
        scores: reads.map((each) => [each.reader, each.score]),
        doubted: rating?.reader,
      });
    for (const { reader, score } of rereads) evidence.push({ type: 'reread', reader, score });
    if (rating) {
      const { severity, weight } = severityOf(rating);
      const size = (severity / error) * Math.sign(under);
      // Only a leaning that is beyond chance, and towards this very error.
      if (size * Math.sqrt(weight) > 2) {
        doubt += Math.min(size, 1) * ADDS.severity;
        evidence.push({ type: 'severity', reader: rating.reader, severity });
      }
    }
    const twin = twins.get(row);
    if (twin) {
      doubt += Math.min(Math.abs(twin.score - gold) / error / 2, 1) * ADDS.twin;
      evidence.push(twin);
    }
    doubt += (haste.length / (counted.length || 1)) * ADDS.haste;
    evidence.push(...haste);
    return {
      subject: { essay: key, trait },
      given: gold,
      expected: clamp(expected, scale.min, scale.max),
      doubt,
      evidence,
    };
  });
}

/** Every scored essay of the parts. */
export async function suspectScores(search: ScoreSearch, setting: Setting) {
  const { parts } = search;
  const found: Suspect<number>[][] = [];
  for (const [at, part] of parts.entries()) {
    const others = part.circumstances.map((each) => each.others);
    const own = stretch(setting, at / parts.length, (at + 1) / parts.length);
    found.push(weighScores(search, part, await expectationsOf(SCORER, part, others, own)));
  }
  return ranked(found.flat());
}
