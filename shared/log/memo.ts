/** Caches of what follows from a state, so that a large project is not gone through at each key. */
import type { State } from './state';

/** Remembers a result per state and arguments, until the state's revision moves. */
export function perRevision<Args extends string[], Result>(
  compute: (state: State, ...args: Args) => Result,
  which: 'revision' | 'corpusRevision' = 'revision',
): (state: State, ...args: Args) => Result {
  const caches = new WeakMap<State, { revision: number; results: Map<string, Result> }>();
  return (state, ...args) => {
    let cache = caches.get(state);
    if (cache?.revision !== state[which])
      caches.set(state, (cache = { revision: state[which], results: new Map() }));
    const key = args.join('/');
    if (!cache.results.has(key)) cache.results.set(key, compute(state, ...args));
    return cache.results.get(key)!;
  };
}

/** For what rests on the essays and the set-up, but on no judgment or suggestion. */
export const perCorpus = <Args extends string[], Result>(
  compute: (state: State, ...args: Args) => Result,
) => perRevision(compute, 'corpusRevision');

/** Remembers a result for each essay, until that essay, its judgments or the set-up change. */
export function perEssay<Result>(
  compute: (state: State, essay: string) => Result,
): (state: State, essay: string) => Result {
  const caches = new WeakMap<State, Map<string, { revision: number; result: Result }>>();
  return (state, essay) => {
    if (!caches.has(state)) caches.set(state, new Map());
    const cache = caches.get(state)!;
    const revision = Math.max(state.setupRevision, state.essayRevisions.get(essay) ?? 0);
    let entry = cache.get(essay);
    if (entry?.revision !== revision)
      cache.set(essay, (entry = { revision, result: compute(state, essay) }));
    return entry.result;
  };
}
