/** Moving a project between a folder and PostgreSQL. Nothing is deleted from where it was. */
import { UserError } from '#shared/domain/errors';
import { compareEvents, type ProjectEvent } from '#shared/log/event';
import { chunk, groupBy } from 'es-toolkit';
import { resolve } from 'node:path';
import { isDatabase } from './place';
import { lastingDocuments, MANIFEST, type Manifest } from './project';
import { manifestIn } from './projectDatabase';
import { claimFolder, manifestOfFolder } from './projectFolder';
import { FolderStore } from './storage/folderStore';
import { PostgresStore } from './storage/postgresStore';
import type { LogHead, Store } from './storage/store';

const EVENTS_AT_ONCE = 2000;

async function openSource(place: string): Promise<[Store, () => Promise<Manifest>]> {
  if (isDatabase(place)) {
    const store = await PostgresStore.open(place, { alone: true });
    return [store, () => manifestIn(store)];
  }
  const manifest = await manifestOfFolder(resolve(place));
  return [await FolderStore.open(resolve(place)), async () => manifest];
}

/** An empty store, and the way to close it and take away what was put there. */
async function openTarget(place: string, id: string): Promise<[Store, () => Promise<void>]> {
  if (!isDatabase(place)) {
    const undo = await claimFolder(resolve(place));
    const store = await FolderStore.open(resolve(place));
    return [store, () => store.close().then(undo)];
  }
  const store = await PostgresStore.open(place, { alone: true });
  try {
    const present = await store.readDocument<Manifest>(MANIFEST);
    if (present && !(present.id === id && present.movedTo))
      throw new UserError(`${store.location} already holds a project. Choose an empty database.`);
    // What is there is the copy that this project left behind, or the start of a move that was cut off.
    await store.clear();
  } catch (error) {
    await store.close();
    throw error;
  }
  return [store, () => store.clear().finally(() => store.close())];
}

const allEvents = async (store: Store): Promise<ProjectEvent[]> =>
  (await store.readEvents({}))!.events.sort(compareEvents);

function requireSame(sent: unknown, arrived: unknown, what: string): void {
  if (JSON.stringify(sent) !== JSON.stringify(arrived))
    throw new UserError(`The copy of ${what} differs from it. Nothing was moved.`, 'storage');
}

async function copy(source: Store, target: Store) {
  const documents = await lastingDocuments(source);
  for (const name of documents) {
    const value = await source.readDocument(name);
    await target.writeDocument(name, value);
    requireSame(value, await target.readDocument(name), name);
  }
  const events = await allEvents(source);
  let head: LogHead = {};
  for (const ofWriter of Object.values(groupBy(events, (event) => event.writer)))
    for (const some of chunk(ofWriter, EVENTS_AT_ONCE)) head = (await target.append(some, head))!;
  const arrived = await allEvents(target);
  events.forEach((event, at) => requireSame(event, arrived[at], 'the log'));
  return { documents: documents.length, events: events.length };
}

/** The old place is marked, so that work cannot go on in two places without anyone noticing. */
export async function moveProject(from: string, to: string, { keepOpen = false } = {}) {
  if (!isDatabase(from) && !isDatabase(to))
    throw new UserError('One of the two must be a database. A folder moves like any other folder.');
  const [source, readManifest] = await openSource(from);
  try {
    const manifest = await readManifest();
    const [target, discard] = await openTarget(to, manifest.id);
    try {
      const counts = await copy(source, target);
      await target.writeDocument(MANIFEST, manifest);
      if (!keepOpen)
        await source.writeDocument(MANIFEST, { ...manifest, movedTo: target.location });
      await target.close();
      return { from: source.location, to: target.location, ...counts };
    } catch (error) {
      await discard().catch(() => {});
      throw error;
    }
  } finally {
    await source.close();
  }
}
