import type { StyleProfile } from '#shared/api/style';
import { oncePer } from '#shared/domain/oncePer';
import { styleFeatures, styleProfile } from '#shared/learning/style/features';
import { lexiconFor } from '#shared/learning/style/lexicon';
import type { State } from '#shared/log/state';
import { median, range, sumBy } from 'es-toolkit';
import { fromEssays } from '../jobs/slices';
import { normViews, projectNorms } from '../norms';
import type { Project } from '../project';

/** Enough to say whether an essay is unusual, and quick in a project of any size. */
const MAX_COMPARED = 200;

/** By lexicon and essay. An essay's text never changes. */
const measured = oncePer<object, [], Map<string, number[]>>(() => new Map());

export async function profileOf(project: Project, text: string): Promise<StyleProfile> {
  const lexicon = lexiconFor(await projectNorms(project));
  const keys = [...project.state.essays.keys()];
  const compared = Math.min(keys.length, MAX_COMPARED);
  const known = measured(lexicon);
  const sample = range(compared).map((place) => keys[Math.floor((place * keys.length) / compared)]);
  function featuresOf(_: State, key: string): number[] {
    if (!known.has(key)) known.set(key, styleFeatures(project.textOf(key), lexicon));
    return known.get(key)!;
  }
  const others = await fromEssays(project, featuresOf, sample);

  let column = 0;
  const families = styleProfile(text, lexicon).map((family) => ({
    ...family,
    features: family.features.map((feature) => {
      const at = column++;
      const values = others.map((row) => row[at]);
      const below = sumBy(values, (value) => (Math.sign(feature.value - value) + 1) / 2);
      return { ...feature, median: median(values), rank: below / compared };
    }),
  }));
  return { text, compared, norms: normViews(project.state), families };
}
