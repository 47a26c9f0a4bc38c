/** Making and opening projects that are folders. */
import { UserError } from '#shared/domain/errors';
import { safeName } from '#shared/formats/fileNames';
import type { Edit } from '#shared/log/event';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MANIFEST, Project, requireOpenable, type Manifest } from './project';
import { onDisk } from './storage/diskErrors';
import { makeFolder, readJson } from './storage/durableFile';
import { documentPath, FolderStore } from './storage/folderStore';
import type { Store } from './storage/store';

export const isProjectFolder = (folder: string): boolean =>
  existsSync(documentPath(folder, MANIFEST));

async function withStore(folder: string, start: (store: Store) => Promise<Project>) {
  const store = await FolderStore.open(folder);
  return start(store).catch(async (error) => {
    await store.close();
    throw error;
  });
}

export async function manifestOfFolder(folder: string): Promise<Manifest> {
  if (!isProjectFolder(folder))
    throw new UserError(
      `${folder} is not a Halfpoint project. Choose the folder that holds ${MANIFEST}.json.`,
      'notFound',
    );
  return requireOpenable((await readJson<Manifest>(documentPath(folder, MANIFEST)))!, folder);
}

export async function openFolder(folder: string): Promise<Project> {
  const manifest = await manifestOfFolder(folder);
  return withStore(folder, (store) => Project.open(store, manifest));
}

const visibleEntries = async (folder: string) =>
  (await readdir(folder)).filter((name) => !name.startsWith('.'));

/** Makes sure of a new or empty folder, and returns the way to leave the place as it was. */
export async function claimFolder(folder: string): Promise<() => Promise<void>> {
  const existed = existsSync(folder);
  await onDisk(`create ${folder}`, () => makeFolder(folder));
  if ((await visibleEntries(folder)).length)
    throw new UserError(`${folder} is not empty. Choose a new or empty folder for the project.`);
  return async () => {
    const made = existed ? await visibleEntries(folder) : ['.'];
    for (const name of made) await rm(join(folder, name), { recursive: true });
  };
}

/** Makes a project in a new or empty folder. `discard` closes it and leaves the place as it was. */
export async function createFolder(folder: string, author: string, edits: Edit[]) {
  const undo = await claimFolder(folder);
  const project = await withStore(folder, (store) => Project.create(store, author, edits));
  return { project, discard: () => project.close().then(undo) };
}

/** A name's words without its punctuation, for a file or folder. It may be nothing. */
export const plainName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, ' ')
    .trim()
    .slice(0, 60)
    .trim();

/** `name`, or `name 2` and so on if that is taken. */
export function freeFolder(parent: string, name: string): string {
  const safe = safeName(plainName(name) || 'Project');
  let folder = join(parent, safe);
  for (let copy = 2; existsSync(folder); copy++) folder = join(parent, `${safe} ${copy}`);
  return folder;
}
