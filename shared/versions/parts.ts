/** Two versions of the gold data as training sets that share their groups and their folds. */
import { UserError } from '../domain/errors';
import { promptOf } from '../domain/lookup';
import { isWithinScale } from '../domain/scale';
import { shortfall, type SystemInfo } from '../learning/catalogue';
import type { Part, ScoredEssay } from '../learning/evaluation/dataset';
import { defaultSplit, placer } from '../learning/evaluation/splits';
import { groupsOf, type GoldEssay, type Source } from '../learning/goldData';
import { movedOnAdvice, type GoldVersion } from './goldVersion';

export interface VersionPair {
  before: Part[];
  after: Part[];
  /** The essays whose score changed on a model's advice. */
  advised: string[];
}

export function pairOf(
  { state, textOf }: Source,
  versions: [before: GoldVersion, after: GoldVersion],
  trait: string,
  system: SystemInfo,
  seed: number,
): VersionPair & { scored: number } {
  const [was, is] = versions;
  const inEither = [...state.essays]
    .map(([key, essay]) => ({
      key,
      essay,
      gold: is[key]?.scores[trait] ?? was[key]?.scores[trait],
    }))
    .filter(({ gold }) => gold !== undefined)
    .sort(({ essay: a }: GoldEssay, { essay: b }: GoldEssay) =>
      a.fingerprint < b.fingerprint ? -1 : 1,
    );
  const pair: VersionPair = { before: [], after: [], advised: [] };
  let most = 0;

  for (const { set, scale, members } of groupsOf(state, trait, false, inEither)) {
    const isIn = (version: GoldVersion, key: string) =>
      isWithinScale(scale, version[key]?.scores[trait] ?? NaN);
    const shared = members.filter(({ key }) => isIn(was, key) && isIn(is, key)).length;
    most = Math.max(most, shared);
    if (shared < system.needs) continue;

    const placed = members.map(({ essay: { fingerprint, fold } }) => ({ fingerprint, fold }));
    const folds = placed.map(placer(defaultSplit([placed]), placed, seed));
    const [before, after] = versions.map((version) =>
      members.flatMap(({ key, essay }, row): ScoredEssay[] => {
        if (!isIn(version, key)) return [];
        const { layout, labels, scores } = version[key];
        const { fingerprint, set } = essay;
        const [text, prompt] = [textOf(key), promptOf(state, essay)];
        const [gold, fold] = [scores[trait], folds[row]];
        return [{ key, text, prompt, layout, labels, fingerprint, set, fold, gold, ratings: [] }];
      }),
    );
    pair.before.push({ set, scale, essays: before });
    pair.after.push({ set, scale, essays: after });
  }
  const problem = shortfall(system, most);
  if (problem) throw new UserError(`Only essays scored in both versions can be tested. ${problem}`);
  pair.advised = inEither
    .map(({ key }) => key)
    .filter((key) => movedOnAdvice(trait, was[key], is[key]));
  return { ...pair, scored: inEither.length };
}
