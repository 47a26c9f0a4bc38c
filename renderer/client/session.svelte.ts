/** The one client: which project is open, who is at the keyboard, and calls in their name. */
import type { JobView } from '#shared/api/jobs';
import type { AppStatus, Overview } from '#shared/api/projects';
import type { Caller, MenuCommand, Notice } from '#shared/api/protocol';
import type { InputOf, MethodName, OutputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { hasRole } from '#shared/domain/roles';
import type { Role } from '#shared/domain/rows';
import { isGuest, transport } from './transport';

class Session {
  status = $state.raw<AppStatus>();
  /** Why the core cannot be reached at all. */
  failure = $state<string>();
  /** Why it cannot be reached just now. */
  lost = $state<string>();
  readonly isGuest = isGuest;
  person = $state<string>();
  /** Set by the shell before any screen is shown. */
  overview = $state.raw() as Overview;
  jobs = $state.raw<JobView[]>([]);
  /** Rises whenever the project changes in a way that screens may show. */
  changes = $state(0);
  /** Whether the last change was one of a team's many. */
  isPaced = false;

  /** Passes each menu command on until the returned function is called. */
  onMenu(listener: (command: MenuCommand) => void): () => void {
    this.menuListeners.push(listener);
    return () => (this.menuListeners = this.menuListeners.filter((other) => other !== listener));
  }
  private menuListeners: ((command: MenuCommand) => void)[] = [];

  get caller(): Caller {
    return { person: this.person, project: this.status?.project?.id };
  }

  /** Whether the open project is one reader's copy, made from a packet. */
  get isCopy(): boolean {
    return !!this.status?.project?.isCopy;
  }

  may = (role: Role): boolean => hasRole(this.overview.me.role, role);

  start(): void {
    transport.listen((notice) => this.hear(notice));
    void this.refresh();
  }

  private hear(notice: Notice): void {
    if (notice.type === 'changed')
      [this.isPaced, this.changes] = [!!notice.isPaced, this.changes + 1];
    else if (notice.type === 'jobs') this.jobs = notice.jobs;
    else if (notice.type === 'menu') this.menuListeners.forEach((listen) => listen(notice.command));
    else if (notice.type === 'project') {
      this.lost = undefined;
      void this.refresh();
    } else if (notice.type !== 'lost') return;
    else if (notice.code === 'uninvited') this.failure = notice.message;
    else this.lost = notice.message;
  }

  /** A guest is whoever their link says, and learns nothing of the machine at the other end. */
  private async guestStatus(): Promise<AppStatus> {
    const { project, person } = await call('sharing.welcome', {});
    const nothingLocal = { recent: [], projectsFolder: '', hasDialogs: false };
    return { ...nothingLocal, project: { ...project, folder: '', person, isCopy: false } };
  }

  async refresh(): Promise<void> {
    try {
      const status = await (isGuest ? this.guestStatus() : call('app.status', {}));
      const id = status.project?.id;
      // Two tabs can be two people; a new one starts as whoever worked here last.
      if (
        id !== this.status?.project?.id ||
        status.project?.folder !== this.status?.project?.folder
      )
        this.person = (id && !isGuest && sessionStorage.getItem(id)) || status.project?.person;
      [this.status, this.failure, this.isPaced] = [status, undefined, false];
      this.changes++;
    } catch (error) {
      if (!this.status) this.failure = (error as Error).message;
    }
  }

  async become(person: string): Promise<void> {
    await call('people.choose', { person });
    sessionStorage.setItem(this.status!.project!.id, person);
    this.person = person;
  }
}

export const session = new Session();

/** Calls a method, and throws a UserError if the core refuses. */
export async function call<Name extends MethodName>(
  method: Name,
  input: InputOf<Name>,
  caller = session.caller,
): Promise<OutputOf<Name>> {
  const reply = await transport.call({ method, input: $state.snapshot(input), ...caller });
  if ('error' in reply) throw new UserError(reply.error.message, reply.error.code);
  return reply.value as OutputOf<Name>;
}
