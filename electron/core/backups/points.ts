/**
 * Making and restoring backups. A project's log only grows and its documents never change, so one
 * mirror holds every backup, and each is just a note of how far the log had got.
 */
import { UserError } from '#shared/domain/errors';
import { settingsOf } from '#shared/domain/lookup';
import { difference, isEqual, uniqBy } from 'es-toolkit';
import { createReadStream, existsSync } from 'node:fs';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { lastingDocuments, MANIFEST, type Project } from '../project';
import { errorCode, onDisk } from '../storage/diskErrors';
import { makeFolder, writeDurably } from '../storage/durableFile';
import { BLOCK_BYTES, logPath } from '../storage/folderLog';
import { documentPath } from '../storage/folderStore';
import { mirrorFor, readMirror, writeMirror, type Point } from './mirrors';

const DAY_MS = 86_400_000;

/** Brings the copy of a log file up to a length. What it has already is never rewritten. */
async function extendLog(from: string, to: string, length: number): Promise<void> {
  await makeFolder(dirname(to));
  const copy = await open(to, 'a');
  try {
    const { size } = await copy.stat();
    if (size >= length) return;
    const rest = createReadStream(from, {
      start: size,
      end: length - 1,
      highWaterMark: BLOCK_BYTES,
    });
    await writeFile(copy, rest);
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

const documentsIn = (points: Point[]): string[] => points.flatMap(({ documents }) => documents);

export async function backUp(project: Project, backups: string): Promise<void> {
  const mirror = await mirrorFor(project, backups);
  const { store, state, head } = project;
  if (mirror.folder === store.location && isEqual(mirror.points[0]?.head, head)) return;
  const point: Point = {
    time: Date.now(),
    essays: state.essays.size,
    reads: [...state.reads.values()].filter(({ status }) => status === 'submitted').length,
    head,
    documents: await lastingDocuments(store),
  };
  const folder = join(backups, mirror.project);
  await onDisk(`back up to ${folder}`, () => copyPoint(store.location, folder, point));
  const points = thinned([point, ...mirror.points], point.time);
  const { name } = settingsOf(state);
  await writeMirror(backups, { ...mirror, name, folder: store.location, points });
  for (const unused of new Set(difference(documentsIn(mirror.points), documentsIn(points))))
    await rm(documentPath(folder, unused), { force: true });
}

export async function restore(
  backups: string,
  name: string,
  time: number,
  folderFor: (name: string) => string,
): Promise<string> {
  const mirror = await readMirror(backups, name);
  const point = mirror?.points.find((one) => one.time === time);
  if (!point) throw new UserError('That backup is no longer there. Choose another.', 'notFound');
  const folder = folderFor(mirror!.name);
  await onDisk(`restore to ${folder}`, () => copyPoint(join(backups, name), folder, point)).catch(
    async (error) => {
      await rm(folder, { recursive: true, force: true });
      throw error;
    },
  );
  return folder;
}
