import { UserError } from '#shared/domain/errors';
import type { Essay } from '#shared/domain/rows';
import type { Edit, ProjectEvent } from '#shared/log/event';
import { fromSnapshot, toSnapshot, type Snapshot } from '#shared/log/snapshot';
import { applyEvent, emptyState, fold, type State } from '#shared/log/state';
import { CommitQueue, type Plan, type Planned } from './commitQueue';
import { erasedElsewhere } from './derived';
import { newKey } from './keys';
import type { LogHead, Store } from './storage/store';
import { Turns } from './turns';

export const FORMAT_VERSION = 1;
export const MANIFEST = 'halfpoint';
const CHECKPOINT = 'cache/checkpoint';
/** Rises when the snapshot's shape changes; a checkpoint of another is passed over. */
const CHECKPOINT_VERSION = 1;
/** Folding fewer events than this is quicker than writing a checkpoint. */
const EVENTS_PER_CHECKPOINT = 2000;

export interface Manifest {
  format: number;
  id: string;
  /** Set on the copy that a move leaves behind. */
  movedTo?: string;
}

export function requireOpenable(manifest: Manifest, location: string): Manifest {
  if (manifest.format > FORMAT_VERSION)
    throw new UserError(`${location} was saved by a newer Halfpoint. Update Halfpoint to open it.`);
  if (manifest.movedTo)
    throw new UserError(
      `The project in ${location} has moved to ${manifest.movedTo}. Open it there.`,
    );
  return manifest;
}

interface Checkpoint {
  version: number;
  head: LogHead;
  snapshot: Snapshot;
}

export const shardName = (shard: string): string => `essays/${shard}`;

/** What a backup or a move copies before the manifest. Caches can be worked out again. */
export const lastingDocuments = async (store: Store): Promise<string[]> =>
  (await store.listDocuments()).filter((name) => name !== MANIFEST && !name.startsWith('cache/'));

/** An open project: its state in memory, which changes only after the store has the event. */
export class Project {
  state: State = emptyState();
  /** Called after events are taken in, with whether they were more than draft edits. */
  readonly listeners = new Set<(events: readonly ProjectEvent[], isMajor: boolean) => void>();

  /** How much of the log the state holds. */
  head: LogHead = {};
  /** New at each opening, so that copies of a folder never write under one name. */
  private writer = { id: newKey(), seq: 0 };
  private uncheckpointed = 0;
  private isClosed = false;
  private readonly shards = new Map<string, Record<string, string>>();
  private readonly turn = new Turns();
  private readonly commits = new CommitQueue();
  private endReservation?: () => void;
  private nextRefresh?: Promise<void>;

  private constructor(
    readonly store: Store,
    readonly id: string,
  ) {}

  /** The manifest comes last: until it is there, the place holds no project. */
  static async create(store: Store, author: string, edits: Edit[]): Promise<Project> {
    const project = new Project(store, newKey());
    await project.commit(author, 'projects.create', () => edits);
    await store.writeDocument(MANIFEST, { format: FORMAT_VERSION, id: project.id });
    return project;
  }

  static async open(store: Store, manifest: Manifest): Promise<Project> {
    const project = new Project(store, manifest.id);
    // The checkpoint is a cache: if it cannot be used, the log gives the same state.
    const checkpoint = await store.readDocument<Checkpoint>(CHECKPOINT).catch(() => undefined);
    if (checkpoint?.version === CHECKPOINT_VERSION) {
      project.state = fromSnapshot(checkpoint.snapshot);
      project.head = checkpoint.head;
    }
    await project.catchUp();
    if (!project.state.settings.size)
      throw new UserError(
        `The log of ${store.location} is missing. Restore it from a backup.`,
        'storage',
      );
    // A program that is never closed properly would otherwise open more slowly each time.
    await project.checkpoint(10 * EVENTS_PER_CHECKPOINT);
    // A failure shows at the next call, which refreshes too.
    store.watch?.(() => void project.refresh().catch(() => {}));
    return project;
  }

  /** Resolves once the state holds all that other processes had stored when it was called. */
  async refresh(): Promise<void> {
    if (!this.store.watch) return;
    await (this.nextRefresh ??= this.turn.take(async () => {
      this.nextRefresh = undefined;
      if (!this.isClosed) await this.catchUp();
    }));
  }

  /** Takes in what others have appended. Events from the past mean folding from the start. */
  private async catchUp(): Promise<void> {
    const { state } = this;
    const news = state.clock ? await this.store.readEvents(this.head) : undefined;
    if (!news || news.events.some((event) => event.clock <= state.clock)) return this.replay();
    const [{ events }, { revision }] = [news, state];
    const isInUse = this.shards.size > 0;
    // Calls go on reading a state that is in use, so texts must be there before their essays.
    if (isInUse) await this.loadShardsNamedIn(events);
    fold(events, state);
    if (!isInUse) await this.loadShards(state);
    this.tookIn(events, news.head, state.revision !== revision);
  }

