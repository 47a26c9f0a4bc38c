/** What the worker threads do for suspects. */
import type { Choices } from '#shared/learning/evaluation/dataset';
import { suspectLabels, type LabelSearch } from '#shared/suspects/labels';
import { suspectScores, type ScoreSearch } from '#shared/suspects/scores';
import type { Job } from '../jobs/tasks';

export const scoresTask = (
  { search, choices }: { search: ScoreSearch; choices: Choices },
  job: Job,
) => suspectScores(search, { ...job, ...choices });

export const labelsTask = ({ search, seed }: { search: LabelSearch; seed: number }, job: Job) =>
  suspectLabels(search, { ...job, seed });
