import type { LabelStatistic, ScoreStatistic } from '#shared/agreement/figures';
import type { Breakdown } from '#shared/agreement/views';
import type { UnitKind } from '#shared/domain/layout';
import { navigation } from '../../shell/navigation.svelte';

interface Choices {
  tab: 'scores' | 'readers' | UnitKind;
  trait?: string;
  set?: string;
  readers?: string[];
  /** Which scale, where sets have their own. */
  part: number;
  breakdown: Breakdown;
  scoreStatistic: ScoreStatistic;
  labelStatistic: LabelStatistic;
  showsFairScores: boolean;
}

/** One object for all parts of the screen, still there after a visit to some essays. */
export const agreementChoices = () =>
  navigation.remembered<Choices>('agreement', {
    tab: 'scores',
    part: 0,
    breakdown: 'readers',
    scoreStatistic: 'qwk',
    labelStatistic: 'kappa',
    showsFairScores: false,
  });

export const showEssays = (title: string, essays: string[]) =>
  navigation.showEssays(title, essays, agreementChoices().trait);
