import { UserError } from '#shared/domain/errors';
import type { ProjectEvent } from '#shared/log/event';
import { open, readdir, readFile, stat, type FileHandle } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { errorCode, onDisk } from './diskErrors';
import { makeFolder, syncFolder } from './durableFile';
import type { LogHead } from './store';

const EXTENSION = '.jsonl';
const LINE_END = 0x0a;

function parseLine(path: string, bytes: Buffer, start: number, end: number): ProjectEvent {
  try {
    return JSON.parse(bytes.toString('utf8', start, end));
  } catch {
    const line = bytes.subarray(0, start).filter((byte) => byte === LINE_END).length + 1;
    throw new UserError(`Line ${line} of ${path} is damaged. Restore it from a backup.`, 'storage');
  }
}

/** A file of events per writer, one a line. A head counts the bytes of whole lines. */
export class FolderLog {
  private current?: { writer: string; handle: FileHandle };

  constructor(private readonly folder: string) {}

  private pathOf = (writer: string) => join(this.folder, writer + EXTENSION);

  private async writers(): Promise<string[]> {
    const names = await readdir(this.folder).catch((error) => {
      if (errorCode(error) === 'ENOENT') return [];
      throw error;
    });
    return names
      .filter((name) => name.endsWith(EXTENSION))
      .map((name) => basename(name, EXTENSION));
  }

  read(after: LogHead): Promise<{ events: ProjectEvent[]; head: LogHead } | undefined> {
    return onDisk(`read ${this.folder}`, async () => {
      const writers = await this.writers();
      if (Object.keys(after).some((writer) => !writers.includes(writer))) return undefined;
      const events: ProjectEvent[] = [];
      const head = { ...after };
      for (const writer of writers) {
        const path = this.pathOf(writer);
        const { size } = await stat(path);
        let start = after[writer] ?? 0;
        if (size < start) return undefined;
        if (size === start) continue;
        const bytes = await readFile(path);
        // A last line without its end was cut off by a crash, and never showed as saved.
        for (let end; (end = bytes.indexOf(LINE_END, start)) >= 0; start = end + 1)
          events.push(parseLine(path, bytes, start, end));
        head[writer] = start;
      }
      return { events, head };
    });
  }

  async find(key: string): Promise<ProjectEvent[]> {
    const events: ProjectEvent[] = [];
    for (const path of (await this.writers()).map(this.pathOf)) {
      const bytes = await readFile(path);
      for (let at = bytes.indexOf(key); at >= 0;) {
        const end = bytes.indexOf(LINE_END, at);
        if (end < 0) break;
        events.push(parseLine(path, bytes, bytes.lastIndexOf(LINE_END, at) + 1, end));
        at = bytes.indexOf(key, end);
      }
    }
    return events;
  }

  append(event: ProjectEvent, head: LogHead): Promise<LogHead> {
    return onDisk(`save to ${this.folder}`, async () => {
      const handle = await this.handleFor(event.writer);
      const line = Buffer.from(`${JSON.stringify(event)}\n`);
      const size = head[event.writer] ?? 0;
      try {
        await handle.appendFile(line);
        await handle.datasync();
      } catch (error) {
        // What was refused must not turn up at the next opening.
        await handle.truncate(size).catch(() => {});
        throw error;
      }
      return { ...head, [event.writer]: size + line.length };
    });
  }

  private async handleFor(writer: string): Promise<FileHandle> {
    if (this.current?.writer === writer) return this.current.handle;
    await this.close();
    await makeFolder(this.folder);
    const handle = await open(this.pathOf(writer), 'a');
    this.current = { writer, handle };
    await syncFolder(this.folder);
    return handle;
  }

  async close(): Promise<void> {
    await this.current?.handle.close();
    this.current = undefined;
  }
}
