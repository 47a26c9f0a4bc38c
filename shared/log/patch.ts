/** JSON merge patches (RFC 7386) that leave their inputs alone and share what did not change. */
import { isEqual, isPlainObject } from 'es-toolkit';

export type Patch<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [K in keyof T]?: Patch<T[K]> | null }
    : T;

const own = (row: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(row, key) ? row[key] : undefined;

function isEmpty(row: object): boolean {
  for (const _ in row) return false;
  return true;
}

export function applyPatch<T>(target: T | undefined, patch: NoInfer<Patch<T>>): T {
  if (!isPlainObject(patch) || !isPlainObject(target)) return patch as T;
  // As when a whole read's labels arrive at once, which would take long to copy.
  if (isEmpty(target) && !Object.values(patch).includes(null)) return patch as T;
  const result: Record<string, unknown> = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (key === '__proto__' || value === undefined) continue;
    if (value === null) delete result[key];
    else result[key] = applyPatch(result[key], value);
  }
  return result as T;
}

/** The patch that turns `before` into `after`, or nothing if they are equal. */
export function diff<T>(before: T | undefined, after: T): Patch<T> | undefined {
  if (before === after) return undefined;
  if (!isPlainObject(before) || !isPlainObject(after))
    return isEqual(before, after) ? undefined : (after as Patch<T>);
  if (isEmpty(before) && !isEmpty(after) && !Object.values(after).includes(undefined))
    return after as Patch<T>;
  const patch: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(before))
    if (value !== undefined && own(after, key) === undefined) patch[key] = null;
  for (const [key, value] of Object.entries(after)) {
    const changed = value === undefined ? undefined : diff(own(before, key), value);
    if (changed !== undefined) patch[key] = changed;
  }
  return Object.keys(patch).length ? (patch as Patch<T>) : undefined;
}
