import { UserError } from '#shared/domain/errors';
import type { TaskInput, TaskName, TaskOutput } from './tasks';
import { TaskThread } from './thread';

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?(share: number, note?: string): void;
}

/** Even on two cores, a short job should not have to wait for a long one. */
const MAX_THREADS = 4;

interface Seat {
  thread?: TaskThread;
  busy: boolean;
  /** The first part of the name of its last task. */
  subject?: string;
}

const subjectOf = (task: TaskName) => task.split('.')[0];

const cancelled = () => new UserError('Cancelled. Nothing was changed.', 'cancelled');

/** Runs the tasks of tasks.ts on threads that start when they are first needed. */
export class WorkerPool {
  private readonly seats: Seat[] = Array.from({ length: MAX_THREADS }, () => ({ busy: false }));
  private readonly waiting = new Set<() => void>();
  private closed = false;

  constructor(private readonly workerFile: string) {}

  async run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    { signal, onProgress }: RunOptions = {},
  ): Promise<TaskOutput<Name>> {
    let seat: Seat | undefined;
    for (;;) {
      if (signal?.aborted || this.closed) throw cancelled();
      if ((seat = this.freeSeat(task))) break;
      await this.nextChance(signal);
    }
    const thread = this.threadAt(seat, task);
    const stop = () => void thread.end(cancelled());
    seat.busy = true;
    signal?.addEventListener('abort', stop);
    try {
      return (await thread.run(task, input, onProgress)) as TaskOutput<Name>;
    } finally {
      signal?.removeEventListener('abort', stop);
      seat.busy = false;
      for (const wake of [...this.waiting]) wake();
    }
  }

  /** Starts a thread now, so that it is ready by the time the task's input is. */
  warm(task: TaskName): void {
    const seat = this.freeSeat(task);
    if (seat && !this.closed) this.threadAt(seat, task);
  }

  /** Cancels whatever is running or waiting. */
  async close(): Promise<void> {
    this.closed = true;
    await this.endThreads();
  }

  /** Cancels whatever is running. Later tasks get new threads, with empty caches. */
  async endThreads(): Promise<void> {
    await Promise.all(this.seats.map((seat) => seat.thread?.end(cancelled())));
  }

  private freeSeat(task: TaskName): Seat | undefined {
    const free = this.seats.filter((seat) => !seat.busy);
    return free.find((seat) => seat.subject === subjectOf(task)) ?? free[0];
  }

  private threadAt(seat: Seat, task: TaskName): TaskThread {
    seat.subject = subjectOf(task);
    if (!seat.thread || seat.thread.ended) seat.thread = new TaskThread(this.workerFile, task);
    return seat.thread;
  }

  private nextChance(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        this.waiting.delete(wake);
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      this.waiting.add(wake);
      signal?.addEventListener('abort', wake);
    });
  }
}
