/** What waits for an adjudicator, and the edits that settle it. */
import { sumBy } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { basisOf, goldsOf, type Gold } from '../domain/gold';
import { goldLabels, needsDecision } from '../domain/goldLabels';
import { UNIT_KINDS, unitsOf, type UnitKind } from '../domain/layout';
import { countedReads, pairKey, requireTrait, settingsOf } from '../domain/lookup';
import { marksByUnit, rangeKey } from '../domain/marks';
import type { Code, DecidedMark } from '../domain/rows';
import { describeScale, isWithinScale } from '../domain/scale';
import { activeLabels, schemeOf } from '../domain/scheme';
import { finalScale } from '../domain/traitScales';
import { put, remove, type Edit } from '../log/event';
import { essayIndex } from '../log/essayIndex';
import { perEssay } from '../log/memo';
import type { State } from '../log/state';

export interface Dispute {
  key: string;
  /** How many traits wait for a decision. With none, it is labels that do. */
  scores: number;
  stale: boolean;
}

/** Essays that differ in labels only are listed up to this many; more come as they are settled. */
export const MAX_LABEL_DISPUTES = 200;

const labelsInDispute = perEssay((state, essay): number => {
  if (!settingsOf(state).labelling) return 0;
  if (countedReads(state, essay).length < 2 && !state.labelDecisions.has(essay)) return 0;
  return sumBy(UNIT_KINDS, (kind) => goldLabels(state, essay, kind).filter(needsDecision).length);
});

const scoresInDispute = perEssay((state, essay): Gold[] =>
  [...goldsOf(state, essay).values()].filter((gold) => gold.stale || gold.needs === 'adjudicator'),
);

const undecided = essayIndex((state, essay) =>
  scoresInDispute(state, essay).length ? [true, []] : undefined,
);

/** The essays whose score waits for a decision. */
export const undecidedEssays = (state: State): readonly string[] => undecided(state).essays();

/** Scores first: a student's result waits on them. */
export function disputes(state: State, isVisible: (essay: string) => boolean): Dispute[] {
  const labelsOnly: string[] = [];
  for (const essay of state.essays.keys()) {
    if (labelsOnly.length === MAX_LABEL_DISPUTES) break;
    if (!scoresInDispute(state, essay).length && labelsInDispute(state, essay) && isVisible(essay))
      labelsOnly.push(essay);
  }
  return [...undecidedEssays(state).filter(isVisible), ...labelsOnly].map((key) => ({
    key,
    scores: scoresInDispute(state, key).length,
    stale: scoresInDispute(state, key).some((gold) => gold.stale),
  }));
}

export interface Verdict {
  essay: string;
  by: string;
  reason?: string;
  /** Unless it is given, it follows from what they have been shown. */
  advised?: boolean;
}

export function scoreDecision(
  state: State,
  { essay, by, reason, advised }: Verdict,
  traitKeyOrName: string,
  value: number | Code | null,
): Edit {
  const [key, trait] = requireTrait(state, traitKeyOrName);
  if (value === null) return remove('decisions', pairKey(essay, key));
  const scale = finalScale(trait, state.essays.get(essay)!.set);
  if (typeof value === 'number' && !isWithinScale(scale, value))
    throw new UserError(`${value} is outside the scale of ${trait.name}, ${describeScale(scale)}.`);
  const basis = basisOf(state, essay, key);
  return put('decisions', pairKey(essay, key), {
    essay,
    trait: key,
    value,
    by,
    reason: reason || undefined,
    basis: basis.length ? basis : undefined,
    advised: advised ?? state.sightings.get(pairKey(essay, by))?.advice,
  });
}

export function labelDecision(
  state: State,
  { essay, by, reason }: Verdict,
  chosen: Record<UnitKind, Record<string, string | null>>,
): Edit {
  const decided = (kind: UnitKind) => {
    const units = unitsOf(state.essays.get(essay)!.layout, kind);
    const keys = units.map(rangeKey);
    const choices = activeLabels(schemeOf(state, kind)).map((label) => label.id);
    for (const [unit, label] of Object.entries(chosen[kind])) {
      if (!keys.includes(unit)) throw new UserError(`That ${kind} is no longer in the essay.`);
      if (label && !choices.includes(label))
        throw new UserError(`That is not one of the ${kind} labels.`);
    }
    const perUnit = goldLabels(state, essay, kind).map(
      ({ decision, given }, index): DecidedMark | undefined => {
        const label = chosen[kind][keys[index]];
        if (label === undefined) return decision;
        return label
          ? { label, by, reason: reason || undefined, basis: given || undefined }
          : undefined;
      },
    );
    return marksByUnit(units, perUnit);
  };
  const marks = { sentence: decided('sentence'), paragraph: decided('paragraph') };
  const isEmpty = UNIT_KINDS.every((kind) => !Object.keys(marks[kind]).length);
  return isEmpty ? remove('labelDecisions', essay) : put('labelDecisions', essay, { marks });
}