  private async replay(): Promise<void> {
    const state = emptyState();
    // Those who listen to an open project are told of every event; at opening, none is kept.
    const heard: ProjectEvent[][] = [];
    const head = await this.store.replay((events) => {
      fold(events, state);
      if (this.listeners.size) heard.push(events);
    });
    await this.loadShards(state);
    this.state = state;
    this.tookIn(heard.flat(), head, true);
    this.noteLostCheckpoint();
  }

  private tookIn(events: readonly ProjectEvent[], head: LogHead, isMajor: boolean): void {
    this.head = head;
    this.uncheckpointed += events.length;
    if (events.length) for (const listener of this.listeners) listener(events, isMajor);
  }

  /** So that closing writes a new one. The clock has risen by one with nearly every event. */
  noteLostCheckpoint(): void {
    this.uncheckpointed = this.state.clock;
  }

  private async loadShard(shard: string): Promise<void> {
    this.shards.set(shard, (await this.store.readDocument(shardName(shard))) ?? {});
  }

  private async loadShardsNamedIn(events: readonly ProjectEvent[]): Promise<void> {
    for (const { table, patch } of events.flatMap((event) => event.changes)) {
      const shard = table === 'essays' && (patch as Partial<Essay> | null)?.shard;
      if (shard && !this.shards.has(shard)) await this.loadShard(shard);
    }
  }

  private async loadShards(state: State): Promise<void> {
    for (const [key, { shard, id }] of state.essays) {
      if (!this.shards.has(shard)) await this.loadShard(shard);
      if (typeof this.shards.get(shard)![key] !== 'string')
        throw new UserError(
          `The text of “${id}” is missing from ${shardName(shard)} in ${this.store.location}. Restore it from a backup.`,
          'storage',
        );
    }
  }

  readonly textOf = (essay: string): string =>
    this.shards.get(this.state.essays.get(essay)!.shard)![essay];

  /** Texts are stored before the event that names them. Until then nothing leads to them. */
  async addShard(shard: string, texts: Record<string, string>): Promise<void> {
    await this.store.writeDocument(shardName(shard), texts);
    this.shards.set(shard, texts);
  }

  forgetErasedTexts(): void {
    for (const texts of this.shards.values())
      for (const essay of this.state.erasures.keys()) delete texts[essay];
  }

  async dropShard(shard: string): Promise<void> {
    this.shards.delete(shard);
    await this.store.removeDocument(shardName(shard));
  }

  /**
   * Stores edits as one event. `plan` sees the latest state and nothing that could matter to it comes
   * between, so it is where checks belong; it runs again if something else got there first.
   */
  commit(author: string, action: string, plan: Plan): Promise<void> {
    const settled = this.commits.add(author, action, plan);
    void this.turn.take(async () => {
      if (this.isClosed)
        this.commits.refuseAll(new UserError('The project has been closed.', 'conflict'));
      await this.commits.takeTurn(() => this.state, this.tryAppend);
      this.endReservation?.();
      this.endReservation = undefined;
    });
    return settled;
  }

  /** False, after catching up, if another process got there first. */
  private readonly tryAppend = async (batch: Planned[]): Promise<boolean> => {
    const { state, writer } = this;
    const events = batch.map(({ author, action, changes }, at) => {
      const stamp = { writer: writer.id, seq: writer.seq + 1 + at, clock: state.clock + 1 + at };
      return { ...stamp, author, time: Date.now(), action, changes };
    });
    const head = await this.store.append(events, this.head).catch((error) => {
      // The file may end in a torn line, after which nothing could be read.
      this.writer = { id: newKey(), seq: 0 };
      throw error;
    });
    if (!head) {
      // Otherwise a busy process, which plans for longer, could lose every race.
      this.endReservation ??= await this.store.reserve?.();
      await this.catchUp();
      return false;
    }
    const { revision } = state;
    for (const event of events) applyEvent(state, event);
    writer.seq += events.length;
    this.tookIn(events, head, state.revision !== revision);
    return true;
  };

  /** Failing to write one costs only time at the next opening. */
  private async checkpoint(afterEvents: number): Promise<void> {
    if (this.uncheckpointed < afterEvents) return;
    this.uncheckpointed = 0;
    const snapshot = toSnapshot(this.state);
    const checkpoint: Checkpoint = { version: CHECKPOINT_VERSION, head: this.head, snapshot };
    const write = async () => {
      await this.store.writeDocument(CHECKPOINT, checkpoint);
      if ((await erasedElsewhere(this)).length) await this.store.removeDocument(CHECKPOINT);
    };
    await write().catch(() => {});
  }

  async close(): Promise<void> {
    await this.turn.take(async () => (this.isClosed = true));
    await this.checkpoint(EVENTS_PER_CHECKPOINT);
    await this.store.close();
  }
}
