/** Which of a project's essays can be learned from, and which of them share a model. */
import { isEqual, partition } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { goldsOf } from '../domain/gold';
import { curatedLabelling, hasHumanLabels, suggestedLabelling } from '../domain/goldLabels';
import type { Labelling } from '../domain/layout';
import { countedReads, promptOf, rulesOf } from '../domain/lookup';
import { oncePer } from '../domain/oncePer';
import type { Essay } from '../domain/rows';
import { sameScale, type Scale } from '../domain/scale';
import { finalScale, readerScale, rescale } from '../domain/traitScales';
import { byName } from '../domain/words';
import { splitEssay } from '../labelling/project';
import type { Rules } from '../labelling/rules';
import { suggestLabels } from '../labelling/suggest';
import { perCorpus, perRevision } from '../log/memo';
import type { State } from '../log/state';
import { shortfall, type SystemInfo } from './catalogue';
import type { Arm, Part, ScoredEssay } from './evaluation/dataset';
import { findPart, type EssayToScore } from './model';

export interface Source {
  state: State;
  textOf(essay: string): string;
}

export interface GoldEssay {
  key: string;
  essay: Essay;
  gold: number;
}

/** Beside sets on other scales, a set on the trait's own scale needs this many to stand alone. */
const STANDS_ALONE = 100;

/** By content, so that no result depends on the order of import. */
const inContentOrder = perCorpus((state) =>
  [...state.essays]
    .sort(([, a], [, b]) => (a.fingerprint < b.fingerprint ? -1 : 1))
    .map(([key]) => key),
);

export const goldData = perRevision((state, trait: string) => {
  const scored: GoldEssay[] = [];
  const unscored: string[] = [];
  const counts = { 'waiting for a gold score': 0, 'coded as not scorable': 0, 'not scored yet': 0 };
  for (const key of inContentOrder(state)) {
    const essay = state.essays.get(key)!;
    const { score, code, needs } = goldsOf(state, key).get(trait)!;
    if (score !== undefined) scored.push({ key, essay, gold: score });
    else if (code) counts['coded as not scorable']++;
    else {
      unscored.push(key);
      counts[needs ? 'waiting for a gold score' : 'not scored yet']++;
    }
  }
  // By content, so that no result depends on the order of import.
  unscored.sort((a, b) => state.essays.get(a)!.number - state.essays.get(b)!.number);
  // Only copies of one text are still out of order.
  scored.sort(({ essay: a, gold: first }, { essay: b, gold: second }) =>
    a.fingerprint === b.fingerprint ? first - second : a.fingerprint < b.fingerprint ? -1 : 1,
  );
  const leftOut = Object.entries(counts).flatMap(([reason, count]) =>
    count ? { reason, count } : [],
  );
  return { scored, unscored, leftOut };
});

export interface Group {
  set?: string;
  scale: Scale;
  members: GoldEssay[];
}

export function groupsOf(
  state: State,
  traitKey: string,
  perSet: boolean,
  scored = goldData(state, traitKey).scored,
): Group[] {
  const trait = state.traits.get(traitKey)!;
  const sizes = new Map<string | undefined, number>();
  for (const { essay } of scored) sizes.set(essay.set, (sizes.get(essay.set) ?? 0) + 1);
  const scales = [...sizes.keys()].map((set) => finalScale(trait, set));
  if (!perSet && scales.every((scale) => sameScale(scale, scales[0])))
    return scored.length ? [{ scale: scales[0], members: scored }] : [];

  const general = finalScale(trait, undefined);
  const groups = new Map<string | undefined, Group>();
  for (const member of scored) {
    const scale = finalScale(trait, member.essay.set);
    const alone =
      perSet || !sameScale(scale, general) || sizes.get(member.essay.set)! >= STANDS_ALONE;
    const set = alone ? member.essay.set : undefined;
    if (!groups.has(set)) groups.set(set, { set, scale, members: [] });
    groups.get(set)!.members.push(member);
  }
  return [...groups.values()].sort(({ set: a = '' }, { set: b = '' }) => byName(a, b));
}

