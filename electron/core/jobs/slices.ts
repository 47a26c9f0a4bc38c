import type { State } from '#shared/log/state';
import { setImmediate } from 'node:timers/promises';

/** A save takes several turns of the event loop, and waits for a slice at each. */
const SLICE_MS = 1;

/** Goes through many items on the main thread, pausing often enough for saves to get through. */
export async function inSlices<T>(items: Iterable<T>, work: (item: T) => unknown): Promise<void> {
  let pauseAt = performance.now() + SLICE_MS;
  for (const item of items) {
    work(item);
    if (performance.now() < pauseAt) continue;
    await setImmediate();
    pauseAt = performance.now() + SLICE_MS;
  }
}

/** What `take` makes of each item, if anything. Items of an essay erased meanwhile are passed over. */
export async function fromItems<Item, T>(
  source: { readonly state: State },
  items: Iterable<Item>,
  essayOf: (item: Item) => string,
  take: (state: State, item: Item) => T | undefined,
): Promise<T[]> {
  const taken: T[] = [];
  await inSlices(items, (item) => {
    const { state } = source;
    const value = state.essays.has(essayOf(item)) ? take(state, item) : undefined;
    if (value !== undefined) taken.push(value);
  });
  return taken;
}

/** The same for essays by their keys: by default, all of them. */
export const fromEssays = <T>(
  source: { readonly state: State },
  take: (state: State, essay: string) => T | undefined,
  essays: Iterable<string> = source.state.essays.keys(),
): Promise<T[]> => fromItems(source, essays, (essay) => essay, take);

export const byKey = ({ key }: { key: string }): string => key;
