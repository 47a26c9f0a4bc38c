import type { JobView } from '#shared/api/jobs';
import { newKey } from '../keys';
import type { RunOptions } from './pool';

export type JobControl = Required<RunOptions>;

/** The long work under way, so that any screen can show its progress and cancel it. */
export class JobBoard {
  private readonly jobs = new Map<string, { view: JobView; stop: AbortController }>();

  constructor(private readonly onChange: (jobs: JobView[]) => void) {}

  list = (): JobView[] => [...this.jobs.values()].map(({ view }) => ({ ...view }));

  /** `kind` lets a screen find its own job again; `title` is for people. */
  async run<T>(kind: string, title: string, work: (job: JobControl) => Promise<T>): Promise<T> {
    const view: JobView = { id: newKey(), kind, title, share: 0 };
    const stop = new AbortController();
    this.jobs.set(view.id, { view, stop });
    this.onChange(this.list());
    const onProgress = (share: number, note?: string) => {
      Object.assign(view, { share, note });
      this.onChange(this.list());
    };
    try {
      return await work({ signal: stop.signal, onProgress });
    } finally {
      this.jobs.delete(view.id);
      this.onChange(this.list());
    }
  }

  cancel(id: string): void {
    this.jobs.get(id)?.stop.abort();
  }

  cancelAll(): void {
    for (const { stop } of this.jobs.values()) stop.abort();
  }
}
