import type { Read, Rows } from '../domain/rows';
import {
  compareEvents,
  eventId,
  type Change,
  type Edit,
  type ProjectEvent,
  type Table,
} from './event';
import { applyPatch, diff } from './patch';
import { REACH, reachOf } from './reach';

export const TABLES = Object.keys(REACH) as Table[];

/** The tables whose keys begin with an essay's. */
export const ESSAY_TABLES = new Set<Table>([
  'essays',
  'reads',
  'decisions',
  'labelDecisions',
  'reviews',
  'opinions',
]);

export const essayOfKey = (key: string): string => key.split('/', 1)[0];

const RECENT_REVISIONS = 1024;

type Tables = { readonly [T in Table]: Map<string, Rows[T]> };

/** The fold of a project's events. Rows are never changed in place, so they can key a WeakMap. */
export interface State extends Tables {
  clock: number;
  /** Rises with every change that reaches further than a draft; see reach.ts. */
  revision: number;
  /** The revision at which each essay or its judgments last changed, and at which the set-up did. */
  readonly essayRevisions: Map<string, number>;
  setupRevision: number;
  /** The revision of the last change that reached the whole corpus, or further. */
  corpusRevision: number;
  /** The essays of the latest revisions, as a ring. */
  readonly recentEssays: (string | undefined)[];
  /** By `table/key`, the events that nothing supersedes. More than one is a conflict. */
  readonly heads: Map<string, string[]>;
  /** By `table/key`, removed rows, which work done elsewhere in the meantime brings back. */
  readonly removed: Map<string, object>;
  /** Indexes of `reads`: by essay and then reader, and the other way round. */
  readonly readsByEssay: Map<string, Map<string, Read>>;
  readonly readsByReader: Map<string, Map<string, Read>>;
}

export function emptyState(): State {
  return {
    ...(Object.fromEntries(TABLES.map((table) => [table, new Map()])) as Tables),
    clock: 0,
    revision: 0,
    essayRevisions: new Map(),
    setupRevision: 0,
    corpusRevision: 0,
    recentEssays: Array(RECENT_REVISIONS),
    heads: new Map(),
    removed: new Map(),
    readsByEssay: new Map(),
    readsByReader: new Map(),
  };
}

function index(by: State['readsByEssay'], owner: string, key: string, read: Read | undefined) {
  if (!by.has(owner)) by.set(owner, new Map());
  if (read) by.get(owner)!.set(key, read);
  else by.get(owner)!.delete(key);
}

export function setRow(state: State, table: Table, key: string, row: object | undefined): void {
  const rows = state[table] as Map<string, object>;
  if (table === 'reads') {
    const { essay, reader } = (row ?? rows.get(key)) as Read;
    index(state.readsByEssay, essay, reader, row as Read | undefined);
    index(state.readsByReader, reader, essay, row as Read | undefined);
  }
  if (row) rows.set(key, row);
  else rows.delete(key);
}

/** Takes every row of an erased essay out of the state, with what was kept of removed ones. */
function forget(state: State, essay: string): void {
  for (const subject of state.heads.keys()) {
    const [table, key] = subject.split('/') as [Table, string];
    if (key !== essay || table === 'erasures') continue;
    const rowKey = subject.slice(table.length + 1);
    if (state[table].has(rowKey)) setRow(state, table, rowKey, undefined);
    state.heads.delete(subject);
    state.removed.delete(subject);
  }
}

function applyChange(state: State, id: string, { table, key, patch, supersedes = [] }: Change) {
  if (table === 'erasures') forget(state, key);
  // Work on an erased essay that arrives later must not bring it back.
  else if (state.erasures.size && state.erasures.has(essayOfKey(key))) return;
  const subject = `${table}/${key}`;
  const rivals = state.heads.get(subject)?.filter((head) => !supersedes.includes(head)) ?? [];
  const before: object | undefined = state[table].get(key);
  state.heads.set(subject, [...rivals, id]);
  if (patch) {
    const base = before ?? (rivals.length ? state.removed.get(subject) : undefined);
    if (!before) state.removed.delete(subject);
    setRow(state, table, key, applyPatch(base, patch));
  } else if (before && !rivals.length) {
    // A removal that did not know of someone's work leaves that work standing.
    state.removed.set(subject, before);
    setRow(state, table, key, undefined);
  }
  const reach = reachOf(table, before, patch);
  if (reach === 'draft') return;
  state.revision++;
  const essay = ESSAY_TABLES.has(table) ? essayOfKey(key) : undefined;
  state.recentEssays[state.revision % RECENT_REVISIONS] = essay;
  if (essay) state.essayRevisions.set(essay, state.revision);
  if (reach === 'setup') state.setupRevision = state.revision;
  if (reach === 'setup' || reach === 'corpus') state.corpusRevision = state.revision;
}

/** Whose judgments changed after a revision; undefined if more changed, or too much to tell. */
export function essaysChangedSince(state: State, revision: number): Set<string> | undefined {
  if (state.corpusRevision > revision || state.revision - revision > RECENT_REVISIONS)
    return undefined;
  const essays = new Set<string>();
  for (let at = revision + 1; at <= state.revision; at++) {
    const essay = state.recentEssays[at % RECENT_REVISIONS];
    if (essay) essays.add(essay);
  }
  return essays;
}

export function applyEvent(state: State, event: ProjectEvent): void {
  const id = eventId(event);
  for (const change of event.changes) applyChange(state, id, change);
  state.clock = Math.max(state.clock, event.clock);
}

/** The same events give the same state, in whatever order and however often they are listed. */
export function fold(events: readonly ProjectEvent[], state = emptyState()): State {
  let last: ProjectEvent | undefined;
  for (const event of [...events].sort(compareEvents)) {
    if (!last || compareEvents(last, event) !== 0) applyEvent(state, event);
    last = event;
  }
  return state;
}

/** The changes that make these edits. Of two edits to one row, the later counts. */
export function changesFor(state: State, edits: readonly Edit[]): Change[] {
  const changes: Change[] = [];
  const bySubject = new Map(edits.map((edit) => [`${edit.table}/${edit.key}`, edit]));
  for (const [subject, { table, key, row }] of bySubject) {
    const before: object | undefined = state[table].get(key);
    const patch = row ? diff(before, row) : before && null;
    if (patch !== undefined)
      changes.push({ table, key, patch, supersedes: state.heads.get(subject) });
  }
  return changes;
}
