/** What waits for an adjudicator, and the edits that settle it. */
import { sumBy } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { basisOf, goldOf } from '../domain/gold';
import { goldLabels, needsDecision } from '../domain/goldLabels';
import { UNIT_KINDS, unitsOf, type UnitKind } from '../domain/layout';
import { countedReads, essayTitle, pairKey, requireTrait, settingsOf } from '../domain/lookup';
import { marksByUnit, rangeKey } from '../domain/marks';
import type { Code, DecidedMark } from '../domain/rows';
import { describeScale, isWithinScale } from '../domain/scale';
import { activeLabels, schemeOf } from '../domain/scheme';
import { finalScale } from '../domain/traitScales';
import { put, remove, type Edit } from '../log/event';
import { perEssay, perRevision } from '../log/memo';
import type { State } from '../log/state';

export interface Dispute {
  key: string;
  title: string;
  /** How many traits, and how many sentences and paragraphs, wait for a decision. */
  scores: number;
  labels: number;
  stale: boolean;
}

function labelsInDispute(state: State, essay: string): number {
  if (!settingsOf(state).labelling) return 0;
  if (countedReads(state, essay).length < 2 && !state.labelDecisions.has(essay)) return 0;
  return sumBy(UNIT_KINDS, (kind) => goldLabels(state, essay, kind).filter(needsDecision).length);
}

export const disputeOf = perEssay((state, essay): Dispute | undefined => {
  const golds = [...state.traits.keys()].map((trait) => goldOf(state, essay, trait));
  const scores = golds.filter((gold) => gold.stale || gold.needs === 'adjudicator').length;
  const labels = labelsInDispute(state, essay);
  if (!scores && !labels) return undefined;
  const title = essayTitle(state.essays.get(essay)!);
  return { key: essay, title, scores, labels, stale: golds.some((gold) => gold.stale) };
});

/** Scores first: a student's result waits on them. */
export const disputes = perRevision((state): Dispute[] =>
  [...state.essays.keys()]
    .flatMap((essay) => disputeOf(state, essay) ?? [])
    .sort((a, b) => Math.sign(b.scores) - Math.sign(a.scores)),
);

export interface Verdict {
  essay: string;
  by: string;
  reason?: string;
}

export function scoreDecision(
  state: State,
  { essay, by, reason }: Verdict,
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
