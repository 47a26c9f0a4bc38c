import { UserError } from '../../domain/errors';
import type { ScoredEssay } from './dataset';

export const SPLITS = ['folds', 'given', 'holdout', 'prompt'] as const;
export type Split = (typeof SPLITS)[number];

export const SPLIT_NAMES: Record<Split, string> = {
  folds: 'Five folds',
  given: 'The folds given in the file',
  holdout: 'Train on 70%, test on 30%',
  prompt: 'Leave one prompt out',
};

export const FOLDS = 5;
const HELD_OUT = 0.3;
/** Every fold trains every system again. */
const MAX_FOLDS = 100;

type Placed = Pick<ScoredEssay, 'fingerprint' | 'fold' | 'prompt'>;

export interface Fold {
  name: number;
  train: number[];
  test: number[];
}

/** A number in [0, 1) that depends on the text and the seed alone, so folds outlast new essays. */
export function lotOf(fingerprint: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < fingerprint.length; at++) {
    hash = Math.imul(hash ^ fingerprint.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, 0x85ebca6b) >>> 0) / 2 ** 32;
}

const givenFolds = (essays: readonly Placed[]) =>
  [...new Set(essays.flatMap(({ fold }) => fold ?? []))].sort((a, b) => a - b);

const promptsOf = (essays: readonly Placed[]) =>
  [...new Set(essays.map(({ prompt = '' }) => prompt))].sort();

/** Why these essays cannot be split so, or nothing if they can. */
export function splitProblem(split: Split, essays: readonly Placed[]): string | undefined {
  if (split === 'folds' || split === 'holdout') return undefined;
  const [found, what] =
    split === 'given' ? [givenFolds(essays), 'given folds'] : [promptsOf(essays), 'prompts'];
  if (found.length < 2) return `The scored essays have fewer than two ${what}.`;
  if (found.length > MAX_FOLDS) return `The scored essays have more than ${MAX_FOLDS} ${what}.`;
  return undefined;
}

export const defaultSplit = (groups: readonly (readonly Placed[])[]): Split =>
  groups.some((essays) => splitProblem('given', essays)) ? 'folds' : 'given';

/** Each essay's fold. One that is only ever trained on has none. */
export function placer(split: Split, essays: readonly Placed[], seed: number) {
  const lot = ({ fingerprint }: Placed) => lotOf(fingerprint, seed);
  switch (split) {
    case 'folds':
      return (essay: Placed) => Math.floor(lot(essay) * FOLDS);
    case 'holdout':
      return (essay: Placed) => (lot(essay) < HELD_OUT ? 0 : undefined);
    case 'prompt': {
      const prompts = promptsOf(essays);
      return ({ prompt = '' }: Placed) => prompts.indexOf(prompt);
    }
    case 'given': {
      const folds = givenFolds(essays);
      const given = essays.filter(({ fold }) => fold !== undefined);
      const ofTwin = new Map(given.map(({ fingerprint, fold }) => [fingerprint, fold]));
      return (essay: Placed) =>
        essay.fold ?? ofTwin.get(essay.fingerprint) ?? folds[Math.floor(lot(essay) * folds.length)];
    }
  }
}

/** Where given folds or prompts part two copies of an essay, neither trains the other's model. */
export function foldsOf(split: Split, essays: readonly Placed[], seed: number): Fold[] {
  const problem = splitProblem(split, essays);
  if (problem) throw new UserError(`${problem} Choose another split.`);
  const places = essays.map(placer(split, essays, seed));
  const rows = [...essays.keys()];
  const names = [...new Set(places.flatMap((place) => place ?? []))].sort((a, b) => a - b);
  const folds = names.map((name) => {
    const test = rows.filter((row) => places[row] === name);
    const tested = new Set(test.map((row) => essays[row].fingerprint));
    return { name, test, train: rows.filter((row) => !tested.has(essays[row].fingerprint)) };
  });
  if (!folds.length || folds.some(({ train }) => train.length < 2))
    throw new UserError(
      'There are too few different essays to train on some and test on the others. Score more essays, or choose another split.',
    );
  return folds;
}
