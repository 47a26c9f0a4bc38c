import { UserError } from '#shared/domain/errors';
import { Low, type Adapter } from 'lowdb';
import { randomUUID } from 'node:crypto';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode, onDisk } from './diskErrors';

/** A new or renamed file survives a power cut only once its folder is synced. */
export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot open a folder, and journals names by itself.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

export async function makeFolder(folder: string): Promise<void> {
  const firstMade = await mkdir(folder, { recursive: true });
  if (firstMade) await syncFolder(dirname(firstMade));
}

export const isHalfWritten = (path: string): boolean => /\.[0-9a-f-]{36}\.tmp$/.test(path);

/** Whatever happens, the path holds either its old content or all of the new. */
export function writeDurably(
  path: string,
  content: string | Uint8Array,
  mode?: number,
): Promise<void> {
  const temporary = `${path}.${randomUUID()}.tmp`;
  return onDisk(`save ${path}`, async () => {
    await makeFolder(dirname(path));
    const handle = await open(temporary, 'w', mode);
    try {
      await handle
        .writeFile(content)
        .then(() => handle.sync())
        .finally(() => handle.close());
      await rename(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
    await syncFolder(dirname(path));
  });
}

/** lowdb's own file adapters never sync, so what they call written can still be lost. */
class DurableJson<T> implements Adapter<T | null> {
  constructor(private readonly path: string) {}

  read(): Promise<T | null> {
    return onDisk(`read ${this.path}`, async () => {
      try {
        return JSON.parse(await readFile(this.path, 'utf8')) as T;
      } catch (error) {
        if (errorCode(error) === 'ENOENT') return null;
        if (!(error instanceof SyntaxError)) throw error;
        throw new UserError(`${this.path} is damaged. Restore it from a backup.`, 'storage');
      }
    });
  }

  write(data: T | null): Promise<void> {
    return writeDurably(this.path, JSON.stringify(data));
  }
}

export async function readJson<T>(path: string): Promise<T | undefined> {
  const document = new Low(new DurableJson<T>(path), null);
  await document.read();
  return document.data ?? undefined;
}

export const writeJson = (path: string, value: unknown): Promise<void> =>
  new Low<unknown>(new DurableJson(path), value).write();

/** For secrets: only this user may read the file. */
export const writePrivateJson = (path: string, value: unknown): Promise<void> =>
  writeDurably(path, JSON.stringify(value), 0o600);
