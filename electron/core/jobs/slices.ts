import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 8;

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
