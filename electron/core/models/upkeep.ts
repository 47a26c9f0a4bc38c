import { UserError } from '#shared/domain/errors';
import { MODEL, originOf } from '#shared/domain/lookup';
import type { ProjectEvent } from '#shared/log/event';
import type { Project } from '../project';
import type { Workspace } from '../workspace';

const SHORTEST_PAUSE_MS = 2000;
/** Each pause is this many times as long as the work before it, so the machine stays mostly idle. */
const REST = 5;

const isScoring = ({ changes }: ProjectEvent): boolean =>
  changes.every(({ table }) => table !== 'essays') &&
  changes.some(({ table }) => table === 'reads' || table === 'decisions');

/** Has the models catch up with the project a little after it changes. */
export class ModelUpkeep {
  private timer?: NodeJS.Timeout;
  private pause = SHORTEST_PAUSE_MS;
  private isDue = false;
  private isStopped = false;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    // A reader's copy holds one person's work, and no model.
    if (originOf(project.state)) return;
    // Opening or importing starts no first model: people scoring does.
    const hasModels = () => project.state.models.size + project.state.modelDuties.size > 0;
    if (hasModels()) this.schedule();
    project.listeners.add((events, isMajor) => {
      const theirs = isMajor ? events.filter(({ author }) => author !== MODEL) : [];
      if (theirs.some((event) => hasModels() || isScoring(event))) this.schedule();
    });
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private schedule(): void {
    this.isDue = true;
    if (!this.isStopped) this.timer ??= setTimeout(() => void this.work(), this.pause).unref();
  }

  private async work(): Promise<void> {
    const started = performance.now();
    this.isDue = false;
    const { catchUp } = await import('./duties');
    for (const trait of [...this.project.state.traits.keys()]) {
      if (this.isStopped) return;
      // Whatever stopped it, the model shows as out of date, and the next score tries again.
      await catchUp(this.workspace, this.project, trait).catch((error) => {
        if (!(error instanceof UserError)) console.error(error);
      });
    }
    this.pause = Math.max(SHORTEST_PAUSE_MS, REST * (performance.now() - started));
    this.timer = undefined;
    if (this.isDue) this.schedule();
  }
}
