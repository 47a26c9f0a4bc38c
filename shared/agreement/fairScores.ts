import { meanBy } from 'es-toolkit';
import { csvFile } from '../formats/write';
import { inOrder } from './reads';
import { raschOrReason } from './scores';
import { byScale, type TraitInput } from './trait';

export interface FairScore {
  id: string;
  scores: [reader: string, score: number][];
  mean: number;
  /** What the average reader would have given. Absent where a reader's severity is not known. */
  fair?: number;
}

export const fairScores = (input: TraitInput): FairScore[] =>
  byScale(input).flatMap((part) => {
    const essays = inOrder(part.essays);
    const model = raschOrReason(essays, part.scale);
    return essays.map((essay) => ({
      id: essay.id,
      scores: essay.reads.map(({ reader, score }): [string, number] => [reader, score]),
      mean: meanBy(essay.reads, ({ score }) => score),
      fair: typeof model === 'string' ? undefined : model.fairScore(essay),
    }));
  });

const rounded = (value?: number) => value && Number(value.toFixed(3));

export const fairScoresFile = (rows: FairScore[]) => ({
  name: 'Fair scores.csv',
  text: csvFile([
    ['id', 'scores', 'mean', 'fair'],
    ...rows.map(({ id, scores, mean, fair }) => [
      id,
      scores.map(([reader, score]) => `${reader}: ${score}`).join('; '),
      rounded(mean),
      rounded(fair),
    ]),
  ]),
});
