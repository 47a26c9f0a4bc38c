import type { JobView } from '#shared/api/jobs';
import { newKey } from '../keys';
import type { RunOptions } from './pool';

export type JobControl = Required<RunOptions>;

interface Job {
  view: JobView;
  stop: AbortController;
  person?: string;
}

/** The long work under way, so that any screen can show its progress and cancel it. */
export class JobBoard {
  constructor(
    private readonly onChange: () => void,
    private readonly jobs = new Map<string, Job>(),
    private readonly person?: string,
  ) {}

  /** The same board as someone on another machine has it: with only the jobs that they start. */
  of = (person: string): JobBoard => new JobBoard(this.onChange, this.jobs, person);

  private get visible(): Job[] {
    return [...this.jobs.values()].filter(({ person }) => !this.person || person === this.person);
  }

  list = (): JobView[] => this.visible.map(({ view }) => ({ ...view }));

  /** `kind` lets a screen find its own job again; `title` is for people. */
  async run<T>(kind: string, title: string, work: (job: JobControl) => Promise<T>): Promise<T> {
    const view: JobView = { id: newKey(), kind, title, share: 0 };
    const stop = new AbortController();
    this.jobs.set(view.id, { view, stop, person: this.person });
    this.onChange();
    const onProgress = (share: number, note?: string) => {
      Object.assign(view, { share, note });
      this.onChange();
    };
    try {
      return await work({ signal: stop.signal, onProgress });
    } finally {
      this.jobs.delete(view.id);
      this.onChange();
    }
  }

  cancel(id: string): void {
    this.visible.find(({ view }) => view.id === id)?.stop.abort();
  }

  cancelAll(): void {
    for (const { stop } of this.visible) stop.abort();
  }
}
