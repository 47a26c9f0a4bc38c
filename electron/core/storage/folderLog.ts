import { UserError } from '#shared/domain/errors';
import type { ProjectEvent } from '#shared/log/event';
import { createReadStream } from 'node:fs';
import { open, readdir, readFile, stat, type FileHandle } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { errorCode, onDisk } from './diskErrors';
import { makeFolder, syncFolder, writeDurably } from './durableFile';
import type { LogHead } from './store';

const EXTENSION = '.jsonl';
const LINE_END = 0x0a;

const BLOCK_BYTES = 2 ** 20;

export const logPath = (project: string, writer: string): string =>
  join(project, 'log', writer + EXTENSION);

/**
 * A file from an offset, in blocks of whole lines. A last line without its end was cut off by a
 * crash and never showed as saved, so it is passed over.
 */
async function* wholeLines(path: string, start: number): AsyncGenerator<Buffer> {
  let unfinished: Buffer[] = [];
  for await (const block of createReadStream(path, { start, highWaterMark: BLOCK_BYTES })) {
    const end = block.lastIndexOf(LINE_END) + 1;
    if (end) yield Buffer.concat([...unfinished, block.subarray(0, end)]);
    unfinished = end ? [block.subarray(end)] : [...unfinished, block];
  }
}

function* linesWith(bytes: Buffer, key: string): Generator<[start: number, end: number]> {
  for (let at = bytes.indexOf(key); at >= 0;) {
    const end = bytes.indexOf(LINE_END, at);
    yield [bytes.lastIndexOf(LINE_END, at) + 1, end];
    at = bytes.indexOf(key, end);
  }
}

function parseLine(path: string, bytes: Buffer, start: number, end: number): ProjectEvent {
  try {
    return JSON.parse(bytes.toString('utf8', start, end));
  } catch {
    throw new UserError(`${path} is damaged. Restore the project from a backup.`, 'storage');
  }
}

/** A file of events per writer, one a line. A head counts the bytes of whole lines. */
export class FolderLog {
  private current?: { writer: string; handle: FileHandle };

  private readonly folder: string;

  constructor(private readonly project: string) {
    this.folder = join(project, 'log');
  }

  private pathOf = (writer: string) => logPath(this.project, writer);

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
        head[writer] ??= 0;
        if (size < head[writer]) return undefined;
        if (size === head[writer]) continue;
        for await (const bytes of wholeLines(path, head[writer])) {
          for (let start = 0, end; (end = bytes.indexOf(LINE_END, start)) >= 0; start = end + 1)
            events.push(parseLine(path, bytes, start, end));
          head[writer] += bytes.length;
        }
      }
      return { events, head };
    });
  }

  async find(key: string): Promise<ProjectEvent[]> {
    const events: ProjectEvent[] = [];
    for (const path of (await this.writers()).map(this.pathOf))
      for await (const bytes of wholeLines(path, 0))
        for (const [start, end] of linesWith(bytes, key))
          events.push(parseLine(path, bytes, start, end));
    return events;
  }

  /** A shortened line is padded with spaces, so that every count of bytes still holds. */
  async rewrite(key: string, rewrite: (event: ProjectEvent) => ProjectEvent): Promise<void> {
    await this.close();
    for (const path of (await this.writers()).map(this.pathOf)) {
      const file = await readFile(path);
      if (!file.includes(key)) continue;
      const bytes = file.subarray(0, file.lastIndexOf(LINE_END) + 1);
      for (const [start, end] of linesWith(bytes, key)) {
        const line = JSON.stringify(rewrite(parseLine(path, bytes, start, end)));
        bytes.fill(' ', start, end).write(line, start);
      }
      await writeDurably(path, bytes);
    }
  }

  append(events: readonly ProjectEvent[], head: LogHead): Promise<LogHead> {
    const [{ writer }] = events;
    return onDisk(`save to ${this.folder}`, async () => {
      const handle = await this.handleFor(writer);
      const lines = Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(''));
      const size = head[writer] ?? 0;
      try {
        await handle.appendFile(lines);
        await handle.datasync();
      } catch (error) {
        // What was refused must not turn up at the next opening.
        await handle.truncate(size).catch(() => {});
        throw error;
      }
      return { ...head, [writer]: size + lines.length };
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
