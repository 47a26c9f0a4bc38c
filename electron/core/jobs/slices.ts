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

/** What `take` makes of each essay, if anything. One that is erased meanwhile is passed over. */
export async function fromEssays<T>(
  source: { readonly state: State },
  take: (state: State, essay: string) => T | undefined,
  essays: Iterable<string> = source.state.essays.keys(),
): Promise<T[]> {
  const taken: T[] = [];
  await inSlices(essays, (essay) => {
    const { state } = source;
    const value = state.essays.has(essay) ? take(state, essay) : undefined;
    if (value !== undefined) taken.push(value);
  });
  return taken;
}
