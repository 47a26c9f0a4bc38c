/** PERSUADE (Crossley et al. 2024) as the labeller takes it, and the measure that it is judged by. */
import { coveringSpans, type Labelling, type Span } from '#shared/domain/layout';
import type { Groundwork, LabelledEssay } from '#shared/labelling/learned/labeller';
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

/** By labelled character, with E counted as S. A character outside every sentence is a miss. */
export function characterFigures(results: readonly (readonly [Persuade, Labelling])[]) {
  const six = [...'HMSROC'];
  const [right, given, wanted] = [0, 1, 2].map(() => six.map(() => 0));
  for (const [{ layout, spans }, { sentences }] of results) {
    const labels = sentences.join('').replaceAll('E', 'S');
    for (const span of spans) {
      wanted[six.indexOf(span.label)] += span.end - span.start;
      layout.flat().forEach(([start, end], index) => {
        const overlap = Math.min(end, span.end) - Math.max(start, span.start);
        const label = six.indexOf(labels[index]);
        if (overlap <= 0 || label < 0) return;
        given[label] += overlap;
        if (labels[index] === span.label) right[label] += overlap;
      });
    }
  }
  const f1 = six.map((_, label) => (2 * right[label]) / (given[label] + wanted[label]));
  return { accuracy: sum(right) / sum(wanted), macroF1: mean(f1), f1 };
}
