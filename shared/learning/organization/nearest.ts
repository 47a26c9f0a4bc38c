import type { Labelling } from '../../domain/layout';
import { align, Aligner, type AlignedPair } from '../../math/alignment';

export interface NearEssay {
  key: string;
  labels: Labelling;
  /** The alignment score of the two outlines. */
  score: number;
  /** The paragraphs side by side, each pair with its sentences side by side. */
  paragraphs: { pair: AlignedPair; sentences: AlignedPair[] }[];
}

/** The essays whose outlines align best. Among equals, those whose sentence labels do. */
export function nearestEssays(
  own: Labelling,
  others: readonly { key: string; labels: Labelling }[],
  wanted: number,
): NearEssay[] {
  const scoresBy = (of: (labels: Labelling) => string) =>
    new Aligner(others.map(({ labels }) => of(labels))).scores(of(own));
  const outlines = scoresBy(({ outline }) => outline);
  const sentences = scoresBy((labels) => labels.sentences.join('\n'));
  return [...others.keys()]
    .sort((a, b) => outlines[b] - outlines[a] || sentences[b] - sentences[a])
    .slice(0, wanted)
    .map((at) => {
      const { key, labels } = others[at];
      const { score, pairs } = align(own.outline, labels.outline);
      const rowOf = (of: Labelling, place: number | null) =>
        place === null ? '' : of.sentences[place];
      const paragraphs = pairs.map((pair) => ({
        pair,
        sentences: align(rowOf(own, pair[0]), rowOf(labels, pair[1])).pairs,
      }));
      return { key, labels, score, paragraphs };
    });
}
