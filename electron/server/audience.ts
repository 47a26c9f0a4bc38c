/**
 * Who is listening from other machines, and when each is told that something changed. A notice
 * makes a page ask again, so telling everyone of everything would grow with the square of the team.
 */
import type { Guest } from '#core/invitations';
import type { Project } from '#core/project';
import type { Workspace } from '#core/workspace';
import type { Notice } from '#shared/api/protocol';
import type { Change, ProjectEvent } from '#shared/log/event';
import { REACH } from '#shared/log/reach';
import type { NoticeStream } from './http';

/** The least time between notices of what concerns a person. Leads and adjudicators follow all. */
const PROMPT_MS = 1000;
/** A reader hears of others' work this long apart for each listener, so five hear of it a second. */
const GAP_PER_LISTENER_MS = 200;
/** What concerns everyone reaches them over this long for each listener, not all at once. */
const SPREAD_PER_LISTENER_MS = 10;

interface Listener extends NoticeStream {
  guest: Guest;
  person: string;
  toldAt: number;
  pending?: { at: number; timer: NodeJS.Timeout };
  hadJobs: boolean;
}

const isSetUp = ({ table }: Change) => REACH[table] === 'setup';

export class Audience {
  private readonly listeners = new Set<Listener>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    project.listeners.add(this.onEvents);
    workspace.listeners.add(this.onNotice);
  }

  pagesOf = (person: string): number =>
    [...this.listeners].filter((listener) => listener.person === person).length;

  add(guest: Guest, person: string, stream: NoticeStream): () => void {
    const hadJobs = this.workspace.jobs.of(person).list().length > 0;
    const listener: Listener = { ...stream, guest, person, toldAt: -Infinity, hadJobs };
    this.listeners.add(listener);
    this.tellOfPresence();
    return () => {
      clearTimeout(listener.pending?.timer);
      if (this.listeners.delete(listener)) this.tellOfPresence();
    };
  }

  private tellOfPresence(): void {
    this.workspace.tellOfChange();
    for (const listener of this.listeners)
      if (this.project.state.people.get(listener.person)?.role === 'lead')
        this.tell(listener, PROMPT_MS);
  }

  private readonly onEvents = (events: readonly ProjectEvent[], isMajor: boolean): void => {
    if (!isMajor) return;
    const { state } = this.project;
    const changes = events.flatMap((event) => event.changes);
    const isForAll = changes.some(isSetUp);
    const mayShutOut = isForAll || changes.some(({ table }) => table === 'invitations');
    const readers = new Set(
      changes.filter(({ table }) => table === 'reads').map(({ key }) => key.split('/')[1]),
    );
    const { size } = this.listeners;
    for (const listener of this.listeners) {
      const { guest, person } = listener;
      if (mayShutOut && guest.personIn(state) !== person) listener.end();
      else if (state.people.get(person)?.role !== 'reader' || readers.has(person))
        this.tell(listener, PROMPT_MS);
      else if (isForAll) this.tell(listener, PROMPT_MS, size * SPREAD_PER_LISTENER_MS);
      else this.tell(listener, size * GAP_PER_LISTENER_MS, size * GAP_PER_LISTENER_MS);
    }
  };

  /** Plans one notice, `gap` after the last and at some moment within `spread`, unless one comes sooner. */
  private tell(listener: Listener, gap: number, spread = 0): void {
    const now = performance.now();
    const earliest = Math.max(now, listener.toldAt + gap);
    if (listener.pending && listener.pending.at <= earliest + spread) return;
    clearTimeout(listener.pending?.timer);
    const at = Math.max(earliest, now + Math.random() * spread);
    const timer = setTimeout(() => {
      [listener.pending, listener.toldAt] = [undefined, performance.now()];
      listener.send({ type: 'changed', isPaced: true });
    }, at - now);
    listener.pending = { at, timer };
  }

  /** Of the workspace's notices, a guest gets only the progress of their own jobs. */
  private readonly onNotice = ({ type }: Notice): void => {
    if (type !== 'jobs') return;
    for (const listener of this.listeners) {
      const jobs = this.workspace.jobs.of(listener.person).list();
      if (jobs.length || listener.hadJobs) listener.send({ type, jobs });
      listener.hadJobs = jobs.length > 0;
    }
  };

  close(): void {
    this.project.listeners.delete(this.onEvents);
    this.workspace.listeners.delete(this.onNotice);
    for (const { end } of this.listeners) end();
    this.listeners.clear();
  }
}
