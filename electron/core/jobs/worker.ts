/** The entry of every worker thread. */
import { constants, getPriority, setPriority } from 'node:os';
import { UserError } from '#shared/domain/errors';
import { ContentCache } from '#shared/learning/cache';
import { parentPort, workerData } from 'node:worker_threads';
import { helperThreads } from './helpers';
import { pack, unpack } from './parcel';
import { TASKS, type Task, type TaskName } from './tasks';
import type { Reply, Request } from './thread';

// Saves and the window go first. Only on Linux does a thread have a priority of its own.
if (process.platform === 'linux')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const PROGRESS_EVERY_MS = 50;

const port = parentPort!;
const reply = (message: Reply) =>
  port.postMessage(message, message.kind === 'done' ? [message.output.port] : []);
const cache = new ContentCache();
const threads = helperThreads(workerData.workerFile, cache);

// If it cannot be loaded, the task itself will say so.
if (workerData.firstTask) TASKS[workerData.firstTask as TaskName]().catch(() => {});

port.on('message', async ({ id, task, input }: Request) => {
  let lastSent = -Infinity;
  let furthest = 0;
  let lastNote: string | undefined;
  function progress(share: number, note = lastNote) {
    [furthest, lastNote] = [Math.max(furthest, share), note];
    if (share < 1 && performance.now() - lastSent < PROGRESS_EVERY_MS) return;
    lastSent = performance.now();
    reply({ id, kind: 'progress', share: furthest, note });
  }
  try {
    const run: Task = await TASKS[task]();
    const output = await run((await unpack(input)) as never, { progress, cache, threads });
    reply({ id, kind: 'done', output: await pack(output) });
  } catch (error) {
    if (error instanceof UserError)
      reply({ id, kind: 'refused', message: error.message, code: error.code });
    else reply({ id, kind: 'failed', error });
  }
});
