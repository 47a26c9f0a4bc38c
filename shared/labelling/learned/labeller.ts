/** The labeller that learns: `fitLabeller` on labelled essays, then `predictLabels` on others. */
import { maxBy } from 'es-toolkit';
import { byParagraph, type Labelling, type UnitKind } from '../../domain/layout';
import type { Reason } from '../../domain/rows';
import type { Rules } from '../rules';
import { suggestLabels, type SplitEssay } from '../suggest';
import { voteParagraphs } from '../vote';
import { readSentences, type Sentence } from './features';
import { paragraphSheet } from './paragraphSheet';
import { sentenceSheet } from './sentenceSheet';
import { cluesFor, fitTagger, guess, type Guess, type Tagger, type Units } from './tagger';

/** A stored labeller of another version has weights for other features. */
export const LABELLER_VERSION = 1;

/** Past this, more essays cost time and teach little. */
export const MAX_LESSONS = 2000;

export interface LabelledEssay extends SplitEssay {
  /** A label id for each unit that a person has judged. */
  gold: Record<UnitKind, readonly (string | undefined)[]>;
}

/** What a labeller starts from. */
export interface Groundwork {
  rules: Rules;
  /** The ids of the labels that it may give, as one string. */
  labels: Record<UnitKind, string>;
  /** What each retired label that the rules still give reads as. */
  merged?: Record<UnitKind, Record<string, string>>;
}

/** Plain data, without any student's text. Where it has no tagger, it is the rules. */
export interface Labeller extends Groundwork, Partial<Record<UnitKind, Tagger>> {}

export const isLearned = ({ sentence, paragraph }: Labeller): boolean => !!(sentence ?? paragraph);

export interface Prediction extends Record<UnitKind, Guess[]> {
  labels: Labelling;
}

interface Seen extends Units {
  paragraphs: Sentence[][];
}

const inUse = ({ merged }: Groundwork, kind: UnitKind, ids: readonly string[]) =>
  ids.map((id) => merged?.[kind][id] ?? id).join('');

/** An essay is read once, however many folds it takes part in. */
const seenEssays = new WeakMap<SplitEssay, { rules: Rules; seen: Seen }>();

export function sentenceUnits(ground: Groundwork, essay: SplitEssay): Seen {
  const known = seenEssays.get(essay);
  if (known?.rules === ground.rules) return known.seen;
  const paragraphs = readSentences(essay);
  const byRules = inUse(ground, 'sentence', [
    ...suggestLabels(essay, ground.rules).sentences.join(''),
  ]);
  const seen = { paragraphs, byRules, sheet: sentenceSheet(paragraphs, byRules) };
  seenEssays.set(essay, { rules: ground.rules, seen });
  return seen;
}

export function paragraphUnits(
  ground: Groundwork,
  essay: SplitEssay,
  sentences: readonly string[],
): Units {
  const votes = voteParagraphs(sentences, ground.rules).map(({ label }) => label);
  const byRules = inUse(ground, 'paragraph', votes);
  let sheet: Units['sheet'] | undefined;
  return {
    byRules,
    get sheet() {
      return (sheet ??= paragraphSheet(
        sentenceUnits(ground, essay).paragraphs,
        sentences,
        byRules,
      ));
    },
  };
}

function guesses(labeller: Labeller, kind: UnitKind, units: Units): Guess[] {
  const tagger = labeller[kind];
  if (tagger) return guess(tagger, units);
  return Array.from(units.byRules, (label) => ({
    label,
    probabilities: Object.fromEntries(
      [...labeller.labels[kind]].map((id) => [id, +(id === label)]),
    ),
  }));
}

const lettersOf = (row: readonly Guess[]) => row.map(({ label }) => label).join('');

const sentenceLabels = (labeller: Labeller, essay: SplitEssay): string[] =>
  byParagraph(essay.layout, guesses(labeller, 'sentence', sentenceUnits(labeller, essay))).map(
    lettersOf,
  );

export function predictLabels(labeller: Labeller, essay: SplitEssay): Prediction {
  const sentence = guesses(labeller, 'sentence', sentenceUnits(labeller, essay));
  const sentences = byParagraph(essay.layout, sentence).map(lettersOf);
  const paragraph = guesses(labeller, 'paragraph', paragraphUnits(labeller, essay, sentences));
  return { sentence, paragraph, labels: { outline: lettersOf(paragraph), sentences } };
}

/** Just the labels, which without a tagger takes no more than the rules do. */
export function labelsBy(labeller: Labeller, essay: SplitEssay): Labelling {
  if (isLearned(labeller)) return predictLabels(labeller, essay).labels;
  const { outline, sentences } = suggestLabels(essay, labeller.rules);
  return {
    outline: inUse(labeller, 'paragraph', [...outline]),
    sentences: sentences.map((row) => inUse(labeller, 'sentence', [...row])),
  };
}

/** Why each unit of a kind has its label in this prediction, if a tagger gave it. */
export function reasonsFor(
  labeller: Labeller,
  essay: SplitEssay,
  prediction: Prediction,
  kind: UnitKind,
): Reason[] | undefined {
  const tagger = labeller[kind];
  if (!tagger) return undefined;
  const units =
    kind === 'sentence'
      ? sentenceUnits(labeller, essay)
      : paragraphUnits(labeller, essay, prediction.labels.sentences);
  return prediction[kind].map(({ label, probabilities }, unit) => {
    const others = Object.keys(probabilities).filter((id) => id !== label);
    const rival = maxBy(others, (id) => probabilities[id]) ?? label;
    const percent = Math.min(99, Math.round(100 * probabilities[label]));
    return [percent, rival, ...cluesFor(tagger, units, unit, [label, rival])];
  });
}

/** The labeller with a new tagger for one kind. That of paragraphs builds on that of sentences. */
export function withTagger(
  labeller: Labeller,
  kind: UnitKind,
  essays: readonly LabelledEssay[],
): Labeller {
  const lessons = essays
    .filter(({ gold }) => gold[kind].some(Boolean))
    .map((essay) => {
      const { sheet, byRules } =
        kind === 'sentence'
          ? sentenceUnits(labeller, essay)
          : paragraphUnits(labeller, essay, sentenceLabels(labeller, essay));
      return { sheet, byRules, gold: essay.gold[kind] };
    });
  return { ...labeller, [kind]: fitTagger(lessons, labeller.labels[kind]) };
}

/** The same essays in the same order give the same labeller. */
export const fitLabeller = (essays: readonly LabelledEssay[], ground: Groundwork): Labeller =>
  withTagger(withTagger(ground, 'sentence', essays), 'paragraph', essays);
