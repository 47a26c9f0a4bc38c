import { clamp, mean, meanBy, sumBy } from 'es-toolkit';
import type { Scale } from '../domain/scale';
import type { LearningEssay, System } from './system';

export const average: System<{ mean: number }> = {
  version: 1,
  prepare: async () => ({
    async fit({ scores }) {
      const raw = mean(scores);
      return {
        predict: async (rows) => rows.map(() => ({ raw })),
        save: async () => ({ mean: raw }),
      };
    },
  }),
  load: async (model) => ({ score: async (essays) => essays.map(() => ({ raw: model.mean })) }),
};

interface Line {
  intercept: number;
  slope: number;
}

const logLength = ({ text }: LearningEssay) => Math.log1p(text.match(/\S+/g)?.length ?? 0);

const onLine = ({ intercept, slope }: Line, length: number, { min, max }: Scale) => ({
  raw: clamp(intercept + slope * length, min, max),
});

/** Least squares on the logarithm of the number of words. */
export const length: System<Line> = {
  version: 1,
  async prepare(essays, { scale }) {
    const lengths = essays.map(logLength);
    return {
      async fit({ rows, scores }) {
        const meanLength = meanBy(rows, (row) => lengths[row]);
        const offsets = rows.map((row) => lengths[row] - meanLength);
        const spread = sumBy(offsets, (offset) => offset ** 2);
        const slope = spread > 1e-12 ? sumBy(offsets, (x, at) => x * scores[at]) / spread : 0;
        const line = { intercept: mean(scores) - slope * meanLength, slope };
        return {
          predict: async (tested) => tested.map((row) => onLine(line, lengths[row], scale)),
          save: async () => line,
        };
      },
    };
  },
  load: async (line, { scale }) => ({
    score: async (essays) => essays.map((essay) => onLine(line, logLength(essay), scale)),
  }),
};
