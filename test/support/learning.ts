import { ContentCache } from '#shared/learning/cache';
import type { Context } from '#shared/learning/system';
import { runPiece } from '#shared/learning/threads';
import { DEFAULT_SEED } from '#shared/math/random';

/** A context that is quiet and stays on this thread, wherever `given` does not say otherwise. */
export function contextWith(given: Pick<Context, 'scale'> & Partial<Context>): Context {
  const cache = given.cache ?? new ContentCache();
  const threads: Context['threads'] = {
    count: 1,
    map: (name, inputs) => Promise.all(inputs.map((input) => runPiece(name, input, cache))),
  };
  const defaults = { seed: DEFAULT_SEED, aboutOrder: true, norms: {}, progress() {} };
  return { ...defaults, cache, threads, ...given };
}
