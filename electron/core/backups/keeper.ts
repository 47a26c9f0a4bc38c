import type { Project } from '../project';
import { FolderStore } from '../storage/folderStore';
import { Turns } from '../turns';
import { backUp } from './points';

const EVERY_MS = 10 * 60_000;
/** The first backup waits, so that opening is not slowed by it. */
const FIRST_MS = 15_000;

/** Backs up the open project soon after it is opened, every ten minutes, and when it is closed. */
export class BackupKeeper {
  /** Why the last automatic backup failed. */
  problem?: string;
  private project?: Project;
  private timer?: NodeJS.Timeout;
  private readonly turn = new Turns();

  constructor(readonly folder: string) {}

  async follow(project: Project | undefined): Promise<void> {
    clearTimeout(this.timer);
    await this.tryNow();
    // A database has backups of its own.
    this.project = project?.store instanceof FolderStore ? project : undefined;
    if (this.project) this.schedule(FIRST_MS);
  }

  private schedule(after: number): void {
    this.timer = setTimeout(() => {
      this.schedule(EVERY_MS);
      void this.tryNow();
    }, after).unref();
  }

  /** A failure is only noted, for the list of backups to show. */
  async tryNow(): Promise<void> {
    this.problem = await this.now().then(
      () => undefined,
      (error: Error) => error.message,
    );
  }

  now(): Promise<void> {
    const { project, folder } = this;
    return this.alone(async () => project && backUp(project, folder));
  }

  /** Runs work on the backups while no backup is being made. */
  alone = <T>(work: () => Promise<T>): Promise<T> => this.turn.take(work);
}
