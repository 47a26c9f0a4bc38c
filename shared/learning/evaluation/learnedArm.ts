/** The `learned` arm: a system sees only labels from labellers that were fitted inside its fold. */
import { oncePer } from '../../domain/oncePer';
import { fitLabeller, predictLabels } from '../../labelling/learned/labeller';
import type { Context, Learner, Training } from '../system';
import { learnerFor } from './crossValidate';
import type { Part, ScoredEssay } from './dataset';
import { lotOf } from './splits';

/**
 * Essays outside the training part teach nothing, and nor do their copies. A labeller knows its own
 * essays by heart, so each half of those is labelled from the other half: the system then trains on
 * labels that err as the test essays' will.
 */
export function relabelled(
  { rows }: Training,
  { essays, teaching }: Part,
  seed: number,
): ScoredEssay[] {
  const training = new Set(rows);
  const unseen = new Set(essays.filter((_, row) => !training.has(row)).map((e) => e.fingerprint));
  const lessons = teaching!.essays.filter(({ fingerprint }) => !unseen.has(fingerprint));
  const halfOf = (fingerprint: string) => Number(lotOf(`half ${fingerprint}`, seed) < 0.5);
  const without = (half?: number) =>
    fitLabeller(
      lessons.filter(({ fingerprint }) => halfOf(fingerprint) !== half),
      teaching!.ground,
    );
  const [whole, halves] = [without(), [without(0), without(1)]];
  const taught = new Set(lessons.map(({ fingerprint }) => fingerprint));
  return essays.map((essay) => {
    const labeller = taught.has(essay.fingerprint) ? halves[halfOf(essay.fingerprint)] : whole;
    return { ...essay, labels: predictLabels(labeller, essay).labels };
  });
}

const sharedBySystems = oncePer(relabelled);

export const onLearnedLabels = (system: string, part: Part, context: Context): Learner => ({
  async fit(training) {
    const essays = sharedBySystems(training, part, context.seed);
    return (await learnerFor(system, essays, context)).fit(training);
  },
});
