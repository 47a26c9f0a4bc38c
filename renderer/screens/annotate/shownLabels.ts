import type { Reading } from '#shared/api/annotate';
import { byParagraph, unitsOf, type UnitKind } from '#shared/domain/layout';
import { rangeKey } from '#shared/domain/marks';
import type { Scheme } from '#shared/domain/rows';
import { currentId } from '#shared/domain/scheme';
import { revote } from '#shared/labelling/revote';
import type { Explanation } from '#shared/labelling/rules';
import { voteParagraphs } from '#shared/labelling/vote';
import type { Work } from '#shared/workflow/work';
import type { UnitLabel } from '../../components/unitLabel';

export interface ShownLabel extends UnitLabel {
  unit: string;
  suggestion?: Explanation;
}

/** Each unit's label as the reader has left it, worked out here so that a key shows at once. */
export function shownLabels(
  { layout, suggestions }: Reading,
  work: Work,
  paragraphScheme: Scheme,
): Record<UnitKind, ShownLabel[]> {
  const shown = (kind: UnitKind, offered?: Explanation[]) =>
    unitsOf(layout, kind).map((range, index): ShownLabel => {
      const unit = rangeKey(range);
      const [own, suggestion] = [work.labels[kind][unit], offered?.[index]];
      const changed = !!own && !!suggestion && own !== suggestion.label;
      return { unit, suggestion, label: own ?? suggestion?.label, checked: !!own, changed };
    });
  const sentence = shown('sentence', suggestions?.sentences);
  if (!suggestions) return { sentence, paragraph: shown('paragraph') };
  const rows = byParagraph(layout, sentence).map((row) => row.map(({ label }) => label).join(''));
  const votes = voteParagraphs(rows);
  const offered = revote(suggestions.labels, rows, paragraphScheme).map((label, index) =>
    currentId(paragraphScheme, votes[index].label) === label
      ? { ...votes[index], label }
      : { label, clues: [] },
  );
  return { sentence, paragraph: shown('paragraph', offered) };
}
