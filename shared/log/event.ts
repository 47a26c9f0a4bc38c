import type { Rows } from '../domain/rows';

export type Table = keyof Rows;

/** A change to one row. */
export interface Change {
  table: Table;
  key: string;
  /** A merge patch; the whole row if it is new; null if it is removed. */
  patch: object | null;
  /** The last events on this row that the writer knew of. */
  supersedes?: string[];
}

/** One line of the log: stored whole or not at all. */
export interface ProjectEvent {
  writer: string;
  seq: number;
  /** A logical clock, above that of every event that the writer knew of. */
  clock: number;
  author: string;
  /** Milliseconds since 1970, for people to read. Order never rests on it. */
  time: number;
  /** The method that made it. */
  action: string;
  changes: Change[];
}

export const eventId = (event: ProjectEvent): string => `${event.writer}:${event.seq}`;

/** The one order in which any copy of a project applies a set of events. */
export const compareEvents = (a: ProjectEvent, b: ProjectEvent): number =>
  a.clock - b.clock || (a.writer < b.writer ? -1 : a.writer > b.writer ? 1 : a.seq - b.seq);

/** What a handler wants a row to become. */
export type Edit = { [T in Table]: { table: T; key: string; row: Rows[T] | null } }[Table];

export const put = <T extends Table>(table: T, key: string, row: Rows[T]): Edit =>
  ({ table, key, row }) as Edit;

export const remove = (table: Table, key: string): Edit => ({ table, key, row: null }) as Edit;
