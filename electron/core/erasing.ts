/**
 * Erasing an essay for good, which is the one time that stored data is rewritten. A tombstone goes
 * first and takes the essay out of the state; the sweep after it is repeated until it has finished.
 */
import { requireEssay } from '#shared/domain/lookup';
import { withoutEssay } from '#shared/log/erasure';
import { put, remove, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { omit } from 'es-toolkit';
import { deleteBackupsBeforeErasure } from './backups/mirrors';
import { OWNER, type PersonContext } from './context';
import { namesAny } from './derived';
import { modelDocument } from './models/current';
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
    if (namesAny(await store.readDocument(runDocument(run)), [essay]))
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

/** The documents of runs and models, each with the edit that removes its row. */
const resultsOf = ({ runs, models }: State) =>
  new Map([
    ...[...runs.keys()].map((run) => [runDocument(run), remove('runs', run)] as const),
    ...[...models].map(
      ([trait, { document }]) => [modelDocument(document), remove('models', trait)] as const,
    ),
  ]);

async function sweepDocuments(project: Project, erased: string[]): Promise<void> {
  const { store } = project;
  for (const name of await store.listDocuments()) {
    const [folder] = name.split('/');
    if (folder === 'cache') await store.removeDocument(name);
    else if (folder === 'runs' || folder === 'models') {
      if (!resultsOf(project.state).has(name) || namesAny(await store.readDocument(name), erased))
        await store.removeDocument(name);
    } else if (folder === 'essays' || folder === 'versions') {
      const byEssay = (await store.readDocument<Record<string, unknown>>(name)) ?? {};
      if (erased.some((essay) => essay in byEssay))
        await store.writeDocument(name, omit(byEssay, erased));
    }
  }
}

/** A run or model that was finished just as the tombstone was laid has lost its document since. */
async function lateRows({ store, state }: Project): Promise<Edit[]> {
  const kept = new Set(await store.listDocuments());
  return [...resultsOf(state)].flatMap(([name, removal]) => (kept.has(name) ? [] : removal));
}

async function sweep(project: Project, backups: string): Promise<void> {
  const unswept = [...project.state.erasures].filter(([, { isSwept }]) => !isSwept);
  await deleteBackupsBeforeErasure(project, backups);
  // Two processes that sweep one document at once can each put back what the other took out.
  for (let known = 0; known < project.state.erasures.size; await project.refresh()) {
    known = project.state.erasures.size;
    await sweepDocuments(project, [...project.state.erasures.keys()]);
  }
  project.noteLostCheckpoint();
  for (const [essay] of unswept)
    await project.store.rewriteEvents(essay, (event) => withoutEssay(event, essay));
  await project.commit(OWNER, 'essays.erase', async () => [
    ...(await lateRows(project)),
    ...unswept.map(([essay, erasure]) => put('erasures', essay, { ...erasure, isSwept: true })),
  ]);
}

export async function finishErasures({ backups }: Workspace, project: Project): Promise<void> {
  if ([...project.state.erasures.values()].every(({ isSwept }) => isSwept)) return;
  await backups.alone(() => sweep(project, backups.folder));
  await backups.tryNow();
}

export async function erase(
  { workspace, project, commit }: PersonContext,
  essay: string,
): Promise<void> {
  await commit(async (state) => {
    requireEssay(state, essay);
    await dropStrayCopies(project, essay);
    return tombstoneEdits(project, essay);
  });
  await finishErasures(workspace, project);
}
