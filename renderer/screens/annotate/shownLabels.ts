import type { Reading } from '#shared/api/annotate';
import { byParagraph, unitsOf, type UnitKind } from '#shared/domain/layout';
import { rangeKey } from '#shared/domain/marks';
import type { Scheme } from '#shared/domain/rows';
import { currentId } from '#shared/domain/scheme';
import { revote } from '#shared/labelling/revote';
import { NO_CLUE, type Explanation } from '#shared/labelling/rules';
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
  const { labels, paragraphs, rules } = suggestions;
  const votes = voteParagraphs(rows, rules);
  const offered = revote(labels, rows, paragraphScheme, rules).map((label, index) => {
    if (paragraphs[index]?.label === label) return paragraphs[index];
    const isVoted = currentId(paragraphScheme, votes[index].label) === label;
    return isVoted ? { ...votes[index], label } : { label, clues: [] };
  });
  return { sentence, paragraph: shown('paragraph', offered) };
}

/** The rules give no probability: theirs is less sure with a rival, and least with no clue. */
const certainty = ({ confidence, clues, runnerUp }: Explanation): number =>
  confidence ?? (!clues.length || clues[0] === NO_CLUE ? 0 : runnerUp ? 0.5 : 1);

/** The units that are still only suggested, the least certain first. */
export const byDoubt = (units: readonly ShownLabel[]): number[] =>
  [...units.keys()]
    .filter((index) => units[index].suggestion && !units[index].checked)
    .sort((a, b) => certainty(units[a].suggestion!) - certainty(units[b].suggestion!));
