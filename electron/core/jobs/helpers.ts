import type { ContentCache } from '#shared/learning/cache';
import { runPiece, type PieceName, type Threads } from '#shared/learning/threads';
import { availableParallelism } from 'node:os';
import { TaskThread } from './thread';

/** Each thread loads its own word tables, so more of them would cost more than they save. */
const MAX_THREADS = 8;

/** The task by which a helper thread does its share of a `Threads.map`. */
export const piece = (
  { name, input }: { name: PieceName; input: unknown },
  { cache }: { cache: ContentCache },
): Promise<unknown> => runPiece(name, input as never, cache);

/** Helpers are children of the worker that uses them, so that cancelling it ends them too. */
export function helperThreads(workerFile: string, cache: ContentCache): Threads {
  const count = Math.min(availableParallelism(), MAX_THREADS);
  const helpers: TaskThread[] = [];
  function runOn(thread: number, name: PieceName, input: unknown): Promise<unknown> {
    // This thread's own share begins after an await, by when the others have been sent theirs.
    if (thread === 0) return piece({ name, input }, { cache });
    if (!helpers[thread] || helpers[thread].ended) helpers[thread] = new TaskThread(workerFile);
    return helpers[thread].run('piece', { name, input });
  }
  return {
    count,
    map: (name, inputs) =>
      Promise.all(inputs.map((input, index) => runOn(index % count, name, input))) as never,
  };
}
