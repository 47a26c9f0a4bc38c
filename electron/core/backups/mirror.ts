/**
 * A project's backups on this machine. Its log only grows and its documents never change, so one
 * mirror holds every backup, and each is just a note of how far the log had got.
 */
import type { BackupList, BackupPoint } from '#shared/api/backups';
import { UserError } from '#shared/domain/errors';
import { settingsOf } from '#shared/domain/lookup';
import { uniqBy } from 'es-toolkit';
import { createReadStream, existsSync } from 'node:fs';
import { open, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MANIFEST, type Project } from '../project';
import { errorCode, onDisk } from '../storage/diskErrors';
import { makeFolder, readJson, writeDurably, writeJson } from '../storage/durableFile';
import { logPath } from '../storage/folderLog';
import { documentPath } from '../storage/folderStore';
import type { LogHead } from '../storage/store';

const DAY_MS = 86_400_000;

interface Point extends BackupPoint {
  head: LogHead;
  documents: string[];
}

type Index = Omit<BackupList, 'points'> & { points: Point[] };

const indexPath = (mirror: string) => join(mirror, 'backups.json');

/** Brings the copy of a log file up to a length. What it has already is never rewritten. */
async function extendLog(from: string, to: string, length: number): Promise<void> {
  await makeFolder(dirname(to));
  const copy = await open(to, 'a');
  try {
    const { size } = await copy.stat();
    if (size >= length) return;
    await writeFile(copy, createReadStream(from, { start: size, end: length - 1 }));
    if ((await copy.stat()).size < length) throw new UserError(`${from} is cut short.`, 'storage');
    await copy.sync();
  } finally {
    await copy.close();
  }
}

async function copyPoint(from: string, to: string, { head, documents }: Point): Promise<void> {
  for (const [writer, length] of Object.entries(head))
    await extendLog(logPath(from, writer), logPath(to, writer), length);
  // The manifest goes last, so that a copy that was cut off is not taken for a project.
  for (const name of [...documents, MANIFEST]) {
    if (existsSync(documentPath(to, name))) continue;
    const content = await readFile(documentPath(from, name)).catch((error) => {
      // A run can be deleted while the backup is under way.
      if (errorCode(error) !== 'ENOENT') throw error;
    });
    if (content) await writeDurably(documentPath(to, name), content);
  }
}

/** Every point of the last day, and the last of each day before. */
const thinned = (points: Point[], now: number): Point[] =>
  uniqBy(points, ({ time }) => (now - time < DAY_MS ? time : Math.floor(time / DAY_MS)));

export async function backUp(project: Project, backups: string): Promise<void> {
  const { id, store, state, head } = project;
  const mirror = join(backups, id);
  const earlier = (await readJson<Index>(indexPath(mirror)).catch(() => undefined))?.points ?? [];
  if (
    earlier[0] &&
    Object.entries(head).every(([writer, size]) => earlier[0].head[writer] === size)
  )
    return;
  const point: Point = {
    time: Date.now(),
    essays: state.essays.size,
    reads: [...state.reads.values()].filter(({ status }) => status === 'submitted').length,
    head,
    documents: (await store.listDocuments()).filter(
      (name) => name !== MANIFEST && !name.startsWith('cache/'),
    ),
  };
  await onDisk(`back up to ${mirror}`, () => copyPoint(store.location, mirror, point));
  const points = thinned([point, ...earlier], point.time);
  const index: Index = {
    project: id,
    name: settingsOf(state).name,
    folder: store.location,
    points,
  };
  await writeJson(indexPath(mirror), index);
}

export async function listBackups(backups: string): Promise<Index[]> {
  const mirrors = await readdir(backups).catch(() => []);
  const read = (id: string) => readJson<Index>(indexPath(join(backups, id))).catch(() => undefined);
  const indexes = (await Promise.all(mirrors.map(read))).flatMap((index) => index ?? []);
  return indexes.sort((a, b) => b.points[0].time - a.points[0].time);
}

export async function restore(
  backups: string,
  id: string,
  time: number,
  folderFor: (name: string) => string,
): Promise<string> {
  const index = await readJson<Index>(indexPath(join(backups, id)));
  const point = index?.points.find((one) => one.time === time);
  if (!point) throw new UserError('That backup is no longer there. Choose another.', 'notFound');
  const folder = folderFor(index!.name);
  await onDisk(`restore to ${folder}`, () => copyPoint(join(backups, id), folder, point)).catch(
    async (error) => {
      await rm(folder, { recursive: true, force: true });
      throw error;
    },
  );
  return folder;
}

export const deleteBackups = (backups: string, id: string): Promise<void> =>
  rm(join(backups, id), { recursive: true, force: true });
