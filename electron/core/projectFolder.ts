/** Making and opening projects that are folders. */
import { UserError } from '#shared/domain/errors';
import type { Edit } from '#shared/log/event';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { FORMAT_VERSION, MANIFEST, Project, type Manifest } from './project';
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

export async function openFolder(folder: string): Promise<Project> {
  if (!isProjectFolder(folder))
    throw new UserError(
      `${folder} is not a Halfpoint project. Choose the folder that holds ${MANIFEST}.json.`,
      'notFound',
    );
  const manifest = (await readJson<Manifest>(documentPath(folder, MANIFEST)))!;
  if (manifest.format > FORMAT_VERSION)
    throw new UserError(`${folder} was saved by a newer Halfpoint. Update Halfpoint to open it.`);
  return withStore(folder, (store) => Project.open(store, manifest));
}

const visibleEntries = async (folder: string) =>
  (await readdir(folder)).filter((name) => !name.startsWith('.'));

/** Makes a project in a new or empty folder. `discard` closes it and leaves the place as it was. */
export async function createFolder(folder: string, author: string, edits: Edit[]) {
  const existed = existsSync(folder);
  await onDisk(`create ${folder}`, () => makeFolder(folder));
  if ((await visibleEntries(folder)).length)
    throw new UserError(`${folder} is not empty. Choose a new or empty folder for the project.`);
  const project = await withStore(folder, (store) => Project.create(store, author, edits));
  const discard = async () => {
    await project.close();
    const made = existed ? await visibleEntries(folder) : ['.'];
    for (const name of made) await rm(join(folder, name), { recursive: true });
  };
  return { project, discard };
}

/** What is left of a name for a file or folder on any system. It may be nothing. */
export const safeName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, ' ')
    .trim()
    .slice(0, 60)
    .trim();

/** `name`, or `name 2` and so on if that is taken. */
export function freeFolder(parent: string, name: string): string {
  const safe = safeName(name) || 'Project';
  let folder = join(parent, safe);
  for (let copy = 2; existsSync(folder); copy++) folder = join(parent, `${safe} ${copy}`);
  return folder;
}
