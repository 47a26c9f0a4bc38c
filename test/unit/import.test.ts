import { parseFiles } from '#core/files/parseFiles';
import { nearDuplicates } from '#shared/text/similar';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { halfpoint, madeUpEssays } from '../support/built';
import { fileOf, projectWith, scratchFolder } from '../support/core';
import { ESSAY, PARAGRAPHS } from '../support/essay';
import { emptyProject } from '../support/importing';
import { zipOf } from '../support/office';

test('what is set apart can be taken in and set apart again, and labels stay on their sentences', async () => {
  const text = `Why Schools Need Gardens\n\n${ESSAY}`;
  const spans = [{ start: 26, end: 78, label: 'H' }];
  const { lead, keyOf, state } = await projectWith([{ id: 'e', text, spans }]);
  const before = state().essays.get(keyOf('e')).layout;
  await lead('essays.setApart', { essay: keyOf('e'), whole: true });
  const record = JSON.parse((await lead('essays.export')).text);
  expect([record.layout, record.spans]).toEqual([[[[0, 24]], ...before], spans]);
  await lead('essays.setApart', { essay: keyOf('e'), whole: false });
  expect(state().essays.get(keyOf('e')).layout).toEqual(before);
});

test('duplicates and near-duplicates are found, also of what the project has', async () => {
  const { add } = await emptyProject();
  await add({ 'a.txt': ESSAY });
  const { duplicates } = await add({
    'b.txt': ESSAY.toUpperCase(),
    'c.txt': ESSAY.replace('bean', 'pea'),
    'd.txt': PARAGRAPHS[0],
  });
  expect(duplicates.map(({ source, share }) => [source, share === 1])).toEqual([
    ['b.txt', true],
    ['c.txt', false],
  ]);
  expect(nearDuplicates(PARAGRAPHS)).toEqual(PARAGRAPHS.map(() => undefined));
});

test('a repeat adds nothing, but another student’s file of the same name does', async () => {
  const { add } = await emptyProject();
  const added = async (text) => (await add({ 'essay.txt': text })).added;
  expect([
    await added('One.'),
    await added('One.'),
    await added('Two.'),
    await added('Two.'),
  ]).toEqual([1, 0, 1, 0]);
});

describe('limits', () => {
  const problem = async (name, content) =>
    ((await parseFiles([fileOf(name, content)]))[0] as any).message;
  function claiming(size: number) {
    const zip = Buffer.from(zipOf({ 'a.txt': 'a'.repeat(5000) }));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  }

  test('a zip is refused by what it claims to hold, and cannot hold more than it claims', async () => {
    expect(await problem('a.zip', claiming(2 ** 31))).toContain('past the limit of 1,024 MB');
    expect(await problem('a.zip', claiming(10))).toContain('damaged');
  });

  test('nesting and length', async () => {
    const nested = [1, 2, 3].reduce(
      (inner) => zipOf({ 'in.zip': inner }),
      zipOf({ 'a.txt': 'One.' }),
    );
    expect(await problem('a.zip', nested)).toContain('lies within 3 other zips');
    expect(await problem('a.txt', 'word '.repeat(50_000))).toContain('longer than an essay may be');
  });
});

test('a cancelled import stores nothing', async () => {
  const { lead, workspace, state } = await emptyProject();
  const zip = zipOf(
    Object.fromEntries(madeUpEssays(500).map(({ id, text }) => [`${id}.txt`, text])),
  );
  workspace.listeners.add(
    (notice) => notice.type === 'jobs' && notice.jobs[0]?.note && workspace.jobs.cancelAll(),
  );
  await expect(lead('essays.import', { files: [fileOf('a.zip', zip)] })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(state().essays.size).toBe(0);
});

test('the command line takes a folder, all or nothing, and a zip’s paths lead nowhere', () => {
  const home = scratchFolder();
  const [project, folder] = [join(home, 'project'), join(home, 'in')];
  mkdirSync(folder);
  writeFileSync(join(folder, 'a.zip'), zipOf({ '../../out.txt': ESSAY }));
  writeFileSync(join(folder, 'b.pages'), 'x');
  writeFileSync(join(folder, 'c.csv'), 'Nr,Words written,Ana\n7,Short.,3\n');
  const columns = ['Nr=id', 'Words written=text', 'Ana=score:organization:Ana'].flatMap(
    (column) => ['--column', column],
  );
  const run = (...more) => halfpoint('import', project, folder, ...columns, ...more);

  expect(run()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/b\.pages is an Apple Pages.*--skip-unreadable/s),
  });
  expect(run('--dry-run').stdout).toContain('Would add 2 essays');
  expect(existsSync(project)).toBe(false);
  expect(run('--skip-unreadable')).toMatchObject({
    stdout: expect.stringContaining('Added 2 essays'),
    stderr: expect.stringContaining('Not imported: '),
  });
  expect(readdirSync(home)).toEqual(['in', 'project']);
  expect(halfpoint('export', project, '--format', 'csv', '--per', 'read').stdout).toBe(
    'id,set,trait,rater,score\r\n7,,organization,Ana,3\r\n',
  );
});
