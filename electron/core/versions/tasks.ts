/** What the worker threads do for studies. */
import type { Choices } from '#shared/learning/evaluation/dataset';
import { beforeAndAfter, threeArms } from '#shared/versions/studies';
import type { Job } from '../jobs/tasks';

type InputOf<Study extends (...args: never[]) => unknown> = Parameters<Study>[0] & {
  choices: Choices;
};

export const retrainTask = (input: InputOf<typeof beforeAndAfter>, job: Job) =>
  beforeAndAfter(input, { ...job, ...input.choices });

export const armsTask = (input: InputOf<typeof threeArms>, job: Job) =>
  threeArms(input, { ...job, ...input.choices });