export const trainableIn = (groups: readonly Group[]): number =>
  groups.reduce((most, { members }) => Math.max(most, members.length), 0);

const labelsByRules = oncePer<Rules, [], WeakMap<Essay, Labelling>>(() => new WeakMap());

export function labelsFor(source: Source, key: string, arm: Arm): Labelling {
  const { state } = source;
  const essay = state.essays.get(key)!;
  // The `learned` arm has labels only inside a fold; these are what it learns them from.
  if (arm !== 'rules') return curatedLabelling(state, key);
  // An essay that was begun before the rules were edited keeps what the old ones gave.
  if (essay.labeller === 'rules' && !state.rules.size) return suggestedLabelling(state, essay);
  const byRules = labelsByRules(rulesOf(state));
  if (!byRules.has(essay))
    byRules.set(essay, suggestLabels(splitEssay(source, key), rulesOf(state)));
  return suggestedLabelling(state, { ...essay, suggested: byRules.get(essay)! });
}

export function essayToScore(source: Source, key: string, arm: Arm): EssayToScore {
  const { state, textOf } = source;
  const essay = state.essays.get(key)!;
  return {
    text: textOf(key),
    prompt: promptOf(state, essay),
    layout: essay.layout,
    labels: labelsFor(source, key, arm),
    set: essay.set,
    checked: arm === 'curated' && hasHumanLabels(state, key),
  };
}

export function ratingsOf(state: State, traitKey: string, key: string): number[] {
  const [trait, essay] = [state.traits.get(traitKey)!, state.essays.get(key)!];
  return (
    countedReads(state, key)
      .filter((read) => !read.notBlind?.scores && !read.code && traitKey in read.scores)
      // Keys are random, so names give the order that is the same in every copy of the data.
      .map((read) => ({
        name: state.people.get(read.reader)?.name ?? '',
        score: read.scores[traitKey],
      }))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ score }) =>
        rescale(score, readerScale(trait, essay.set), finalScale(trait, essay.set)),
      )
  );
}

export function scoredEssay(
  source: Source,
  traitKey: string,
  { key, essay, gold }: GoldEssay,
  arm: Arm,
): ScoredEssay {
  const { state } = source;
  const { checked, text, prompt, layout, labels, set } = essayToScore(source, key, arm);
  const suggested = suggestedLabelling(state, essay);
  return {
    text,
    prompt,
    layout,
    labels,
    set,
    key,
    gold,
    ratings: ratingsOf(state, traitKey, key),
    fingerprint: essay.fingerprint,
    fold: essay.fold,
    unchecked: !checked || isEqual(suggested, labels) ? undefined : suggested,
  };
}

/** The groups that are large enough for a system, and an account of all other essays. */
export function trainableGroups(state: State, trait: string, perSet: boolean, system: SystemInfo) {
  const all = groupsOf(state, trait, perSet);
  const problem = shortfall(system, trainableIn(all));
  if (problem) throw new UserError(problem);
  const [groups, small] = partition(all, ({ members }) => members.length >= system.needs);
  const tooFew = small.map(({ set, members }) => ({
    reason: `${set === undefined ? 'in the other sets' : `in set ${set}`}, short of the ${system.needs} needed`,
    count: members.length,
  }));
  return { groups, leftOut: [...goldData(state, trait).leftOut, ...tooFew] };
}

/** The part that scores an essay, if one does so on the essay's scale. */
export function partOfEssay<Found extends Pick<Part, 'set' | 'scale'>>(
  state: State,
  trait: string,
  parts: readonly Found[],
  key: string,
): Found | undefined {
  const { set } = state.essays.get(key)!;
  const part = findPart(parts, set);
  return part && sameScale(part.scale, finalScale(state.traits.get(trait)!, set))
    ? part
    : undefined;
}
