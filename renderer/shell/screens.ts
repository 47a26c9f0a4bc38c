import type { Overview } from '#shared/api/projects';
import type { Role } from '#shared/domain/rows';
import type { Component, ComponentProps } from 'svelte';

export interface Screen {
  title: string;
  /** Its heading in the navigation. Without one it is reached from other screens only. */
  group?: 'Work' | 'Results' | 'Project';
  /** The lowest role that is shown it. The core decides what anyone gets. */
  role: Role;
  count?: keyof Overview['counts'];
  /** What it is for. It stands in for the screen while the project has no essays. */
  purpose?: string;
  load(): Promise<{ default: unknown }>;
}

/** Every screen, in the order of the navigation. Its props are what `navigation.go` passes on. */
export const SCREENS = {
  annotate: {
    title: 'Annotate',
    group: 'Work',
    role: 'reader',
    count: 'queue',
    load: () => import('../screens/annotate/Annotate.svelte'),
  },
  adjudicate: {
    title: 'Adjudicate',
    group: 'Work',
    purpose: 'When two readers differ on an essay, it comes here to be settled.',
    role: 'adjudicator',
    count: 'adjudicate',
    load: () => import('../screens/adjudicate/Adjudicate.svelte'),
  },
  suspects: {
    title: 'Suspects',
    group: 'Work',
    purpose: 'Once essays have gold scores or labels, those that look wrong are listed here.',
    role: 'adjudicator',
    count: 'suspects',
    load: () => import('../screens/suspects/Suspects.svelte'),
  },
  feedback: {
    title: 'Feedback',
    group: 'Work',
    purpose: 'Once you have read some essays, this compares your work with your partners’.',
    role: 'reader',
    load: () => import('../screens/feedback/Feedback.svelte'),
  },
  essays: {
    title: 'Essays',
    group: 'Results',
    purpose: 'Each essay will be listed here with its outline, status and score.',
    role: 'reader',
    count: 'essays',
    load: () => import('../screens/essays/Essays.svelte'),
  },
  search: {
    title: 'Search',
    group: 'Results',
    purpose:
      'Here you will be able to search essays by their labels and words, and relabel what you find.',
    role: 'adjudicator',
    load: () => import('../screens/search/Search.svelte'),
  },
  agreement: {
    title: 'Agreement',
    group: 'Results',
    purpose: 'Once two people have scored the same essays, this shows how well they agree.',
    role: 'adjudicator',
    load: () => import('../screens/agreement/Agreement.svelte'),
  },
  labeller: {
    title: 'Labeller',
    group: 'Results',
    role: 'adjudicator',
    load: () => import('../screens/labeller/Labeller.svelte'),
  },
  models: {
    title: 'Models',
    group: 'Results',
    purpose: 'A model learns from the scores that people give, and then scores other essays.',
    role: 'adjudicator',
    load: () => import('../screens/models/Models.svelte'),
  },
  versions: {
    title: 'Before and after',
    group: 'Results',
    purpose:
      'Once essays have gold scores, you can freeze them here and see what later corrections gain.',
    role: 'adjudicator',
    load: () => import('../screens/versions/Versions.svelte'),
  },
  run: {
    title: 'Run',
    role: 'adjudicator',
    load: () => import('../screens/models/run/Run.svelte'),
  },
  essayInModels: {
    title: 'Essay',
    role: 'adjudicator',
    load: () => import('../screens/models/essay/EssayInModels.svelte'),
  },
  team: {
    title: 'Team',
    group: 'Project',
    role: 'lead',
    load: () => import('../screens/team/Team.svelte'),
  },
  sharing: {
    title: 'Sharing',
    group: 'Project',
    role: 'lead',
    load: () => import('../screens/sharing/Sharing.svelte'),
  },
  setup: {
    title: 'Rubric and labels',
    group: 'Project',
    role: 'lead',
    load: () => import('../screens/setup/Setup.svelte'),
  },
  exchange: {
    title: 'Import and export',
    group: 'Project',
    role: 'lead',
    load: () => import('../screens/exchange/Exchange.svelte'),
  },
  essay: {
    title: 'Essay',
    role: 'adjudicator',
    load: () => import('../screens/essay/Essay.svelte'),
  },
} satisfies Record<string, Screen>;

export type ScreenName = keyof typeof SCREENS;

type Loaded<Name extends ScreenName> = Awaited<
  ReturnType<(typeof SCREENS)[Name]['load']>
>['default'];

export type PropsOf<Name extends ScreenName> =
  Loaded<Name> extends Component<never> ? ComponentProps<Loaded<Name>> : never;

export const screenList = Object.entries(SCREENS) as [ScreenName, Screen][];
