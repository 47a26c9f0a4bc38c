import { groupBy, mapValues } from 'es-toolkit';
import type { Estimate, System } from '../system';
import { explain } from './explain';
import { allFeatures, featuresOf } from './features';
import { EXACT_LIMIT, fitModel } from './fit';
import { cosinesOf } from './matrices';
import { estimator } from './model';
import { restored, saved, type SavedModel } from './saved';
import { neighbourFinder } from './similar';

/** From this share of the scores' variance on, it matters who made an essay's labels. */
const TELLING_LABELS = 0.05;

export const combined: System<SavedModel> = {
  version: 1,

  async prepare(essays, context) {
    const features = allFeatures(essays, context);
    const byContent = [...features.keys()].sort((a, b) => features[a].hash - features[b].hash);
    const placeOf = new Map(byContent.map((row, place) => [row, place]));
    const sorted = byContent.map((row) => features[row]);
    const tables = sorted.length <= EXACT_LIMIT ? cosinesOf(sorted, context) : undefined;

    return {
      async fit({ rows, scores }) {
        // Copies of an essay count as one, or each would vouch for the other when held out.
        const byPlace = [...rows.keys()].sort(
          (a, b) => placeOf.get(rows[a])! - placeOf.get(rows[b])!,
        );
        const copies = Object.values(
          groupBy(byPlace, (at) => `essay ${features[rows[at]].serial}`),
        );
        const places = copies.map(([at]) => placeOf.get(rows[at])!);
        const { model, heldOut } = fitModel(
          places.map((place) => sorted[place]),
          copies.map((own) => own.map((at) => scores[at])),
          { ...context, progress() {} },
          tables && { tables, places },
        );
        const estimate = estimator(model, context.scale);
        return {
          predict: async (wanted) => wanted.map((row) => estimate(features[row])),
          save: async () => saved(model),
          heldOut() {
            const estimates = new Array<Required<Estimate>>(rows.length);
            copies.forEach((own, essay) => {
              for (const at of own) estimates[at] = estimate(features[rows[at]], heldOut[essay]);
            });
            return estimates;
          },
          leansOnLabels: model.kernelWeights.labels > TELLING_LABELS,
          details: {
            kernelWeights: mapValues(model.kernelWeights, (weight) => +weight.toPrecision(3)),
          },
        };
      },
    };
  },

  async load(file, context) {
    const model = restored(file);
    const estimate = estimator(model, context.scale);
    return {
      score: async (essays) => allFeatures(essays, context).map((essay) => estimate(essay)),
      nearestAmong: (candidates) => neighbourFinder(model, candidates, context),
      async explain(essay) {
        const features = featuresOf(essay, context.cache);
        return explain(model, essay, features, estimate(features).raw);
      },
    };
  },
};
