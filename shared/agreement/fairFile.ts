import { BYTE_ORDER_MARK, toCsv } from '../formats/write';
import type { FairScore } from './fairScores';

const rounded = (value?: number) => value && Number(value.toFixed(3));

export const fairScoresFile = (rows: FairScore[]) => ({
  name: 'Fair scores.csv',
  text:
    BYTE_ORDER_MARK +
    toCsv([
      ['id', 'scores', 'mean', 'fair'],
      ...rows.map(({ id, scores, mean, fair }) => [
        id,
        scores.map(([reader, score]) => `${reader}: ${score}`).join('; '),
        rounded(mean),
        rounded(fair),
      ]),
    ]),
});
