/** PERSUADE (Crossley et al. 2024) as the labeller takes it, and the measure that it is judged by. */
import { coveringSpans, type Labelling, type Span } from '#shared/domain/layout';
import { labelsBy, type Groundwork, type LabelledEssay } from '#shared/labelling/learned/labeller';
import { teach } from '#shared/labelling/learned/trial';
import { DEFAULT_RULES } from '#shared/labelling/rules';
import { segment } from '#shared/text/segment';
import { mean, sum } from 'es-toolkit';
import { readRecords } from '../../test/support/data';

export const GROUND: Groundwork = {
  rules: DEFAULT_RULES,
  labels: { sentence: 'EPTHMSCROU', paragraph: 'IBCR' },
};

export interface Persuade extends LabelledEssay {
  spans: Span[];
}

export const persuade = (): Persuade[] =>
  readRecords('persuade-train.jsonl').map(({ text, spans }) => {
    const layout = segment(text);
    const sentence = coveringSpans(layout.flat(), spans).map((span) => span?.label);
    return { text, spans, layout, gold: { sentence, paragraph: [] } };
  });

/** The labels that a project with these labelled essays would suggest for the others. */
export function taughtOn(training: readonly Persuade[], tested: readonly Persuade[]) {
  const { labeller } = teach(training, GROUND);
  return tested.map((essay) => [essay, labelsBy(labeller, essay)] as const);
}

const SIX = 'HMSROC';

/**
 * By labelled character, with E counted as S. Text outside every sentence is a miss. The white
 * space between sentences, which no labeller labels, is left out unless `gapsMiss` is set.
 */
export function characterFigures(
  results: readonly (readonly [Persuade, Labelling])[],
  gapsMiss = false,
) {
  const [right, given, wanted] = [0, 1, 2].map(() => Array.from(SIX, () => 0));
  for (const [{ text, layout, spans }, { sentences }] of results) {
    const labels = sentences.join('').replaceAll('E', 'S');
    const guessed = new Array<string | undefined>(text.length);
    layout.flat().forEach((range, index) => guessed.fill(labels[index], ...range));
    for (const { start, end, label } of spans)
      for (let at = start; at < end; at++) {
        const guess = guessed[at];
        if (!guess && !gapsMiss && !text[at].trim()) continue;
        wanted[SIX.indexOf(label)]++;
        if (guess && SIX.includes(guess)) given[SIX.indexOf(guess)]++;
        if (guess === label) right[SIX.indexOf(label)]++;
      }
  }
  const f1 = right.map((hits, label) => (2 * hits) / (given[label] + wanted[label] || 1));
  return { accuracy: sum(right) / sum(wanted), macroF1: mean(f1), f1 };
}
