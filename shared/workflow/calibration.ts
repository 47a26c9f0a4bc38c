/** The practice round: essays with known scores that readers score before any live essay. */
import { perCorpus } from '../log/memo';
import type { State } from '../log/state';
import { groupBy, sumBy } from 'es-toolkit';
import { basisOf, goldOf, goldsOf, valueOf } from '../domain/gold';
import { askedTraits, readOf, settingsOf } from '../domain/lookup';
import type { Code, EssayUse, Read } from '../domain/rows';
import { isOnScale, tidy } from '../domain/scale';
import { finalScale, readerScale, rescale } from '../domain/traitScales';

export const essaysUsedAs = perCorpus((state, use: EssayUse): string[] =>
  [...state.essays].filter(([, essay]) => essay.use === use).map(([key]) => key),
);

/** An essay's gold on the readers' scale, which is what a reader can be held to. */
export function knownValue(state: State, essay: string, key: string): number | Code | undefined {
  const { score, code } = goldOf(state, essay, key);
  if (score === undefined) return code;
  const [trait, { set }] = [state.traits.get(key)!, state.essays.get(essay)!];
  return rescale(score, finalScale(trait, set), readerScale(trait, set));
}

/** Ordinary essays whose gold is a point of the scale, those with most readers behind it first. */
export function surestEssays(
  state: State,
  trait: string,
  perScore: number,
  mayUse: (essay: string) => boolean,
): string[] {
  const scored = essaysUsedAs(state, 'corpus').flatMap((essay) => {
    const { score, stale } = goldsOf(state, essay).get(trait)!;
    const scale = finalScale(state.traits.get(trait)!, state.essays.get(essay)!.set);
    if (score === undefined || stale || !isOnScale(scale, score) || !mayUse(essay)) return [];
    const known = knownValue(state, essay, trait);
    const given = basisOf(state, essay, trait);
    return { essay, score, doubt: sumBy(given, ([, value]) => (value === known ? -1 : 1)) };
  });
  scored.sort((a, b) => a.doubt - b.doubt);
  return Object.values(groupBy(scored, ({ score }) => score)).flatMap((ofScore) =>
    ofScore.slice(0, perScore).map(({ essay }) => essay),
  );
}

export interface Comparison {
  trait: string;
  given: number | Code;
  known: number | Code;
  close: boolean;
}

export function compareWithKnown(state: State, read: Read): Comparison[] {
  const { withinSteps } = settingsOf(state).calibration;
  const { set } = state.essays.get(read.essay)!;
  return askedTraits(state).flatMap(([key, trait]) => {
    const [given, known] = [valueOf(read, key), knownValue(state, read.essay, key)];
    if (given === undefined || known === undefined) return [];
    const close =
      typeof given === 'number' && typeof known === 'number'
        ? tidy(Math.abs(given - known) / readerScale(trait, set).step) <= withinSteps
        : given === known;
    return { trait: key, given, known, close };
  });
}

export interface PracticeStanding {
  status: 'none' | 'practising' | 'passed' | 'failed' | 'excused';
  essays: number;
  done: number;
  scores: number;
  close: number;
}

/** The practice essays of this person: not those that they read live before they were chosen. */
export function practiceEssays(state: State, person: string): string[] {
  // Leads choose the practice essays and know their scores.
  if (state.people.get(person)?.role === 'lead') return [];
  return essaysUsedAs(state, 'practice').filter(
    (essay) => (readOf(state, essay, person)?.kind ?? 'practice') === 'practice',
  );
}

export function practiceStanding(state: State, person: string): PracticeStanding {
  const essays = practiceEssays(state, person);
  const done = essays
    .flatMap((essay) => readOf(state, essay, person) ?? [])
    .filter((read) => read.status === 'submitted');
  const scores = done.flatMap((read) => compareWithKnown(state, read));
  const close = scores.filter((score) => score.close).length;
  const counts = { essays: essays.length, done: done.length, scores: scores.length, close };
  if (!essays.length) return { status: 'none', ...counts };
  if (state.people.get(person)?.excused) return { status: 'excused', ...counts };
  if (done.length < essays.length) return { status: 'practising', ...counts };
  const passed = close >= tidy(settingsOf(state).calibration.share * scores.length);
  return { status: passed ? 'passed' : 'failed', ...counts };
}

/** Whether live essays are kept from this person until they pass. */
export const awaitsPractice = (state: State, person: string): boolean =>
  settingsOf(state).calibration.required &&
  ['practising', 'failed'].includes(practiceStanding(state, person).status);
