import type { Part } from './dataset';
import type { Outcomes } from './figures';
import type { Predictions, Tested } from './results';

export type Keep = (essay: Pick<Tested, 'part' | 'set'>) => boolean;

/** The places of the essays to keep, for each part that has any. */
function placesByPart<Essay extends { part: number }>(
  { parts }: Predictions,
  essays: readonly Essay[],
  keep: (essay: Essay) => boolean,
) {
  const byPart = parts.map(({ scale }) => ({ scale, places: [] as number[] }));
  essays.forEach((essay, at) => keep(essay) && byPart[essay.part].places.push(at));
  return byPart.filter(({ places }) => places.length);
}

export function systemOutcomes(
  predictions: Predictions,
  system: string,
  keep: (essay: Tested) => boolean = () => true,
): Outcomes[] {
  const { raw, score } = predictions.systems[system];
  return placesByPart(predictions, predictions.essays, keep).map(({ scale, places }) => ({
    scale,
    gold: places.map((at) => predictions.essays[at].gold),
    raw: places.map((at) => raw[at]),
    score: places.map((at) => score[at]),
  }));
}

/** Without the essays that wait for a decision, readers would seem to agree more than they do. */
export const pairsOf = (parts: readonly Part[]): Predictions['pairs'] =>
  parts.flatMap(({ essays, unsettled = [] }, part) =>
    [...essays, ...unsettled].flatMap(({ set, ratings }) =>
      ratings.length > 1 ? { part, set, ratings } : [],
    ),
  );

/** The second reader as a predictor of the first, which is how the 2010 paper measures people. */
export function humanOutcomes(predictions: Predictions, keep: Keep = () => true): Outcomes[] {
  const { pairs } = predictions;
  return placesByPart(predictions, pairs, keep).map(({ scale, places }) => {
    const [gold, raw] = [0, 1].map((read) => places.map((at) => pairs[at].ratings[read]));
    return { scale, gold, raw, score: raw };
  });
}
