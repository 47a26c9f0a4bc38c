/**
 * Erasing an essay for good, which is the one time that stored data is rewritten. A tombstone goes
 * first and takes the essay out of the state; the sweep after it is repeated until it has finished.
 */
import { requireEssay } from '#shared/domain/lookup';
import { withoutEssay } from '#shared/log/erasure';
import { put, remove, type Edit } from '#shared/log/event';
import type { GoldVersion } from '#shared/versions/goldVersion';
import { omit } from 'es-toolkit';
import { deleteBackups } from './backups/mirror';
import { OWNER, type PersonContext } from './context';
import { runDocument } from './models/runs';
import { shardName, type Project } from './project';
import type { Workspace } from './workspace';

/** An import that was cut off leaves texts that no essay leads to, and one may be this essay's. */
async function dropStrayCopies({ store, state, textOf }: Project, essay: string): Promise<void> {
  const inUse = new Set([...state.essays.values()].map(({ shard }) => shardName(shard)));
  for (const name of await store.listDocuments()) {
    if (!name.startsWith(shardName('')) || inUse.has(name)) continue;
    const texts = await store.readDocument<Record<string, string>>(name);
    if (Object.values(texts ?? {}).includes(textOf(essay))) await store.removeDocument(name);
  }
}

async function tombstoneEdits({ store, state }: Project, essay: string): Promise<Edit[]> {
  const edits = [put('erasures', essay, { time: Date.now() })];
  for (const run of state.runs.keys())
    if (JSON.stringify((await store.readDocument(runDocument(run))) ?? '').includes(essay))
      edits.push(remove('runs', run));
  // Any model trained here may have learned from it.
  for (const [trait, { trained }] of state.models) if (trained) edits.push(remove('models', trait));
  for (const [person, place] of state.places)
    if (place.essay === essay) edits.push(remove('places', person));
  for (const [key, batch] of state.batches) {
    const items = batch.items.filter(({ subject }) => subject.essay !== essay);
    edits.push(put('batches', key, { ...batch, items }));
  }
  return edits;
}

async function sweepDocuments(project: Project, essay: string): Promise<void> {
  const { store, state } = project;
  const models = [...state.models.values()].map(({ document }) => document);
  for (const name of await store.listDocuments()) {
    const [folder, key] = name.split('/');
    const isUnused =
      folder === 'cache' ||
      (folder === 'runs' && !state.runs.has(key)) ||
      (folder === 'models' && !models.includes(key));
    if (isUnused) await store.removeDocument(name);
    else if (folder === 'essays') await project.dropText(key, essay);
    else if (folder === 'versions')
      await store.writeDocument(
        name,
        omit((await store.readDocument<GoldVersion>(name))!, [essay]),
      );
  }
}

export async function finishErasures({ backups }: Workspace, project: Project): Promise<void> {
  for (const [essay, erasure] of project.state.erasures) {
    if (erasure.isSwept) continue;
    await backups.alone(() =>
      project.commit(OWNER, 'essays.erase', async () => {
        await deleteBackups(backups.folder, project.id);
        await sweepDocuments(project, essay);
        await project.store.rewriteEvents(essay, (event) => withoutEssay(event, essay));
        return [put('erasures', essay, { ...erasure, isSwept: true })];
      }),
    );
    await backups.now();
  }
}

export async function erase(
  { workspace, project, commit }: PersonContext,
  essay: string,
): Promise<void> {
  // Work under way may hold the essay, and would store what it made of it.
  workspace.jobs.cancelAll();
  await commit(async (state) => {
    requireEssay(state, essay);
    await dropStrayCopies(project, essay);
    return tombstoneEdits(project, essay);
  });
  await finishErasures(workspace, project);
}
