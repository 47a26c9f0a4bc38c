import type { EssayLine, EssayPreview, ImportPreview, ImportReport } from '#shared/api/importing';
import { UserError } from '#shared/domain/errors';
import { isWithinScale, scaleProblem, tidy, type Scale } from '#shared/domain/scale';
import { count } from '#shared/domain/words';
import { FINAL } from '#shared/formats/record';
import type { ImportOptions, PreparedRecord } from '#shared/records/importPlan';
import { partition, pick } from 'es-toolkit';
import { planFor } from '../importing';
import type { Project } from '../project';
import type { ImportReading } from '../readImport';

const MOST_LINES = 5000;
const STEPS = [1, 0.5, 0.25, 0.1];

export const recordsOf = ({ essays }: ImportReading): PreparedRecord[] =>
  essays.filter(({ isIncluded }) => isIncluded).map(({ prepared }) => prepared);

export const reportOf = (reading: ImportReading): ImportReport =>
  pick(reading, ['problems', 'leftOut', 'notes', 'duplicates', 'roster', 'tables']);

/** Gold scores may be averages, so readers' scores set the step where there are any. */
function fittingScale(records: readonly PreparedRecord[]): Scale | undefined {
  const [gold, given] = [new Set<number>(), new Set<number>()];
  for (const { record } of records)
    for (const scores of Object.values(record.scores ?? {}))
      for (const [rater, score] of Object.entries(scores))
        (rater === FINAL ? gold : given).add(score);
  const all = [...gold, ...given].sort((a, b) => a - b);
  const points = [...(given.size ? given : gold)];
  const step =
    STEPS.find((size) => points.every((score) => Number.isInteger(tidy(score / size)))) ?? 0.5;
  const scale = { min: Math.floor(all[0]), max: Math.ceil(all.at(-1)!), step };
  return scaleProblem(scale) || !isWithinScale(scale, all[0]) ? undefined : scale;
}

function linesOf({ essays, duplicates }: ImportReading, ids: ReadonlySet<string>): EssayLine[] {
  const shares = new Map(duplicates.map(({ source, share }) => [source, share]));
  const lines = essays.map(({ prepared: { source, record, words, layout }, isIncluded }, index) => {
    const share = shares.get(source);
    const tags = [
      share && (share === 1 ? 'Duplicate' : 'Near-duplicate'),
      !words && 'No text',
      layout.length === 1 && 'One paragraph',
      record.columns?.late === 'yes' && 'Late',
      ids.has(record.id!) && 'In the project',
    ].filter((tag) => typeof tag === 'string');
    return {
      index,
      source,
      id: record.id,
      student: record.student,
      words,
      paragraphs: layout.length,
      isIncluded,
      tags,
    };
  });
  if (lines.length <= MOST_LINES) return lines;
  return partition(lines, ({ tags, isIncluded }) => tags.length > 0 || !isIncluded)
    .flat()
    .slice(0, MOST_LINES);
}

export async function previewOf(
  project: Project,
  draft: string,
  reading: ImportReading,
  options: ImportOptions,
): Promise<ImportPreview> {
  const records = recordsOf(reading);
  const ids = new Set([...project.state.essays.values()].map(({ id }) => id));
  const { labels, essays } = reading;
  const preview = {
    ...reportOf(reading),
    draft,
    labels,
    total: essays.length,
    essays: linesOf(reading, ids),
  };
  try {
    return { ...preview, summary: (await planFor(project, records, options)).summary };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const isOffScale = error.message.includes('is not on the scale');
    return {
      ...preview,
      refusal: error.message,
      fittingScale: isOffScale ? fittingScale(records) : undefined,
    };
  }
}

export function essayPreviewOf(reading: ImportReading, index: number): EssayPreview {
  if (index >= reading.essays.length)
    throw new UserError('That essay is not in this import.', 'notFound');
  const { prepared, notes } = reading.essays[index];
  const { record, layout, masked = [] } = prepared;
  const scores = Object.entries(record.scores ?? {}).map(([trait, given]) => [
    trait,
    Object.entries(given)
      .map(([rater, score]) => `${score} (${rater === FINAL ? 'gold' : rater})`)
      .join(', '),
  ]);
  const labels = [['gold', record] as const, ...Object.entries(record.reads ?? {})].flatMap(
    ([who, work]) => {
      const spans = (work.spans?.length ?? 0) + (work.paragraphSpans?.length ?? 0);
      return spans ? `${count(spans, 'span')} (${who})` : [];
    },
  );
  const facts = [
    ['student', record.student],
    ['set', record.set],
    ...scores,
    ['labels', labels.join(', ')],
    ...Object.entries(record.columns ?? {}),
  ].filter((fact): fact is [string, string] => !!fact[1]);
  return { text: record.text, prompt: record.prompt, layout, masked: [...masked], facts, notes };
}
