import { UserError, type ErrorCode } from '#shared/domain/errors';
import { Worker } from 'node:worker_threads';
import { pack, unpack, type Parcel } from './parcel';
import type { Job, TaskName } from './tasks';

export interface Request {
  id: number;
  task: TaskName;
  input: Parcel;
}

export type Reply = { id: number } & (
  | { kind: 'progress'; share: number; note?: string }
  | { kind: 'done'; output: Parcel }
  | { kind: 'refused'; message: string; code: ErrorCode }
  | { kind: 'failed'; error: unknown }
);

interface Call {
  resolve(output: unknown): void;
  reject(error: unknown): void;
  onProgress?: Job['progress'];
}

/** One worker thread. It keeps the process alive only while a task is running. */
export class TaskThread {
  ended = false;
  private readonly worker: Worker;
  private readonly calls = new Map<number, Call>();
  private lastId = 0;

  /** The thread loads `firstTask`'s code as soon as it starts. */
  constructor(workerFile: string, firstTask?: TaskName) {
    this.worker = new Worker(workerFile, { workerData: { workerFile, firstTask } });
    this.worker.on('message', (reply: Reply) => this.receive(reply));
    this.worker.on('error', (error) => void this.end(explained(error)));
    this.worker.on('exit', () => void this.end(new Error('A worker thread ended unexpectedly.')));
    this.worker.unref();
  }

  run(task: TaskName, input: unknown, onProgress?: Job['progress']): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++this.lastId;
      this.calls.set(id, { resolve, reject, onProgress });
      this.worker.ref();
      this.send(id, task, input).catch((error) => this.receive({ id, kind: 'failed', error }));
    });
  }

  /** Stops the thread wherever it is, and with it any threads that it started. */
  async end(reason: Error): Promise<void> {
    this.ended = true;
    for (const call of this.calls.values()) call.reject(reason);
    this.calls.clear();
    await this.worker.terminate();
  }

  private async send(id: number, task: TaskName, content: unknown): Promise<void> {
    const input = await pack(content);
    this.worker.postMessage({ id, task, input } satisfies Request, [input.port]);
  }

  private receive(reply: Reply): void {
    const call = this.calls.get(reply.id);
    if (!call) return;
    if (reply.kind === 'progress') return call.onProgress?.(reply.share, reply.note);
    this.calls.delete(reply.id);
    if (this.calls.size === 0) this.worker.unref();
    if (reply.kind === 'done') call.resolve(unpack(reply.output));
    else if (reply.kind === 'refused') call.reject(new UserError(reply.message, reply.code));
    else call.reject(reply.error);
  }
}

const explained = (error: NodeJS.ErrnoException): Error =>
  error.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? new UserError('This job ran out of memory. Try it on fewer essays at a time.')
    : error;
