/** The suggestions stored on an essay: when they may be replaced, and what a reader is told of them. */
import { suggestedLabelling } from '../domain/goldLabels';
import { labelsOf, UNIT_KINDS, unitsOf, type UnitKind } from '../domain/layout';
import { pairKey, readsOfEssay, rulesOf } from '../domain/lookup';
import { maskedText } from '../domain/masking';
import type { Essay } from '../domain/rows';
import { currentId, schemeOf } from '../domain/scheme';
import type { Source } from '../learning/goldData';
import type { State } from '../log/state';
import { describeClue } from './learned/clues';
import { isLearned, predictLabels, reasonsFor, type Labeller } from './learned/labeller';
import { splitEssay } from './project';
import type { Explanation } from './rules';
import { explainSentences, suggestLabels, type SplitEssay } from './suggest';

export type Suggestions = Pick<Essay, 'suggested' | 'labeller' | 'reasons'>;

/** Once someone has begun an essay or has it on screen or in a packet, all its readers get what they got. */
export function isSettled(state: State, key: string): boolean {
  if (state.origin.size) return true;
  for (const person of state.packetReaders.keys())
    if (state.packetReads.has(pairKey(key, person))) return true;
  for (const { essay } of state.places.values()) if (essay === key) return true;
  return readsOfEssay(state, key).some(
    ({ status, guideline }) => status !== 'assigned' || guideline !== undefined,
  );
}

/**
 * A check essay is read again and again. If it kept the rules' suggestions after a labeller took
 * over, the lack of a confidence would give it away. It changes while nobody is at work on it.
 */
export function wouldStandOut(state: State, key: string, labeller: Labeller): boolean {
  const { use, reasons } = state.essays.get(key)!;
  return (
    use === 'check' &&
    UNIT_KINDS.some((kind) => labeller[kind] && !reasons?.[kind]) &&
    readsOfEssay(state, key).every(({ status }) => status !== 'started')
  );
}

export function suggestionsBy(labeller: Labeller, essay: SplitEssay): Suggestions {
  if (!isLearned(labeller))
    return {
      suggested: suggestLabels(essay, labeller.rules),
      labeller: 'rules',
      reasons: undefined,
    };
  const prediction = predictLabels(labeller, essay);
  const reasons = (kind: UnitKind) => reasonsFor(labeller, essay, prediction, kind);
  return {
    suggested: prediction.labels,
    labeller: 'learned',
    reasons: { sentence: reasons('sentence'), paragraph: reasons('paragraph') },
  };
}

/** From the stored reasons alone: today's labeller may have seen another reader's labels. */
export function storedExplanations(source: Source, key: string, kind: UnitKind) {
  const { state, textOf } = source;
  const essay = state.essays.get(key)!;
  const labels = labelsOf(suggestedLabelling(state, essay), kind);
  const [text, shown] = [textOf(key), maskedText(essay, textOf(key))];
  return unitsOf(essay.layout, kind).map((range, index): Explanation | undefined => {
    const reason = essay.reasons?.[kind]?.[index];
    if (!reason) return undefined;
    const [percent, runnerUp, ...clues] = reason;
    return {
      label: labels[index],
      clues: clues.map((clue) => describeClue(clue, text.slice(...range), shown.slice(...range))),
      runnerUp: currentId(schemeOf(state, kind), runnerUp),
      confidence: percent / 100,
    };
  });
}

export function sentenceExplanations(source: Source, key: string): Explanation[] {
  const { state } = source;
  const stored = suggestedLabelling(state, state.essays.get(key)!).sentences.join('');
  const current = (id: string) => currentId(schemeOf(state, 'sentence'), id);
  const learned = storedExplanations(source, key, 'sentence');
  // The rules' clues are worked out again, and given only where they lead to the stored label.
  return explainSentences(splitEssay(source, key), rulesOf(state)).map(
    ({ label, clues, runnerUp }, index) =>
      learned[index] ??
      (current(label) === stored[index]
        ? { label: stored[index], clues, runnerUp: runnerUp && current(runnerUp) }
        : { label: stored[index], clues: [] }),
  );
}
