import type { SourcedRecord } from '#shared/formats/record';
import type { Rules } from '#shared/labelling/rules';
import { suggestLabels } from '#shared/labelling/suggest';
import type { PreparedRecord } from '#shared/records/importPlan';
import { segment } from '#shared/text/segment';
import { createHash } from 'node:crypto';

function wordCount(singleSpaced: string): number {
  let words = singleSpaced ? 1 : 0;
  for (let i = 0; i < singleSpaced.length; i++) if (singleSpaced.charCodeAt(i) === 32) words++;
  return words;
}

/** Adds to a record all that follows from its text alone. */
export function prepare({ record, source }: SourcedRecord, rules?: Rules): PreparedRecord {
  const { text, prompt, masked } = record;
  const plain = text
    .toLowerCase()
    .trim()
    .replace(/\s\s+|[^\S ]/g, ' ');
  const layout = record.layout ?? segment(text);
  return {
    record,
    source,
    fingerprint: createHash('sha256').update(plain).digest('hex').slice(0, 16),
    words: wordCount(plain),
    layout,
    masked: masked?.length ? masked : undefined,
    suggested: suggestLabels({ text, layout, prompt }, rules),
    labeller: 'rules',
  };
}
