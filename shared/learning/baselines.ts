import { mean } from 'es-toolkit';
import type { System } from './system';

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
