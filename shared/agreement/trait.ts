/** Agreement on one trait. Scores on different scales are never pooled, so each scale is a part. */
import { compact, groupBy, memoize, uniq } from 'es-toolkit';
import { describeScale, sameScale, type Scale } from '../domain/scale';
import { byName } from '../domain/words';
import type { CheckRead } from './profiles';
import { isShared, type ScoreRead } from './reads';
import { scoreAgreement, type ScoreAgreement, type ScoreInput } from './scores';
import { leftOutOf, type Candidate, type LeftOut } from './selection';

export interface TraitInput {
  trait: string;
  /** The trait's own scale. */
  scale: Scale;
  essays: (Candidate<ScoreRead> & { scale: Scale })[];
  checks?: {
    reads: (CheckRead & { scale: Scale })[];
    rule: NonNullable<ScoreInput['checks']>['rule'];
  };
  seed?: number;
  brief?: boolean;
}

export interface ScalePart extends ScoreAgreement {
  sets: string[];
}

export interface TraitAgreement {
  trait: string;
  /** At least one, the one with most shared essays first. */
  parts: ScalePart[];
  leftOut: LeftOut;
}

export function byScale({ scale, essays, checks, seed, brief }: TraitInput): ScoreInput[] {
  const scored = essays.filter(({ reads }) => reads.length > 0);
  const nameOf = memoize(describeScale);
  const groups = Object.values(groupBy(scored, (essay) => nameOf(essay.scale)));
  const measurable = groups.filter((group) => group.some(isShared));
  return (measurable.length ? measurable : [groups[0] ?? []])
    .sort((a, b) => b.filter(isShared).length - a.filter(isShared).length)
    .map((group) => {
      const own = group[0]?.scale ?? scale;
      const reads = checks?.reads.filter((check) => sameScale(check.scale, own)) ?? [];
      return { scale: own, essays: group, seed, brief, checks: checks && { ...checks, reads } };
    });
}

export function traitAgreement(input: TraitInput): TraitAgreement {
  const parts = byScale(input).map((part) => {
    const sets = compact(uniq(part.essays.map(({ set }) => set))).sort(byName);
    return { ...scoreAgreement(part), sets };
  });
  return { trait: input.trait, parts, leftOut: leftOutOf(input.essays) };
}
