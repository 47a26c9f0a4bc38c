import { meanBy } from 'es-toolkit';
import type { ScoredEssay } from './reads';

export interface FairScore {
  id: string;
  scores: [reader: string, score: number][];
  mean: number;
  /** What the average reader would have given. Absent where a reader's severity is not known. */
  fair?: number;
}

export const withFairScores = (essays: ScoredEssay[], fair: Map<string, number>): FairScore[] =>
  essays.map(({ id, reads }) => ({
    id,
    scores: reads.map(({ reader, score }) => [reader, score]),
    mean: meanBy(reads, ({ score }) => score),
    fair: fair.get(id),
  }));
