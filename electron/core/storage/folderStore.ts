import { UserError } from '#shared/domain/errors';
import type { ProjectEvent } from '#shared/log/event';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isHalfWritten, readJson, writeJson } from './durableFile';
import { lockFolder } from './folderLock';
import { FolderLog } from './folderLog';
import type { LogHead, Store } from './store';

export const documentPath = (folder: string, name: string): string => join(folder, `${name}.json`);

/** A project as a folder of plain files. While it is open, this process is its only writer. */
export class FolderStore implements Store {
  private readonly log: FolderLog;
  private unlock?: () => Promise<void>;

  private constructor(readonly location: string) {
    this.log = new FolderLog(location);
  }

  static async open(folder: string): Promise<FolderStore> {
    const store = new FolderStore(folder);
    store.unlock = await lockFolder(folder, () => (store.unlock = undefined));
    await store.dropHalfWritten().catch(() => {});
    return store;
  }

  /** What a crash left half written may hold an essay that is to be erased. */
  private async dropHalfWritten(): Promise<void> {
    for (const name of await this.files())
      if (isHalfWritten(name)) await rm(join(this.location, name));
  }

  private requireLock(): void {
    if (this.unlock) return;
    throw new UserError(
      `${this.location} was moved, or opened by another copy of Halfpoint. Open it again to go on.`,
      'storage',
    );
  }

  readDocument = <T>(name: string) => readJson<T>(documentPath(this.location, name));

  async writeDocument(name: string, value: unknown): Promise<void> {
    this.requireLock();
    await writeJson(documentPath(this.location, name), value);
  }

  removeDocument = (name: string) => rm(documentPath(this.location, name), { force: true });

  private async files(prefix = ''): Promise<string[]> {
    const names: string[] = [];
    for (const entry of await readdir(join(this.location, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (entry.name.startsWith('.')) continue;
      names.push(...(entry.isDirectory() ? await this.files(`${name}/`) : [name]));
    }
    return names;
  }

  listDocuments = async () =>
    (await this.files()).flatMap((name) => name.match(/^(.*)\.json$/)?.[1] ?? []);

  readEvents = (after: LogHead) => this.log.read(after);

  replay = (take: (events: ProjectEvent[]) => void) => this.log.replay(take);

  findEvents = (key: string) => this.log.find(key);

  async rewriteEvents(key: string, rewrite: (event: ProjectEvent) => ProjectEvent): Promise<void> {
    this.requireLock();
    await this.log.rewrite(key, rewrite);
  }

  /** The lock means that the log cannot have moved. */
  async append(events: readonly ProjectEvent[], expected: LogHead): Promise<LogHead> {
    this.requireLock();
    return this.log.append(events, expected);
  }

  async close(): Promise<void> {
    await this.log.close();
    await this.unlock?.();
    this.unlock = undefined;
  }
}
