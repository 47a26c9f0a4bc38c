/** Large values on their way between threads. Copied at one go, they would hold up the main thread. */
import { chunk } from 'es-toolkit';
import { deserialize, serialize } from 'node:v8';
import { inSlices } from './slices';

const ITEMS_PER_PARCEL = 50;

/** A list as bytes, which threads pass on cheaply. */
export type Parcels<Item> = Uint8Array[] & { readonly of?: Item };

export async function wrapped<Item>(items: readonly Item[]): Promise<Parcels<Item>> {
  const parcels: Uint8Array[] = [];
  await inSlices(chunk(items, ITEMS_PER_PARCEL), (some) => parcels.push(serialize(some)));
  return parcels;
}

export async function unwrapped<Item>(parcels: Parcels<Item>): Promise<Item[]> {
  const items: Item[] = [];
  await inSlices(parcels, (parcel) => items.push(...deserialize(parcel)));
  return items;
}
