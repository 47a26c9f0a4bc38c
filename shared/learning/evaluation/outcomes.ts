import type { Outcomes } from './figures';
import type { Predictions, Tested } from './results';

type Keep = (essay: Tested) => boolean;

/** The places of the essays to keep, for each part that has any. */
function placesByPart({ parts, essays }: Predictions, keep: Keep) {
  const byPart = parts.map(({ scale }) => ({ scale, places: [] as number[] }));
  essays.forEach((essay, at) => keep(essay) && byPart[essay.part].places.push(at));
  return byPart.filter(({ places }) => places.length);
}

export function systemOutcomes(
  predictions: Predictions,
  system: string,
  keep: Keep = () => true,
): Outcomes[] {
  const { raw, score } = predictions.systems[system];
  return placesByPart(predictions, keep).map(({ scale, places }) => ({
    scale,
    gold: places.map((at) => predictions.essays[at].gold),
    raw: places.map((at) => raw[at]),
    score: places.map((at) => score[at]),
  }));
}

/** The second reader as a predictor of the first, which is how the 2010 paper measures people. */
export function humanOutcomes(predictions: Predictions, keep: Keep = () => true): Outcomes[] {
  const readTwice = (essay: Tested) => essay.ratings.length > 1 && keep(essay);
  return placesByPart(predictions, readTwice).map(({ scale, places }) => {
    const [gold, raw] = [0, 1].map((read) =>
      places.map((at) => predictions.essays[at].ratings[read]),
    );
    return { scale, gold, raw, score: raw };
  });
}
