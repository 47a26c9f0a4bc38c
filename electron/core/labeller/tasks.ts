/** What the worker threads do for the labellers. */
import { labelsBy, type Groundwork, type Labeller } from '#shared/labelling/learned/labeller';
import { teach, type Example } from '#shared/labelling/learned/trial';
import type { SplitEssay } from '#shared/labelling/suggest';
import type { Job } from '../jobs/tasks';

export const teachTask = (input: { examples: Example[]; ground: Groundwork }) =>
  teach(input.examples, input.ground);

export const suggestTask = (
  input: { labeller: Labeller; essays: SplitEssay[] },
  job: Pick<Job, 'progress'>,
) =>
  input.essays.map((essay, at, { length }) => {
    job.progress(at / length);
    // A copy, so that what was read of it can be let go at once.
    return labelsBy(input.labeller, { ...essay });
  });
