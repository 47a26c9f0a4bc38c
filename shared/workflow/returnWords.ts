import type { ReturnSummary } from '../api/packets';
import { count, listOf } from '../domain/words';

/** What a return adds, in sentences, for the window and the command line alike. */
export function describeReturn(summary: ReturnSummary): string {
  const { submitted, practice, changed, drafts, handedOver, flags, conflicts, known } = summary;
  const added = [
    submitted && count(submitted, 'submitted essay'),
    practice && count(practice, 'practice essay'),
    changed && `changes to ${count(changed, 'essay')} submitted before`,
    drafts && count(drafts, 'unfinished essay'),
  ].filter((part) => part !== 0);
  return [
    added.length ? `Adds ${listOf(added)}.` : !conflicts && 'Adds nothing new.',
    handedOver &&
      `The work on ${count(handedOver, 'essay')} since taken from ${summary.reader} is kept as a further read.`,
    flags && `${count(flags, 'essay')} flagged.`,
    conflicts &&
      `Differs from their work on another machine for ${count(conflicts, 'essay')}: both are kept for you to choose.`,
    known && `${count(known, 'essay')} taken in before.`,
  ]
    .filter(Boolean)
    .join(' ');
}
