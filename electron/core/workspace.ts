import type { Notice } from '#shared/api/protocol';
import { settingsOf } from '#shared/domain/lookup';
import { join } from 'node:path';
import { BackupKeeper } from './backups/keeper';
import { throttle } from 'es-toolkit/compat';
import { JobBoard } from './jobs/board';
import { WorkerPool } from './jobs/pool';
import { ModelUpkeep } from './models/upkeep';
import type { Project } from './project';
import { RecentProjects } from './recent';
import type { Sharing, Teams, TeamServer } from './sharing';

const SHARED_PACE_MS = 500;

/** What a door tells the core about where it runs. */
export interface Host {
  workerFile: string;
  /** Where new projects go unless the user says otherwise. */
  projectsFolder: string;
  /** Where backups and the list of recent projects are kept. Scripts keep neither. */
  settingsFolder?: string;
  /** Whether it stays open long enough for models to learn in the background. */
  staysOpen?: boolean;
  /** A native dialog, where there is one. */
  chooseFolder?(purpose: 'open' | 'create'): Promise<string | undefined>;
  /** Where the program stays running, so that it can share its project. */
  teamServer?(): Promise<TeamServer>;
  /** Only the desktop app joins others' projects. */
  teams?: Teams;
}

/** All that one running Halfpoint holds: at most one open project, its jobs and who listens. */
export class Workspace {
  project?: Project;
  sharing?: Sharing;
  readonly listeners = new Set<(notice: Notice) => void>();
  readonly jobs: JobBoard = new JobBoard(() =>
    this.notify({ type: 'jobs', jobs: this.jobs.list() }),
  );
  readonly pool: WorkerPool;
  readonly recent?: RecentProjects;
  readonly backups: BackupKeeper;
  private upkeep?: ModelUpkeep;

  constructor(readonly host: Host) {
    this.pool = new WorkerPool(host.workerFile);
    this.backups = new BackupKeeper(join(host.settingsFolder ?? host.projectsFolder, 'backups'));
    if (host.settingsFolder) this.recent = new RecentProjects(host.settingsFolder);
  }

  /** Whether other people may be at work in the project at this moment. */
  get isShared(): boolean {
    return !!(this.sharing ?? this.project?.store.watch);
  }

  notify(notice: Notice): void {
    for (const listener of this.listeners) listener(notice);
  }

  private readonly tellAtPace = throttle(
    () => this.notify({ type: 'changed', isPaced: true }),
    SHARED_PACE_MS,
  );

  tellOfChange(): void {
    if (this.isShared) this.tellAtPace();
    else this.notify({ type: 'changed' });
  }

  setSharing(sharing: Sharing | undefined): void {
    this.sharing?.close();
    this.sharing = sharing;
    this.notify({ type: 'changed' });
  }

  /** Puts a project, or none, in place of the open one. That ends its sharing. */
  async use(project: Project | undefined, person?: string): Promise<void> {
    const previous = this.project;
    if (this.sharing) this.setSharing(undefined);
    this.project = project;
    this.upkeep?.stop();
    this.upkeep = project && this.host.staysOpen ? new ModelUpkeep(this, project) : undefined;
    this.jobs.cancelAll();
    if (this.host.settingsFolder) await this.backups.follow(project);
    await previous?.close();
    project?.listeners.add((_, isMajor) => isMajor && this.tellOfChange());
    if (project) this.followErasures(project);
    await this.finishErasures();
    await this.remember(person);
    this.notify({ type: 'project' });
  }

  /** Scripts leave an erasure that was cut off to a program that knows where the backups are. */
  async finishErasures(): Promise<void> {
    const { project, host } = this;
    if (project?.state.erasures.size && host.settingsFolder)
      await (await import('./erasing')).finishErasures(this, project);
  }

  /** Work under way may hold an erased essay, and so may what threads have kept of earlier work. */
  private followErasures(project: Project): void {
    let erased = project.state.erasures.size;
    project.listeners.add(() => {
      if (erased === project.state.erasures.size) return;
      erased = project.state.erasures.size;
      project.forgetErasedTexts();
      this.jobs.cancelAll();
      void this.pool.endThreads();
    });
  }

  async remember(person?: string): Promise<void> {
    if (!this.project) return;
    const { store, state } = this.project;
    const entry = { folder: store.location, name: settingsOf(state).name };
    await this.recent?.remember(person ? { ...entry, person } : entry);
  }

  async close(): Promise<void> {
    await this.use(undefined);
    await this.pool.close();
  }
}
