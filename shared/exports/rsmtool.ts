import { pointCount, pointIndex, tidy } from '../domain/scale';
import { toCsv } from '../formats/write';
import type { Predictions } from '../learning/evaluation/results';
import type { Bundle } from './bundle';

export interface RsmInput {
  trait: string;
  system: string;
  predictions: Predictions;
  /** The id of each essay that may be listed, by its key. */
  ids: Map<string, string>;
}

/**
 * Out-of-fold predictions and a configuration for `rsmeval`, a folder for each scale. RSMTool
 * rounds to whole numbers, so every score is written as its number of steps above the lowest.
 */
export function rsmtoolBundle({ trait, system, predictions, ids }: RsmInput): Bundle {
  const { parts, essays, systems } = predictions;
  return parts.flatMap(({ scale, set }, part): Bundle => {
    const steps = (score: number) => tidy((score - scale.min) / scale.step);
    const listed = [...essays.entries()].filter(
      ([, essay]) => essay.part === part && ids.has(essay.key),
    );
    const rows = listed.map(([at, { key, gold, ratings }]) => {
      // Two readers are compared with each other, so neither column may be a score resolved from both.
      const [first, second] = ratings.length > 1 ? ratings : [gold];
      const human = (score?: number) =>
        score === undefined ? undefined : pointIndex(scale, score);
      return [ids.get(key), human(first), steps(systems[system].raw[at]), human(second)];
    });
    const config = {
      experiment_id: 'halfpoint',
      description:
        `${system} on ${trait}${set ? `, set ${set}` : ''}. A score of N here is ${scale.min} + N x ${scale.step}.`.replace(
          /[^\w\s.,+-]/g,
          ' ',
        ),
      predictions_file: 'scores.csv',
      id_column: 'ID',
      human_score_column: 'human',
      system_score_column: 'system',
      ...(rows.some((row) => row[3] !== undefined) && { second_human_score_column: 'human2' }),
      trim_min: 0,
      trim_max: pointCount(scale) - 1,
      exclude_zero_scores: false,
    };
    const folder = parts.length > 1 ? `scale-${part + 1}/` : '';
    return [
      [`${folder}scores.csv`, toCsv([['ID', 'human', 'system', 'human2'], ...rows])],
      [`${folder}rsmeval.json`, `${JSON.stringify(config, null, 2)}\n`],
    ];
  });
}
