import { keepDerived } from '#core/derived';
import { moveProject } from '#core/move';
import { openPlace } from '#core/place';
import { FolderStore } from '#core/storage/folderStore';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { madeUpEssays, startServer } from '../support/built';
import { emptyCore, LEAD, projectWith, recordsFile, scratchFolder } from '../support/core';
import { filesIn } from '../support/files';
import { lacksPostgres, startPostgres, type Postgres } from '../support/postgres';

const TRACES = /zebrafish|Quixley|pupil-7|private remark|Room 9B/;

async function withTracesEverywhere() {
  const essays = madeUpEssays(60, (index) => ({
    scores: { organization: { Ben: 1 + (index % 4) } },
  }));
  const text = 'Zenobia Quixley keeps zebrafish.\n\nThey swim.';
  const doomed = { id: 'pupil-7', text, student: 'Zenobia Quixley', columns: { room: 'Room 9B' } };
  const project = await projectWith([doomed, ...essays], ['Ana']);
  const { score, keyOf, as, owner, workspace } = project;
  const essay = keyOf('pupil-7');
  await score('Ana', essay, 3, { note: 'private remark' });
  await owner('adjudicate.decide', {
    essay,
    scores: { organization: 2 },
    reason: 'private remark',
  });
  await as('Ana')('annotate.open', { essay });
  await owner('versions.freeze', { name: 'Before' });
  await owner('models.train', { system: 'Rlsa' });
  await owner('suspects.search', {});
  await as()('backups.make');
  const folder = workspace.project!.store.location;
  writeFileSync(join(folder, 'essays/stray.json'), JSON.stringify({ other: text }));
  return {
    ...project,
    essay,
    folder,
    others: (await owner('essays.export')).text.replace(/.*\n/, ''),
  };
}

async function expectErased({
  home,
  owner,
  others,
  essay,
  state,
}: Awaited<ReturnType<typeof withTracesEverywhere>>) {
  const files = Object.entries(filesIn(home));
  expect(files.filter(([, content]) => TRACES.test(content)).map(([name]) => name)).toEqual([]);
  // Only tombstones name it: in the log, and in the list of backups.
  expect(
    files.filter(
      ([name, content]) => !/\.jsonl$|backups\.json$/.test(name) && content.includes(essay),
    ),
  ).toEqual([]);
  expect(files.filter(([name]) => /models|runs/.test(name))).toEqual([]);
  expect((await owner('essays.export')).text).toBe(others);
  expect([state().models.size, state().runs.size, state().versions.size]).toEqual([0, 0, 1]);
}

test('an erased essay leaves no trace, and all else goes on working', async () => {
  const project = await withTracesEverywhere();
  const { lead, as, essay, reopen, home, score, keyOf, state } = project;
  expect(
    Object.values(filesIn(home)).filter((content) => TRACES.test(content)).length,
  ).toBeGreaterThan(4);
  await lead('essays.erase', { essay });
  await expectErased(project);
  expect((await lead('project.overview')).counts.essays).toBe(60);
  await lead('suspects.list', {});
  expect((await as('Ana')('annotate.open')).done).toBe(0);
  await reopen();
  await expectErased(project);

  const [{ project: id, points }] = (await as()('backups.list')).projects;
  await as()('backups.restore', { project: id, time: points.at(-1).time });
  await expectErased(project);
  await score('Ana', keyOf('e1'), 2);
  await reopen();
  expect(state().reads.size).toBe(61);
});

test('an erasure that is cut off is finished at the next opening', async () => {
  const project = await withTracesEverywhere();
  vi.spyOn(FolderStore.prototype, 'rewriteEvents').mockRejectedValueOnce(new Error('Killed'));
  await expect(project.owner('essays.erase', { essay: project.essay })).rejects.toThrow('Killed');
  writeFileSync(join(project.folder, `essays/a.json.${randomUUID()}.tmp`), 'zebrafish');
  await project.reopen();
  await expectErased(project);
});

test('saves that come in while the log is being rewritten are kept', async () => {
  const { lead, essay, as, keyOf, reopen, state, home } = await withTracesEverywhere();
  let [isErased, saves] = [false, 0];
  const erasing = lead('essays.erase', { essay }).then(() => (isErased = true));
  while (!isErased)
    await as('Ana')('annotate.save', { essay: keyOf('e1'), change: { note: `Save ${++saves}.` } });
  await erasing;
  await reopen();
  expect(saves).toBeGreaterThan(3);
  const log = Object.entries(filesIn(join(home, 'Test/log'))).join();
  expect(log.match(/Save \d+\./g)).toHaveLength(saves);
  expect(state().essays.has(essay)).toBe(false);
});

