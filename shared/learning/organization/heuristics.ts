import { minBy, sumBy } from 'es-toolkit';
import type { UnitKind } from '../../domain/layout';
import type { System } from '../system';
import { fitNeighbours, Neighbours, type Tally } from './neighbours';
import { corpusOf, corpusWith } from './sequences';
import { shortlistsOf } from './shortlists';
import { VARIANTS } from './variants';

/**
 * Hp (by paragraph labels) or Hs (by sentence labels). With no variant named, it is the one with
 * the least squared error on the training part, each essay left out in turn.
 */
export const heuristic = (
  kind: UnitKind,
  named?: string,
): System<{ tally: Tally; variant: number }> => ({
  version: 1,
  async prepare(essays, { threads }) {
    const corpus = corpusOf(essays);
    await shortlistsOf(corpus[kind]).makeAll(threads);
    return {
      async fit(training) {
        const { neighbours, leftOut } = fitNeighbours[kind](training, corpus);
        const error = (variant: number) =>
          sumBy(leftOut, (estimates, at) => (estimates[variant] - training.scores[at]) ** 2);
        const names = VARIANTS[kind];
        const variant = named ? names.indexOf(named) : minBy([...names.keys()], error)!;
        return {
          details: { variant: names[variant] },
          predict: async (rows) => rows.map((row) => ({ raw: neighbours.estimates(row)[variant] })),
          save: async () => ({ tally: neighbours.tally, variant }),
        };
      },
    };
  },
  load: async ({ tally, variant }) => ({
    async score(essays) {
      const sequences = corpusWith(essays, { [kind]: tally.sequences })[kind];
      const neighbours = new Neighbours(kind, sequences, tally);
      return essays.map((_, row) => ({ raw: neighbours.estimates(row)[variant] }));
    },
  }),
});
