import type { LabelStatistic, ScoreStatistic } from '#shared/agreement/figures';
import type { Breakdown } from '#shared/agreement/views';
import type { UnitKind } from '#shared/domain/layout';
import { createContext } from 'svelte';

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

export const firstChoices = (): Choices => ({
  tab: 'scores',
  part: 0,
  breakdown: 'readers',
  scoreStatistic: 'qwk',
  labelStatistic: 'kappa',
  showsFairScores: false,
});

/** What all parts of the figures share, whether those are a project's or a bare table's. */
export const [agreementView, setAgreementView] = createContext<{
  choices: Choices;
  showEssays(title: string, essays: string[]): void;
}>();
