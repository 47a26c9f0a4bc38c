/** What in the log is about one essay, and so must go when it is erased. */
import type { Batch } from '../domain/curation';
import type { Change, ProjectEvent } from './event';
import { essayOfKey } from './state';

export const erasedBy = (events: readonly ProjectEvent[]): string[] =>
  events.flatMap(({ changes }) =>
    changes.flatMap(({ table, key }) => (table === 'erasures' ? key : [])),
  );

/** The event as it would have been without the essay. Its id and clock stay, so order holds. */
export function withoutEssay(event: ProjectEvent, essay: string): ProjectEvent {
  const changes = event.changes.flatMap((change): Change[] => {
    if (change.table !== 'erasures' && essayOfKey(change.key) === essay) return [];
    const items = change.table === 'batches' && (change.patch as Partial<Batch> | null)?.items;
    if (!items) return [change];
    const kept = items.filter(({ subject }) => subject.essay !== essay);
    return [{ ...change, patch: { ...change.patch, items: kept } }];
  });
  return { ...event, changes };
}
