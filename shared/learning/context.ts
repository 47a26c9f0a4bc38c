import { DEFAULT_SEED } from '../math/random';
import { ContentCache } from './cache';
import type { Context } from './system';
import { oneThread } from './threads';

/** A context that is quiet and stays on this thread, wherever `given` does not say otherwise. */
export function contextWith(given: Pick<Context, 'scale'> & Partial<Context>): Context {
  const cache = given.cache ?? new ContentCache();
  const defaults = { seed: DEFAULT_SEED, aboutOrder: true, norms: {}, progress() {} };
  return { ...defaults, cache, threads: oneThread(cache), ...given };
}
