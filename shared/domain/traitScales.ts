import type { Trait } from './rows';
import { sameScale, tidy, type Scale } from './scale';

/** The scale that readers use for an essay of this set. */
export const readerScale = (trait: Trait, set: string | undefined): Scale =>
  trait.setScales.find((entry) => entry.set === set)?.scale ?? trait.scale;

/** The scale of gold scores, and so of models, for an essay of this set. */
export function finalScale(trait: Trait, set: string | undefined): Scale {
  const given = trait.finalScales.find((entry) => entry.set === set);
  if (given) return given.scale;
  const scale = readerScale(trait, set);
  const isSum = trait.resolution.whenClose === 'sum';
  return isSum ? { ...scale, min: 2 * scale.min, max: 2 * scale.max } : scale;
}

/** The same place on another scale. A sum of two reads is their mean on the doubled scale. */
export const rescale = (value: number, from: Scale, to: Scale): number =>
  sameScale(from, to)
    ? value
    : tidy(to.min + ((value - from.min) * (to.max - to.min)) / (from.max - from.min));
