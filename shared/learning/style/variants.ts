/** The names of the style systems. This file loads no word table, so any screen may import it. */
import type { SystemInfo } from '../catalogue';
import { FAMILY_IDS, FAMILY_NAMES } from './family';

export const LEARNER_IDS = ['linear', 'svr', 'lda', 'tree'] as const;
export type LearnerId = (typeof LEARNER_IDS)[number];

export const LEARNER_NAMES: Record<LearnerId, string> = {
  linear: 'Least squares',
  svr: 'ν-SVR',
  lda: 'Linear discriminant',
  tree: 'Regression tree',
};

/** The rows of the family-by-learner table. */
export const FEATURE_SETS = [...FAMILY_IDS, 'all', 'selected'] as const;
export type FeatureSet = (typeof FEATURE_SETS)[number];

export const FEATURE_SET_NAMES: Record<FeatureSet, string> = {
  ...FAMILY_NAMES,
  all: 'All five families',
  selected: 'Forward selection',
};

/** `style-svr` selects its features; `style-svr-imagery` and `style-svr-all` are its variants. */
export const styleSystemName = (learner: LearnerId, features: FeatureSet): string =>
  features === 'selected' ? `style-${learner}` : `style-${learner}-${features}`;

export const STYLE_VARIANTS = (['selected', ...FAMILY_IDS, 'all'] as const).flatMap((features) =>
  LEARNER_IDS.map((learner) => ({ name: styleSystemName(learner, features), learner, features })),
);

export const STYLE_SYSTEMS: SystemInfo[] = STYLE_VARIANTS.map(({ name, learner, features }) => ({
  name,
  family: 'style',
  needs: 10,
  ...(features === 'selected'
    ? { summary: `${LEARNER_NAMES[learner]} on the measures of word choice that help most.` }
    : {
        summary: `${LEARNER_NAMES[learner]} on ${FEATURE_SET_NAMES[features].toLowerCase()}.`,
        variantOf: styleSystemName(learner, 'selected'),
      }),
}));
