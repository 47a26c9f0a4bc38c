/** The style features of Song and Zhao 2013. docs/style.md defines each one. */
import { beauty } from './beauty';
import { emotion } from './emotion';
import { FAMILY_IDS, type Family, type FamilyId, type Feature, type Highlight } from './family';
import { imagery } from './imagery';
import { standInLexicon } from './lexicon';
import { maturity } from './maturity';
import { people } from './people';

const FAMILIES: Record<FamilyId, Family> = { imagery, people, beauty, emotion, maturity };

export const STYLE_FEATURES: (Feature & { family: FamilyId })[] = FAMILY_IDS.flatMap((family) =>
  FAMILIES[family].features.map((each) => ({ ...each, id: `${family}.${each.id}`, family })),
);

/** One finite value for each of `STYLE_FEATURES`. */
export function styleFeatures(text: string, lexicon = standInLexicon): number[] {
  const passage = lexicon(text);
  return ([] as number[]).concat(...FAMILY_IDS.map((id) => FAMILIES[id].measure(passage)));
}

/** The features as learners take them: roots of counts and logarithms of ratios, which are skewed. */
export const styleRow = (text: string, lexicon = standInLexicon): number[] =>
  styleFeatures(text, lexicon).map((value, index) => {
    const { unit } = STYLE_FEATURES[index];
    return unit === 'count' ? Math.sqrt(value) : unit === 'ratio' ? Math.log(value) : value;
  });

export interface FamilyProfile {
  family: FamilyId;
  features: (Feature & { value: number })[];
  /** In reading order, and never overlapping. */
  highlights: Highlight[];
}

/** One essay's figures by family, with the words behind them. */
export function styleProfile(text: string, lexicon = standInLexicon): FamilyProfile[] {
  const passage = lexicon(text);
  return FAMILY_IDS.map((family) => {
    const { features, measure, highlight } = FAMILIES[family];
    return {
      family,
      features: measure(passage).map((value, index) => ({ ...features[index], value })),
      highlights: highlight(passage),
    };
  });
}
