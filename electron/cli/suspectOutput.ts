import type { Overview } from '#shared/api/projects';
import type { BatchView, SuspectList, SuspectView } from '#shared/api/suspects';
import { GROUPS, type Judged } from '#shared/domain/curation';
import { formatScore } from '#shared/domain/scale';
import { labelById } from '#shared/domain/scheme';
import { count, listOf } from '#shared/domain/words';
import { batchReading, GROUP_NAMES, rateText } from '#shared/suspects/words';
import { note, print, printJson, printTable } from './output';

/** Labels go by their letters. */
function recordOf(suspect: SuspectView, schemes: Overview['schemes']) {
  const { subject, id, expected, doubt, reasons, review, index, text } = suspect;
  const given = review?.value ?? suspect.given;
  const rest = { doubt, reasons, review: review?.verdict };
  if ('trait' in subject) return { id, given, expected, ...rest };
  const letter = (value?: Judged) => value && labelById(schemes[subject.kind], `${value}`).letter;
  const [start, end] = subject.unit.split('-').map(Number);
  const unit = { unit: subject.kind, number: index! + 1, start, end, text };
  return { id, ...unit, given: letter(given), expected: letter(expected), ...rest };
}

export function showSuspects(
  { suspects, search, counts }: SuspectList,
  schemes: Overview['schemes'],
  { json, kind }: { json?: boolean; kind: string },
): void {
  const records = suspects.map((suspect) => recordOf(suspect, schemes));
  if (json) return printJson({ suspects: records });
  const shown = (value?: Judged) => (typeof value === 'number' ? formatScore(value) : value);
  for (const { id, given, expected, reasons, ...rest } of records) {
    const [where, quote] =
      'unit' in rest ? [`, ${rest.unit} ${rest.number}`, [`“${rest.text}”`]] : ['', []];
    const heading = `${id}${where}: given ${shown(given)}, expected ${shown(expected ?? given)}`;
    print([heading, ...quote, ...reasons].join('\n  '));
  }
  note(`Worth a look: ${counts.doubtful} of ${count(search!.checked, kind.slice(0, -1))}.`);
}

export function showBatches(batches: BatchView[], json?: boolean): void {
  if (json)
    return printJson({
      batches: batches.map(({ time, trait, readers, result }) => ({
        sent: new Date(time).toISOString(),
        kind: trait ? 'scores' : 'labels',
        raters: readers,
        ...result!.groups,
        difference: result!.difference,
      })),
    });
  if (!batches.length) note('No batch has been sent. Name its readers with --raters.');
  for (const { trait, readers, result } of batches) {
    print(`${trait ? 'Scores' : 'Labels'}, read again by ${listOf(readers)}`);
    printTable([
      ['', 'sent', 'read', 'overturned', 'rate (95% interval)'],
      ...GROUPS.map((group) => {
        const { sent, read, overturned, rate } = result!.groups[group];
        return [GROUP_NAMES[group], sent, read, overturned, rateText(rate)];
      }),
    ]);
    print(`${batchReading(result!)}\n`);
  }
}
