import { DEFAULT_SYSTEM, LINEUPS } from '#shared/learning/catalogue';
import type { Arm } from '#shared/learning/evaluation/dataset';
import type { Split } from '#shared/learning/evaluation/splits';
import { uniq } from 'es-toolkit';
import { navigation } from '../../shell/navigation.svelte';

interface Choices {
  tab: 'current' | 'duties' | 'experiments' | 'norms';
  trait?: string;
  systems: string[];
  split?: Split;
  arm: Arm;
  perSet: boolean;
  curve: boolean;
  parts: boolean;
}

/** One object for all parts of the screen, still there after a visit to a run or an essay. */
export const modelChoices = () =>
  navigation.remembered<Choices>('models', {
    tab: 'current',
    systems: uniq([...LINEUPS.table6, 'Length', DEFAULT_SYSTEM]),
    arm: 'curated',
    perSet: false,
    curve: true,
    parts: true,
  });
