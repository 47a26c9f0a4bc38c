import type { Table } from './event';
import { emptyState, setRow, TABLES, type State } from './state';

/** A state as JSON, so that a large project opens without folding its whole log. */
export interface Snapshot {
  clock: number;
  tables: Partial<Record<Table, [string, object][]>>;
  heads: [string, string[]][];
  removed: [string, object][];
}

export const toSnapshot = (state: State): Snapshot => ({
  clock: state.clock,
  tables: Object.fromEntries(TABLES.map((table) => [table, [...state[table]]])),
  heads: [...state.heads],
  removed: [...state.removed],
});

export function fromSnapshot({ clock, tables, heads, removed }: Snapshot): State {
  const state = { ...emptyState(), clock, heads: new Map(heads), removed: new Map(removed) };
  for (const table of TABLES)
    for (const [key, row] of tables[table] ?? []) setRow(state, table, key, row);
  return state;
}
