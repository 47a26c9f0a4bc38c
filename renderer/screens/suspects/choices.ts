import type { Shown } from '#shared/api/suspects';
import type { SuspectKind } from '#shared/suspects/suspect';
import { navigation } from '../../shell/navigation.svelte';
import type { Round } from './round.svelte';

interface Choices {
  tab: SuspectKind | 'rereading';
  trait?: string;
  show: Shown;
  reveal: boolean;
  round?: Round;
  /** What has been searched on this visit. The order then holds still until they ask again. */
  searched: string[];
}

/** One object for all parts of the screen, still there after a visit to an essay. */
export const suspectChoices = () =>
  navigation.remembered<Choices>('suspects', {
    tab: 'scores',
    show: 'doubtful',
    reveal: false,
    searched: [],
  });
