/**
 * Which backups on this machine are whose. Copies of a project share its id, so each folder has a
 * mirror of its own, and a new one after an erasure, which rewrites what a mirror holds.
 */
import type { BackupList, BackupPoint } from '#shared/api/backups';
import { settingsOf } from '#shared/domain/lookup';
import { difference, xor } from 'es-toolkit';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Project } from '../project';
import { manifestOfFolder } from '../projectFolder';
import { readJson, writeJson } from '../storage/durableFile';
import type { LogHead } from '../storage/store';

export interface Point extends BackupPoint {
  head: LogHead;
  documents: string[];
}

/** Its `project` is the name of its own folder, which begins with the project's id. */
export interface Mirror extends BackupList {
  points: Point[];
  /** The essays that had been erased when it was begun. Halfpoint 0.1.0 did not note them. */
  erased?: string[];
}

const indexPath = (backups: string, name: string) => join(backups, name, 'backups.json');

export const readMirror = (backups: string, name: string): Promise<Mirror | undefined> =>
  readJson<Mirror>(indexPath(backups, name)).catch(() => undefined);

export const writeMirror = (backups: string, mirror: Mirror): Promise<void> =>
  writeJson(indexPath(backups, mirror.project), mirror);

export const deleteMirror = (backups: string, name: string): Promise<void> =>
  rm(join(backups, name), { recursive: true, force: true });

const namesIn = async (backups: string, id = ''): Promise<string[]> =>
  (await readdir(backups).catch(() => [])).filter((name) => name.startsWith(id));

async function mirrorsIn(backups: string, id?: string): Promise<Mirror[]> {
  const read = (name: string) => readMirror(backups, name);
  return (await Promise.all((await namesIn(backups, id)).map(read))).flatMap((one) => one ?? []);
}

/** The most recently used first. */
export const listMirrors = async (backups: string): Promise<Mirror[]> =>
  (await mirrorsIn(backups))
    .filter(({ points }) => points.length)
    .sort((a, b) => b.points[0].time - a.points[0].time);

const erasedBefore = ({ state }: Project, time = Infinity): string[] =>
  [...state.erasures].flatMap(([essay, erasure]) =>
    erasure.isSwept && erasure.time <= time ? essay : [],
  );

const erasedFrom = (project: Project, { erased, points }: Mirror): string[] =>
  erased ?? erasedBefore(project, points.at(-1)!.time);

/** Whether its folder has been deleted, renamed or moved into a database. */
const isLeftBehind = ({ id }: Project, { folder }: Mirror): Promise<boolean> =>
  manifestOfFolder(folder).then(
    (manifest) => manifest.id !== id,
    () => true,
  );

const goesOnFrom = ({ head }: Project, { points }: Mirror): boolean =>
  Object.entries(points[0]?.head ?? {}).every(([writer, size]) => size <= head[writer]);

async function newMirror(project: Project, backups: string): Promise<Mirror> {
  let name = project.id;
  for (let copy = 2; await readMirror(backups, name); copy++) name = `${project.id}${copy}`;
  await deleteMirror(backups, name);
  const mirror: Mirror = {
    project: name,
    name: settingsOf(project.state).name,
    folder: project.store.location,
    points: [],
    erased: erasedBefore(project),
  };
  await writeMirror(backups, mirror);
  return mirror;
}

/** The mirror to which this folder's next backup belongs. */
export async function mirrorFor(project: Project, backups: string): Promise<Mirror> {
  const erased = erasedBefore(project);
  const fitting: Mirror[] = [];
  for (const mirror of await mirrorsIn(backups, project.id)) {
    const isOwn = mirror.folder === project.store.location;
    const known = erasedFrom(project, mirror);
    if (!xor(known, erased).length) fitting[isOwn ? 'unshift' : 'push'](mirror);
    // The folder has been replaced by a copy in which an essay was erased.
    else if (isOwn && difference(erased, known).length) await deleteMirror(backups, mirror.project);
  }
  for (const mirror of fitting) {
    if (mirror.folder === project.store.location) return mirror;
    if (goesOnFrom(project, mirror) && (await isLeftBehind(project, mirror))) return mirror;
  }
  return newMirror(project, backups);
}

/** All of the project's backups go, but those of a copy that is still a project of its own. */
export async function deleteBackupsBeforeErasure(project: Project, backups: string): Promise<void> {
  for (const name of await namesIn(backups, project.id)) {
    const mirror = await readMirror(backups, name);
    if (
      !mirror ||
      mirror.folder === project.store.location ||
      (await isLeftBehind(project, mirror))
    )
      await deleteMirror(backups, name);
  }
}
