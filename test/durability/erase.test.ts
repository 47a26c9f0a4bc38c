import { FolderStore } from '#core/storage/folderStore';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { madeUpEssays } from '../support/built';
import { projectWith } from '../support/core';
import { filesIn } from '../support/files';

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
  expect(
    files.filter(([name, content]) => !name.endsWith('.jsonl') && content.includes(essay)),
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
  await project.reopen();
  await expectErased(project);
});
