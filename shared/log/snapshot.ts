import { pick } from 'es-toolkit';
import { briefOf, knownBriefs } from '../domain/marks';
import type { Read } from '../domain/rows';
import type { Table } from './event';
import { emptyState, setRow, TABLES, type State } from './state';

/** A state as JSON, so that a large project opens without folding its whole log. */
export interface Snapshot {
  clock: number;
  tables: Partial<Record<Table, [string, object][]>>;
  heads: [string, string[]][];
  removed: [string, object][];
}

/** Labels are most of a project and few are needed at once, so they stay text until asked for. */
const packedMarks = new WeakMap<object, string | Read['marks']>();

function unpackMarks(this: Read): Read['marks'] {
  const marks = packedMarks.get(this)!;
  if (typeof marks !== 'string') return marks;
  return packedMarks.set(this, JSON.parse(marks)).get(this) as Read['marks'];
}

function pack(state: State, read: Read): object {
  const fields = Object.keys(read).filter((name) => name !== 'marks') as (keyof Read)[];
  const marks = packedMarks.get(read) ?? read.marks;
  const layout = state.essays.get(read.essay)?.layout;
  const brief = layout && briefOf(read, layout);
  return [pick(read, fields), typeof marks === 'string' ? marks : JSON.stringify(marks), brief];
}

function unpack(state: State, packed: object): object {
  const [read, marks, brief] = packed as [Read, string, string?];
  if (brief) knownBriefs.set(read, [state.essays.get(read.essay)!.layout, brief]);
  packedMarks.set(read, marks);
  return Object.defineProperty(read, 'marks', { get: unpackMarks, enumerable: true });
}

export function toSnapshot(state: State): Snapshot {
  const tables = Object.fromEntries(TABLES.map((table) => [table, [...state[table]]]));
  return {
    clock: state.clock,
    tables: { ...tables, reads: [...state.reads].map(([key, read]) => [key, pack(state, read)]) },
    heads: [...state.heads],
    removed: [...state.removed],
  };
}

export function fromSnapshot({ clock, tables, heads, removed }: Snapshot): State {
  const state = { ...emptyState(), clock, heads: new Map(heads), removed: new Map(removed) };
  for (const table of TABLES)
    for (const [key, row] of tables[table] ?? [])
      setRow(state, table, key, table === 'reads' ? unpack(state, row) : row);
  return state;
}
