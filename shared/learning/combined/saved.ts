import { mapValues } from 'es-toolkit';
import type { Model } from './model';

/** A bit for each entry of a table that is not zero, and those entries. */
interface Packed {
  present: Uint8Array;
  values: Float32Array;
}

export type SavedModel = Model<Packed>;

function pack(table: Float32Array): Packed {
  const present = new Uint8Array(table.length / 8);
  const values = new Float32Array(table.length);
  let size = 0;
  for (let at = 0; at < table.length; at++) {
    const isPresent = +(table[at] !== 0);
    present[at >> 3] |= isPresent << (at & 7);
    values[size] = table[at];
    size += isPresent;
  }
  return { present, values: values.slice(0, size) };
}

function unpack({ present, values }: Packed): Float32Array {
  const table = new Float32Array(8 * present.length);
  for (let at = 0, next = 0; at < table.length; at++)
    if ((present[at >> 3] >> (at & 7)) & 1) table[at] = values[next++];
  return table;
}

function withTables<From, To>(
  { grams, order, ...rest }: Model<From>,
  convert: (table: From) => To,
): Model<To> {
  return {
    ...rest,
    grams: mapValues(grams, (term) => ({
      ...term,
      table: convert(term.table),
    })),
    ...(order && { order: { ...order, table: convert(order.table) } }),
  };
}

export const saved = (model: Model): SavedModel => withTables(model, pack);
export const restored = (model: SavedModel): Model => withTables(model, unpack);
