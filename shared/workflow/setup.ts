/** Changing traits and label schemes without losing or bending what has been judged. */
import { UserError } from '../domain/errors';
import type { Label, Scheme, Trait } from '../domain/rows';
import { describeScale, formatScore, isOnScale, isWithinScale, sameScale } from '../domain/scale';
import { activeLabels } from '../domain/scheme';
import { finalScale, readerScale, rescale } from '../domain/traitScales';
import { essayTitle } from '../domain/lookup';
import { nameKey } from '../domain/words';
import { put, type Edit } from '../log/event';
import type { State } from '../log/state';

export const hasScores = (state: State, trait: string): boolean =>
  [...state.reads.values()].some((read) => trait in read.scores) ||
  [...state.decisions.values()].some((decision) => decision.trait === trait);

/** A scale may change as long as every score given stays on it. Decisions follow a change to or from sums. */
export function traitEdits(state: State, key: string, after: Trait): Edit[] {
  const before = state.traits.get(key) ?? after;
  const refuse = (essay: string, score: number, scale: Trait['scale']) => {
    throw new UserError(
      `${essayTitle(state.essays.get(essay)!)} has the score ${formatScore(score)}, which is not on the scale ${describeScale(scale)}. Choose a scale that holds every score given, or add a new trait.`,
    );
  };
  for (const { essay, scores } of state.reads.values()) {
    const scale = readerScale(after, state.essays.get(essay)!.set);
    if (key in scores && !isOnScale(scale, scores[key])) refuse(essay, scores[key], scale);
  }
  const edits = [put('traits', key, after)];
  for (const [decisionKey, decision] of state.decisions) {
    if (decision.trait !== key || typeof decision.value !== 'number') continue;
    const { set } = state.essays.get(decision.essay)!;
    const underOldRule = finalScale({ ...after, resolution: before.resolution }, set);
    const scale = finalScale(after, set);
    const value = rescale(decision.value, underOldRule, scale);
    if (!isWithinScale(scale, value)) refuse(decision.essay, value, scale);
    if (!sameScale(underOldRule, scale))
      edits.push(put('decisions', decisionKey, { ...decision, value }));
  }
  return edits;
}

/** Ids beyond the letters come from the Latin-1 supplement onwards, so that each is one character. */
const FIRST_SPARE_ID = 0xc0;

export function changedScheme(
  before: Scheme,
  wanted: readonly (Omit<Label, 'id'> & { id?: string })[],
  remap: Record<string, string>,
): Scheme {
  for (const field of ['letter', 'name'] as const) {
    const values = wanted.map((label) => nameKey(label[field]));
    const twice = wanted.find((_, index) => values.indexOf(values[index]) !== index);
    if (twice) throw new UserError(`Two labels have the ${field} “${twice[field]}”. Change one.`);
  }
  const taken = new Set(before.labels.map((label) => label.id));
  const free = new Set(activeLabels(before).map((label) => label.id));
  const labels = wanted.map((label): Label => {
    if (label.id && free.delete(label.id)) return { ...label, id: label.id };
    let id = label.letter;
    for (let code = FIRST_SPARE_ID; taken.has(id); code++) id = String.fromCharCode(code);
    taken.add(id);
    return { ...label, id };
  });
  const heirOf = (old: Label): string => {
    if (labels.some(({ id }) => id === old.id)) return old.id;
    if (old.mergedInto) return heirOf(before.labels.find(({ id }) => id === old.mergedInto)!);
    const heir = labels.find(({ letter }) => letter === remap[old.id]?.toUpperCase());
    if (!heir) throw new UserError(`Say which label ${old.name} should read as from now on.`);
    return heir.id;
  };
  const retired = before.labels
    .filter((old) => heirOf(old) !== old.id)
    .map((old) => ({ ...old, mergedInto: heirOf(old) }));
  return { labels: [...labels, ...retired] };
}
