import { UserError } from '#shared/domain/errors';
import type { ProjectEvent } from '#shared/log/event';
import { minBy, partition } from 'es-toolkit';
import { createReadStream } from 'node:fs';
import { open, readdir, readFile, stat, type FileHandle } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Turns } from '../turns';
import { errorCode, onDisk } from './diskErrors';
import { makeFolder, syncFolder, writeDurably } from './durableFile';
import type { LogHead } from './store';

const EXTENSION = '.jsonl';
const LINE_END = 0x0a;

export const BLOCK_BYTES = 2 ** 20;
/** Enough to tell where in time a file begins. */
const GLANCE_BYTES = 2 ** 12;

export const logPath = (project: string, writer: string): string =>
  join(project, 'log', writer + EXTENSION);

/**
 * A file from an offset, in blocks of whole lines. A last line without its end was cut off by a
 * crash and never showed as saved, so it is passed over.
 */
async function* wholeLines(
  path: string,
  start: number,
  size = BLOCK_BYTES,
): AsyncGenerator<Buffer> {
  let unfinished: Buffer[] = [];
  for await (const block of createReadStream(path, { start, highWaterMark: size })) {
    const end = block.lastIndexOf(LINE_END) + 1;
    if (end) yield Buffer.concat([...unfinished, block.subarray(0, end)]);
    if (end) unfinished = [];
    unfinished.push(block.subarray(end));
  }
}

async function nextLines(path: string, start: number, size: number): Promise<Buffer> {
  for await (const bytes of wholeLines(path, start, size)) return bytes;
  return Buffer.alloc(0);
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

function eventsIn(path: string, lines: Buffer): ProjectEvent[] {
  const events: ProjectEvent[] = [];
  for (let start = 0, end; (end = lines.indexOf(LINE_END, start)) >= 0; start = end + 1)
    events.push(parseLine(path, lines, start, end));
  return events;
}

/** A shortened line is padded with spaces, so that every count of bytes still holds. */
async function rewriteFile(
  path: string,
  key: string,
  rewrite: (event: ProjectEvent) => ProjectEvent,
) {
  const file = await readFile(path);
  if (!file.includes(key)) return;
  const bytes = file.subarray(0, file.lastIndexOf(LINE_END) + 1);
  for (const [start, end] of linesWith(bytes, key)) {
    const line = JSON.stringify(rewrite(parseLine(path, bytes, start, end)));
    bytes.fill(' ', start, end).write(line, start);
  }
  await writeDurably(path, bytes);
}

/** A file of events per writer, one a line. A head counts the bytes of whole lines. */
export class FolderLog {
  private current?: { writer: string; handle: FileHandle };
  private readonly ownWriters = new Set<string>();
  private readonly turn = new Turns();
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
          events.push(...eventsIn(path, bytes));
          head[writer] += bytes.length;
        }
      }
      return { events, head };
    });
  }

  /** A writer's clocks rise, so the log is complete up to the lowest that any is still to be read from. */
  replay(take: (events: ProjectEvent[]) => void): Promise<LogHead> {
    return onDisk(`read ${this.folder}`, async () => {
      const head: Record<string, number> = {};
      const readTo = new Map((await this.writers()).map((writer) => [writer, -Infinity]));
      let waiting: ProjectEvent[] = [];
      while (readTo.size) {
        const [writer] = minBy([...readTo], ([, clock]) => clock)!;
        const [path, start] = [this.pathOf(writer), head[writer] ?? 0];
        const bytes = await nextLines(path, start, start ? BLOCK_BYTES : GLANCE_BYTES);
        const events = eventsIn(path, bytes);
        head[writer] = start + bytes.length;
        if (events.length) readTo.set(writer, events.at(-1)!.clock);
        else readTo.delete(writer);
        const reached = Math.min(...readTo.values());
        const [complete, later] = partition(waiting.concat(events), ({ clock }) => clock < reached);
        take(complete);
        waiting = later;
      }
      return head;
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

  /** Only the files that this process appends to hold up its saves meanwhile. */
  async rewrite(key: string, rewrite: (event: ProjectEvent) => ProjectEvent): Promise<void> {
    for (const writer of await this.writers()) {
      const work = () => rewriteFile(this.pathOf(writer), key, rewrite);
      await (this.ownWriters.has(writer) ? this.turn.take(() => this.close().then(work)) : work());
    }
  }

  append(events: readonly ProjectEvent[], head: LogHead): Promise<LogHead> {
    this.ownWriters.add(events[0].writer);
    return this.turn.take(() => this.write(events, head));
  }

  private write(events: readonly ProjectEvent[], head: LogHead): Promise<LogHead> {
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
