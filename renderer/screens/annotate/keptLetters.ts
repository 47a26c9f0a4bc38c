/**
 * Unsent saves in the browser's storage, so that they outlast a reload or a closed tab. A page
 * holds a lock for as long as it lives: what is kept under a free lock is nobody's, and is taken over.
 */
import type { Caller } from '#shared/api/protocol';
import type { InputOf } from '#shared/api/table';
import { attempt } from 'es-toolkit';

type Save = InputOf<'annotate.save'>;

/** Sorts by age. */
export const page = `${Date.now()}-${crypto.randomUUID()}`;
void navigator.locks.request(page, () => new Promise(() => {}));

const prefixOf = ({ project, person }: Caller) => `unsent/${project}/${person}/`;

export function keep(caller: Caller, saves: Save[]): void {
  const key = prefixOf(caller) + page;
  // With storage full or switched off, they are still in this page.
  if (saves.length) attempt(() => localStorage.setItem(key, JSON.stringify(saves)));
  else localStorage.removeItem(key);
}

/** Hands over what this person's pages left unsent when they went, oldest first. */
export async function takeOver(caller: Caller, take: (saves: Save[]) => void): Promise<void> {
  const prefix = prefixOf(caller);
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  for (const key of keys.sort())
    await navigator.locks.request(key.slice(prefix.length), { ifAvailable: true }, (lock) => {
      if (!lock) return;
      take(JSON.parse(localStorage.getItem(key) ?? '[]'));
      localStorage.removeItem(key);
    });
}
