/** Gold scores: what someone decided, or else what the trait's rule makes of the reads. */
import { isEqual } from 'es-toolkit';
import { perEssay } from '../log/memo';
import type { State } from '../log/state';
import { countedReads, pairKey } from './lookup';
import { resolve, type Need } from './resolution';
import type { Code, Decision, Read } from './rows';
import { finalScale, readerScale } from './traitScales';

export interface Gold {
  /** On the trait's final scale, possibly between its points. */
  score?: number;
  code?: Code;
  /** Absent while the essay has neither score nor code. */
  source?: 'single' | 'rule' | 'decided' | 'imported';
  needs?: Need;
  /** The reads have changed since the decision. It stands until someone looks again. */
  stale?: boolean;
}

/** A read's code or its score for a trait. */
export const valueOf = (read: Read, trait: string): number | Code | undefined =>
  read.code ?? read.scores[trait];

type Basis = Required<Decision>['basis'];

export const basisOf = (state: State, essay: string, trait: string): Basis =>
  basisFrom(countedReads(state, essay), trait);

/** What these reads say, in an order that does not depend on who read first. */
export function basisFrom(reads: readonly Read[], trait: string): Basis {
  const basis: Basis = [];
  for (const read of reads) {
    const value = valueOf(read, trait);
    if (value !== undefined) basis.push([read.reader, value]);
  }
  return basis.sort(([a], [b]) => (a < b ? -1 : 1));
}

const scoreOrCode = (value: number | Code): Gold =>
  typeof value === 'number' ? { score: value } : { code: value };

export function goldByRule(state: State, essay: string, traitKey: string): Gold {
  const values = basisOf(state, essay, traitKey).map(([, value]) => value);
  if (!values.length) return {};
  const source = values.length === 1 ? 'single' : 'rule';
  if (!values.every((value) => typeof value === 'number')) {
    const agree = values.every((value) => value === values[0]);
    return agree ? { ...scoreOrCode(values[0]), source } : { needs: 'adjudicator' };
  }
  const trait = state.traits.get(traitKey)!;
  const { set } = state.essays.get(essay)!;
  const result = resolve(values, trait.resolution, readerScale(trait, set), finalScale(trait, set));
  return 'score' in result ? { score: result.score, source } : result;
}

export function goldOf(state: State, essay: string, trait: string): Gold {
  const decision = state.decisions.get(pairKey(essay, trait));
  if (!decision) return goldByRule(state, essay, trait);
  const gold: Gold = {
    ...scoreOrCode(decision.value),
    source: decision.by ? 'decided' : 'imported',
  };
  if (decision.basis && !isEqual(decision.basis, basisOf(state, essay, trait))) gold.stale = true;
  return gold;
}

/** An essay's gold by trait, remembered: for going through a whole project. */
export const goldsOf = perEssay(
  (state, essay) =>
    new Map([...state.traits.keys()].map((trait) => [trait, goldOf(state, essay, trait)])),
);
