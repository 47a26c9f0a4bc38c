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
  const scoresBy = (among: typeof others, of: (labels: Labelling) => string) =>
    new Aligner(among.map(({ labels }) => of(labels))).scores(of(own));
  const allOutlines = scoresBy(others, ({ outline }) => outline);
  const least = Float64Array.from(allOutlines).sort().at(-wanted) ?? -Infinity;
  const best = others.filter((_, at) => allOutlines[at] >= least);
  const outlines = scoresBy(best, ({ outline }) => outline);
  const sentences = scoresBy(best, (labels) => labels.sentences.join('\n'));
  return [...best.keys()]
    .sort((a, b) => outlines[b] - outlines[a] || sentences[b] - sentences[a])
    .slice(0, wanted)
    .map((at) => {
      const { key, labels } = best[at];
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
