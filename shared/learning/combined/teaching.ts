/**
 * Chooses the essays whose scores would teach the model most: each in turn is the one that most
 * lowers its doubt about all the others. That depends on no score, so the order gives none away.
 */
import { mapValues } from 'es-toolkit';
import { addScaled, dot } from '../../math/dense';
import { padded, Workspace } from '../../math/workspace';
import type { Context, LearningEssay } from '../system';
import { allFeatures } from './features';
import { PRIOR } from './kernels';
import { cosinesOf, designOf, summedCapacity, summedKernel } from './matrices';

/** The share of scores' variance that no model explains, roughly. */
const NOISE = 0.5;

/** Places in `candidates`, the most instructive first. Every pair of essays is compared. */
export function teachingOrder(
  {
    scored,
    candidates,
    wanted,
  }: { scored: LearningEssay[]; candidates: LearningEssay[]; wanted: number },
  context: Pick<Context, 'cache' | 'progress'>,
): number[] {
  const essays = allFeatures([...candidates, ...scored], context);
  const size = essays.length;
  const space = new Workspace(summedCapacity(size) + padded(size));
  const cosines = { tables: cosinesOf(essays, context), places: [...essays.keys()] };
  const weights = mapValues(PRIOR, ([weight]) => weight);
  const doubt = summedKernel(space, designOf(essays), weights, cosines);
  const rows = essays.map((_, i) =>
    doubt.values.subarray(i * doubt.stride, (i + 1) * doubt.stride),
  );
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) rows[j][i] = rows[i][j];

  const shared = space.floats(size);
  /** The covariance of the first `kept` essays' true scores, once one more score is known. */
  function learnFrom(essay: number, kept: number): void {
    shared.set(rows[essay]);
    const total = shared[essay] + NOISE;
    for (let i = 0; i < kept; i++)
      addScaled(space, rows[i].subarray(0, padded(kept)), shared, -shared[i] / total);
  }
  for (let essay = size - 1; essay >= candidates.length; essay--) learnFrom(essay, essay);
  const own = rows.map((row) =>
    row.fill(0, candidates.length).subarray(0, padded(candidates.length)),
  );

  // Nothing can be learned from an essay that will get a code in place of a score.
  const left = new Set([...candidates.keys()].filter((at) => essays[at].signs.words > 0));
  const chosen: number[] = [];
  while (left.size && chosen.length < wanted) {
    let [best, most] = [0, -1];
    for (const essay of left) {
      const gain = dot(space, own[essay], own[essay]) / (own[essay][essay] + NOISE);
      if (gain > most) [best, most] = [essay, gain];
    }
    left.delete(best);
    chosen.push(best);
    learnFrom(best, candidates.length);
  }
  return chosen;
}
