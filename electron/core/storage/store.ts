import type { ProjectEvent } from '#shared/log/event';

/** How far each writer's log has been read. Only the store knows what the numbers mean. */
export type LogHead = Readonly<Record<string, number>>;

/** Where a project lives: documents by name, and an append-only log. */
export interface Store {
  /** What to call this place in messages. */
  readonly location: string;

  readDocument<T>(name: string): Promise<T | undefined>;
  /** Resolves once the document is safely stored; until then the old one stands, whole. */
  writeDocument(name: string, value: unknown): Promise<void>;
  removeDocument(name: string): Promise<void>;
  listDocuments(): Promise<string[]>;

  /** The events past a head, in no particular order; undefined if the log never had that head. */
  readEvents(after: LogHead): Promise<{ events: ProjectEvent[]; head: LogHead } | undefined>;
  /** The whole log, a part at a time, so that it need not fit in memory. No part goes back in time. */
  replay(take: (events: ProjectEvent[]) => void): Promise<LogHead>;
  /** At least the events whose JSON contains this key. */
  findEvents(key: string): Promise<ProjectEvent[]>;
  /** Events of one writer. Resolves once they are safe, or with undefined if the log is past `expected`. */
  append(events: readonly ProjectEvent[], expected: LogHead): Promise<LogHead | undefined>;
  /** For erasing alone: replaces each event that contains the key by a shorter one. Heads still hold. */
  rewriteEvents(key: string, rewrite: (event: ProjectEvent) => ProjectEvent): Promise<void>;
  /** Only where several processes share the store: calls back when another may have appended. */
  watch?(listener: () => void): void;
  /** There too: has others' appends wait briefly, until the returned function is called. */
  reserve?(): Promise<() => void>;

  close(): Promise<void>;
}