test('a preview that was made before an erasure cannot bring the essay back', async () => {
  const { lead, keyOf } = await projectWith(madeUpEssays(2));
  const files = [recordsFile([{ id: 'e1', scores: { organization: 3 } }])];
  const { draft } = await lead('import.preview', { files });
  await lead('essays.erase', { essay: keyOf('e1') });
  await expect(lead('import.commit', { draft })).rejects.toThrow('Choose the files again');
});

describe.skipIf(lacksPostgres())('in PostgreSQL', () => {
  let postgres: Postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres.stop());

  async function inDatabase() {
    const project = await withTracesEverywhere();
    const address = await postgres.newDatabase();
    await project.as()('projects.close');
    await moveProject(project.folder, address);
    await project.workspace.use(await openPlace(address));
    const bodies = async (table: string): Promise<string[]> =>
      (await postgres.sql(`SELECT body FROM halfpoint_${table}`, address)).map(({ body }) => body);
    async function expectNoTrace(essay = project.essay, traces = TRACES) {
      const [documents, events] = [await bodies('documents'), await bodies('events')];
      expect([...documents, ...events].filter((body) => traces.test(body))).toEqual([]);
      expect(documents.filter((body) => body.includes(essay)).length).toBe(0);
    }
    async function another() {
      const core = emptyCore();
      await core.workspace.use(await openPlace(address));
      return core;
    }
    return { ...project, address, bodies, expectNoTrace, another };
  }

  test('nothing is left in the database, nor with a second server that was training', async () => {
    const { lead, essay, address, bodies, expectNoTrace, home } = await inDatabase();
    const second = await startServer(scratchFolder(), '--database', address);
    onTestFinished(() => second.stop());
    const found = async () =>
      (await second.call(LEAD, 'essays.list', { search: 'zebrafish' })).total;
    expect(await found()).toBe(1);
    await second.call(LEAD, 'suspects.list', {});
    expect((await bodies('events')).filter((body) => TRACES.test(body)).length).toBeGreaterThan(2);

    const training = second.call(LEAD, 'runs.evaluate', { systems: ['all'] }).catch(String);
    await expect.poll(() => second.call(LEAD, 'jobs.list'), { interval: 5 }).not.toEqual([]);
    await lead('essays.erase', { essay });
    await training;
    await expectNoTrace();
    expect(await found()).toBe(0);
    expect(await second.call(LEAD, 'runs.list')).toEqual([]);
    expect(JSON.stringify(await second.call(LEAD, 'suspects.list', { show: 'all' }))).not.toContain(
      essay,
    );
    await expect(
      second.call('Ana', 'annotate.save', { essay, change: { note: 'private remark' } }),
    ).rejects.toThrow();
    await second.call(LEAD, 'models.train', { system: 'Rlsa' });
    await second.stop();
    await expectNoTrace();
    expect(filesIn(join(home, 'backups'))).toEqual({});
  });

  test('a server that has not yet heard of the erasure stores nothing of the essay', async () => {
    const { lead, essay, another, expectNoTrace } = await inDatabase();
    const behind = (await another()).workspace.project!;
    vi.spyOn(behind, 'refresh').mockResolvedValue();
    await lead('essays.erase', { essay });
    expect(behind.state.essays.has(essay)).toBe(true);
    await expect(keepDerived(behind, 'models/late', { trainedOn: [essay] })).rejects.toThrow(
      'erased meanwhile',
    );
    // Enough unsaved events for a checkpoint as it closes.
    Object.assign(behind, { uncheckpointed: Infinity });
    await behind.close();
    await expectNoTrace();
  });

  test('two servers that erase at once put nothing of each other’s back', async () => {
    const { lead, essay, keyOf, another, expectNoTrace } = await inDatabase();
    const [other, neighbour] = [await another(), keyOf('e7')];
    await Promise.all([
      lead('essays.erase', { essay }),
      other.lead('essays.erase', { essay: neighbour }),
    ]);
    await expectNoTrace();
    await expectNoTrace(neighbour, /plan 7 |"e7"/);
    expect((await (await another()).lead('essays.list')).total).toBe(59);
  });
});
