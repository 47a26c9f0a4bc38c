/** What the worker threads do for suspects and for studies. */
import type { Setting } from '#shared/learning/evaluation/dataset';
import { suspectLabels, type LabelSearch } from '#shared/suspects/labels';
import { suspectScores, type ScoreSearch } from '#shared/suspects/scores';
import { beforeAndAfter, threeArms } from '#shared/versions/studies';
import type { Job } from '../jobs/tasks';

type With<Input> = Input & { choices: Pick<Setting, 'seed' | 'aboutOrder' | 'norms'> };

export const scoresTask = ({ search, choices }: With<{ search: ScoreSearch }>, job: Job) =>
  suspectScores(search, { ...job, ...choices });

export const labelsTask = ({ search, seed }: { search: LabelSearch; seed: number }, job: Job) =>
  suspectLabels(search, { ...job, seed });

export const retrainTask = (input: With<Parameters<typeof beforeAndAfter>[0]>, job: Job) =>
  beforeAndAfter(input, { ...job, ...input.choices });

export const armsTask = (input: With<Parameters<typeof threeArms>[0]>, job: Job) =>
  threeArms(input, { ...job, ...input.choices });
