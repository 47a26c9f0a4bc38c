import type { Explained, SimilarEssay } from '#shared/api/duties';
import { oncePer } from '#shared/domain/oncePer';
import { sameScale, type Scale } from '#shared/domain/scale';
import {
  fitFor,
  partFor,
  scorerOf,
  type EssayToScore,
  type ModelPart,
  type SavedFit,
} from '#shared/learning/model';
import type { Job } from '../jobs/tasks';
import { decodeModel, type ModelContent, type ModelFile } from './modelFile';
import { scoringSetting } from './tasks';

const SIMILAR_SHOWN = 5;

/** A scored essay of the project. */
export interface Example {
  about: Omit<SimilarEssay, 'similarity'>;
  essay: EssayToScore;
  scale: Scale;
}

/** Gives nothing for a system that has no reasons. */
export function explainer(model: ModelContent, job: Job, examples?: Example[]) {
  const toolsFor = oncePer(async (fit: SavedFit, part: ModelPart) => {
    const scorer = await scorerOf(
      model,
      part,
      fit,
      scoringSetting(model, { ...job, progress() {} }),
    );
    const alike = examples?.filter(
      ({ scale, essay }) => sameScale(scale, part.scale) && (!part.set || essay.set === part.set),
    );
    return {
      scorer,
      alike,
      nearest: alike && scorer.nearestAmong?.(alike.map(({ essay }) => essay)),
    };
  });
  return async (essay: EssayToScore): Promise<Explained | undefined> => {
    const part = partFor(model, essay.set);
    const { scorer, alike, nearest } = await toolsFor(fitFor(part, essay), part);
    const explanation = await scorer.explain?.(essay);
    const similar = nearest?.(essay)
      .slice(0, SIMILAR_SHOWN)
      .map(({ place, similarity }) => ({ ...alike![place].about, similarity }));
    return explanation && { ...explanation, similar };
  };
}

export const explainTask = (
  { file, essay, examples }: { file: ModelFile; essay: EssayToScore; examples: Example[] },
  job: Job,
) => explainer(decodeModel(file), job, examples)(essay);
