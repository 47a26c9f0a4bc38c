import { mapValues } from 'es-toolkit';
import { BUCKETS } from './grams';
import type { Model } from './model';
import { ORDER_WEIGHTS } from './order';

/** The entries of a table that are not zero. */
interface Packed {
  places: Uint32Array;
  values: Float32Array;
}

export type SavedModel = Model<Packed>;

function pack(table: Float32Array): Packed {
  const places = new Uint32Array(table.length);
  const values = new Float32Array(table.length);
  let size = 0;
  for (let at = 0; at < table.length; at++) {
    places[size] = at;
    values[size] = table[at];
    if (table[at]) size++;
  }
  return { places: places.slice(0, size), values: values.slice(0, size) };
}

function unpack({ places, values }: Packed, length: number): Float32Array {
  const table = new Float32Array(length);
  for (let at = 0; at < places.length; at++) table[places[at]] = values[at];
  return table;
}

function withTables<From, To>(
  { grams, order, ...rest }: Model<From>,
  convert: (table: From, length: number) => To,
): Model<To> {
  return {
    ...rest,
    grams: mapValues(grams, (term, channel) => ({
      ...term,
      table: convert(term.table, BUCKETS[channel]),
    })),
    ...(order && { order: { ...order, table: convert(order.table, ORDER_WEIGHTS) } }),
  };
}

export const saved = (model: Model): SavedModel => withTables(model, pack);
export const restored = (model: SavedModel): Model => withTables(model, unpack);
