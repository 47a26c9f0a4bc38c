import { meanBy } from 'es-toolkit';
import { memberWeight } from '../../math/setKernel';
import type { Context, LearningEssay, Neighbour } from '../system';
import { columnsOf, standardised } from './curves';
import { allFeatures, type Features } from './features';
import { BUCKETS, byChannel, CHANNELS } from './grams';
import { columnVariances } from './kernels';
import { sumOver, type Model } from './model';

/** Finds an essay's nearest candidates, by the distance that the model's own kernels define. */
export function neighbourFinder(
  { standard, kernelWeights }: Pick<Model, 'standard' | 'kernelWeights'>,
  candidates: readonly LearningEssay[],
  context: Pick<Context, 'cache' | 'progress'>,
): (essay: LearningEssay) => Neighbour[] {
  const variances = columnVariances(kernelWeights);
  const placed = ({ grams, measures }: Features) => ({
    grams,
    columns: columnsOf(standardised(standard, measures)),
  });
  const others = allFeatures(candidates, context).map(placed);
  const members = byChannel((channel) => new Float32Array(BUCKETS[channel]));

  return (essay) => {
    const { grams, columns } = placed(allFeatures([essay], context)[0]);
    for (const channel of CHANNELS) {
      members[channel].fill(0);
      const weight = memberWeight(grams[channel]);
      for (const bucket of grams[channel]) members[channel][bucket] = weight;
    }
    const distances = others.map((other, place) => {
      let squared = 0;
      for (const channel of CHANNELS)
        squared +=
          2 * kernelWeights[channel] * (1 - sumOver(members[channel], other.grams[channel]));
      for (let at = 0; at < columns.length; at++)
        squared += variances[at] * (columns[at] - other.columns[at]) ** 2;
      return { place, squared };
    });
    const usual = meanBy(distances, ({ squared }) => squared) || 1;
    return distances
      .sort((a, b) => a.squared - b.squared)
      .map(({ place, squared }) => ({ place, similarity: 1 - squared / usual }));
  };
}
