import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filesIn } from '../support/files';
import { laptopWith, teamWith } from '../support/packets';

/** A closed project of two essays, in which Ana has scored one and Ben has a packet. */
async function backedUp() {
  const team = await teamWith(2, ['Ana', 'Ben']);
  const { as, workspace, home } = team;
  await team.score('Ana', team.keyOf('e1'), 2);
  const packet = await team.packet('Ben');
  const folder = workspace.project!.store.location;
  const close = () => as()('projects.close');
  await close();
  const lists = async (): Promise<any[]> => (await as()('backups.list')).projects;
  const listOf = async (place: string) => (await lists()).find((list) => list.folder === place);
  return {
    ...team,
    packet,
    folder,
    close,
    lists,
    listOf,
    open: (place: string) => as()('projects.open', { folder: place }),
    readsIn: async (place: string) => (await listOf(place)).points.map(({ reads }) => reads),
    /** The newest backup of a folder, unless told which. */
    async restore(place: string, at = 0): Promise<string> {
      const { project, points } = await listOf(place);
      return (await as()('backups.restore', { project, time: points[at].time })).folder;
    },
    copied(to = `${folder} copy`) {
      cpSync(folder, to, { recursive: true });
      return to;
    },
    backupsHolding: (text: string) =>
      Object.values(filesIn(join(home, 'backups'))).filter((file) => file.includes(text)).length,
  };
}

type BackedUp = Awaited<ReturnType<typeof backedUp>>;

function daysLater(days: number) {
  const later = Date.now() + days * 86_400_000;
  const spy = vi.spyOn(Date, 'now').mockImplementation(() => later + Math.round(performance.now()));
  onTestFinished(() => spy.mockRestore());
}

test('an earlier backup restores the project as it was then', async () => {
  const { as, folder, open, score, keyOf, owner, readsIn, restore } = await backedUp();
  await open(folder);
  const then = (await owner('essays.export')).text;
  await score('Ana', keyOf('e1'), 4);
  await score('Ana', keyOf('e2'), 4);
  const now = (await owner('essays.export')).text;
  await as()('backups.make');
  await as()('backups.make');
  expect(await readsIn(folder)).toEqual([2, 1]);
  await restore(folder, 1);
  expect((await owner('essays.export')).text).toBe(then);
  await restore(folder, 0);
  expect((await owner('essays.export')).text).toBe(now);
});

const COPIES: [string, (project: BackedUp) => Promise<string> | string][] = [
  ['a restored backup', ({ restore, folder }) => restore(folder)],
  ['a copied folder', ({ copied }) => copied()],
];

test.each(COPIES)('%s and its original leave each other’s backups alone', async (_, makeCopy) => {
  const project = await backedUp();
  const { folder, open, close, score, keyOf, lead, listOf, readsIn, restore, state } = project;
  const copy = await makeCopy(project);
  await open(folder);
  await score('Ana', keyOf('e2'), 4);
  await close();
  const before = await listOf(folder);

  daysLater(3);
  await open(copy);
  await score('Ana', keyOf('e1'), 1);
  await close();
  expect(await listOf(folder)).toEqual(before);
  await open(copy);
  await lead('essays.erase', { essay: keyOf('e1') });
  expect(await listOf(folder)).toEqual(before);
  expect(await readsIn(copy)).toEqual([0]);

  await open(folder);
  await score('Ana', keyOf('e2'), 3);
  await close();
  await restore(folder);
  expect(state().essays.size).toBe(2);
  await restore(copy);
  expect(state().essays.size).toBe(1);
});

test.each(COPIES)('%s takes in the returns of the original’s packets', async (_, makeCopy) => {
  const project = await backedUp();
  const ben = await laptopWith(project.packet);
  await ben.read(3);
  const sent = await ben.sendBack();
  for (const place of [await makeCopy(project), project.folder]) {
    await project.open(place);
    expect(await project.merge(sent)).toMatchObject([{ submitted: 2 }]);
  }
});

test('a renamed folder keeps its backups', async () => {
  const { folder, open, close, score, keyOf, lists, readsIn } = await backedUp();
  renameSync(folder, `${folder} 2`);
  await open(`${folder} 2`);
  await score('Ana', keyOf('e2'), 4);
  await close();
  expect(await lists()).toHaveLength(1);
  expect(await readsIn(`${folder} 2`)).toEqual([2, 1]);
});

test('erasing reaches the backups of an original that is gone', async () => {
  const { folder, open, close, restore, lead, keyOf, backupsHolding } = await backedUp();
  const copy = await restore(folder);
  await close();
  rmSync(folder, { recursive: true });
  expect(backupsHolding('plan 1 ')).toBe(2);
  await open(copy);
  await lead('essays.erase', { essay: keyOf('e1') });
  expect([backupsHolding('plan 1 '), backupsHolding('plan 2 ')]).toEqual([0, 1]);
});

test('an essay that was erased on another machine leaves the backups when the folder comes back', async () => {
  const { folder, open, close, copied, lead, keyOf, backupsHolding } = await backedUp();
  const away = copied();
  await open(away);
  await lead('essays.erase', { essay: keyOf('e1') });
  await close();
  rmSync(folder, { recursive: true });
  renameSync(away, folder);
  await open(folder);
  await close();
  expect(backupsHolding('plan 1 ')).toBe(0);
});

test('backups from before erasures were noted in them go on', async () => {
  const { home, folder, open, close, lead, keyOf, score, listOf, readsIn } = await backedUp();
  await open(folder);
  await lead('essays.erase', { essay: keyOf('e1') });
  const index = join(home, 'backups', (await listOf(folder)).project, 'backups.json');
  writeFileSync(
    index,
    JSON.stringify({ ...JSON.parse(readFileSync(index, 'utf8')), erased: undefined }),
  );
  await score('Ana', keyOf('e2'), 4);
  await close();
  expect(await readsIn(folder)).toEqual([1, 0]);
});

test('a document goes with the last backup that held it', async () => {
  const { as, home, folder, open, workspace, score, keyOf, listOf } = await backedUp();
  await open(folder);
  const { store } = workspace.project!;
  const kept = join(home, 'backups', (await listOf(folder)).project, 'models/old.json');
  async function backUp(value: number) {
    await score('Ana', keyOf('e2'), value);
    await as()('backups.make');
  }
  await store.writeDocument('models/old', {});
  await backUp(1);
  await store.removeDocument('models/old');
  await backUp(2);
  expect(existsSync(kept)).toBe(true);
  daysLater(3);
  await backUp(3);
  expect(existsSync(kept)).toBe(false);
});
