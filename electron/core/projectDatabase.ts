/** Opening projects that are in PostgreSQL. */
import { UserError } from '#shared/domain/errors';
import { MANIFEST, Project, requireOpenable, type Manifest } from './project';
import { PostgresStore } from './storage/postgresStore';

export async function manifestIn(store: PostgresStore): Promise<Manifest> {
  const manifest = await store.readDocument<Manifest>(MANIFEST);
  if (!manifest)
    throw new UserError(
      `${store.location} holds no project. Put one there with: halfpoint move FOLDER DATABASE`,
      'notFound',
    );
  return requireOpenable(manifest, store.location);
}

export async function openDatabase(address: string): Promise<Project> {
  const store = await PostgresStore.open(address);
  try {
    return await Project.open(store, await manifestIn(store));
  } catch (error) {
    await store.close();
    throw error;
  }
}
