/** Each fault gives a clear message and no further damage. */
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, halfpoint, jsonLines, madeUpEssays, ROOT } from '../support/built';
import { projectWith, scratchFolder } from '../support/core';
import { filesIn } from '../support/files';

async function closedProject() {
  const project = await projectWith(madeUpEssays(3), ['Ana']);
  await project.score('Ana', project.keyOf('e1'), 3.5);
  const folder = project.workspace.project!.store.location;
  const exported = (await project.owner('essays.export')).text;
  await project.as()('projects.close');
  const only = (part: string) => join(folder, part, readdirSync(join(folder, part))[0]);
  const open = () => project.as()('projects.open', { folder });
  return { ...project, folder, exported, log: only('log'), shard: only('essays'), open };
}

test('a torn last line is passed over, and work goes on', async () => {
  const { log, open, owner, exported, score, keyOf, reopen, state } = await closedProject();
  appendFileSync(log, '{"writer":"x","seq":9,"clock":99,"chan');
  await open();
  expect((await owner('essays.export')).text).toBe(exported);
  await score('Ana', keyOf('e2'), 2);
  await reopen();
  expect(state().reads.size).toBe(2);
});

type Closed = Awaited<ReturnType<typeof closedProject>>;

test.each<[string, (project: Closed) => void, RegExp]>([
  ['a cut shard', ({ shard }) => truncateSync(shard, 40), /essays.*is damaged.*backup/],
  ['a missing shard', ({ shard }) => rmSync(shard), /text of “e1” is missing.*backup/],
  [
    'a damaged line',
    ({ log }) => writeFileSync(log, readFileSync(log, 'utf8').replace('\n{', '\n#')),
    /jsonl is damaged.*backup/,
  ],
  ['a missing log', ({ log }) => rmSync(log), /log of .* is missing/],
  [
    'a newer format',
    ({ folder }) => writeFileSync(join(folder, 'halfpoint.json'), '{"format":2,"id":"x"}'),
    /newer Halfpoint/,
  ],
])('%s is refused, left alone, and mended by a backup', async (_, damage, message) => {
  const project = await closedProject();
  damage(project);
  const before = filesIn(project.folder);
  await expect(project.open()).rejects.toThrow(message);
  expect(filesIn(project.folder)).toEqual(before);

  const [{ project: id, points }] = (await project.as()('backups.list')).projects;
  await project.as()('backups.restore', { project: id, time: points[0].time });
  expect((await project.owner('essays.export')).text).toBe(project.exported);
});

test('a checkpoint gives the state that the log gives, and a bad one is passed over', async () => {
  const { as, keyOf, state, reopen, workspace } = await projectWith(madeUpEssays(2), ['Ana']);
  const unit = state().essays.get(keyOf('e1'))!.layout[0][0].join('-');
  const label = (id: string) =>
    as('Ana')('annotate.save', {
      essay: keyOf('e1'),
      change: { labels: { sentence: { [unit]: id } } },
    });
  const rows = () =>
    JSON.parse(JSON.stringify([[...state().reads], [...state().heads], state().clock]));
  for (let edit = 0; edit < 2000; edit++) await label('ES'[edit % 2]);
  await reopen();
  const checkpoint = join(workspace.project!.store.location, 'cache/checkpoint.json');
  expect(existsSync(checkpoint)).toBe(true);
  await label('T');
  const expected = rows();
  await reopen();
  expect(rows()).toEqual(expected);
  truncateSync(checkpoint, 100);
  await reopen();
  expect(rows()).toEqual(expected);
});

test('a second copy is turned away while the first has the project', async () => {
  const { folder, open, as } = await closedProject();
  await open();
  expect(halfpoint('export', folder)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('open in another copy'),
  });
  await as()('projects.close');
  expect(halfpoint('export', folder).status).toBe(0);
});

test('a save that the disk refuses halfway changes nothing, then or later', async () => {
  const { score, keyOf, state, reopen, log, open } = await closedProject();
  await open();
  await score('Ana', keyOf('e2'), 2);
  const handle = await (await import('node:fs/promises')).open(log);
  const full = vi
    .spyOn(Object.getPrototypeOf(handle), 'appendFile')
    .mockImplementationOnce(async function (this: any, line: any) {
      await this.write(line.subarray(0, 30));
      throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    });
  onTestFinished(() => full.mockRestore());
  await handle.close();
  await expect(score('Ana', keyOf('e2'), 4)).rejects.toThrow('The disk is full');
  await score('Ana', keyOf('e3'), 1);
  const scores = () => [...state().reads.values()].flatMap((read) => Object.values(read.scores));
  expect(scores()).toEqual([3.5, 2, 1]);
  await reopen();
  expect(scores()).toEqual([3.5, 2, 1]);
});

test.skipIf(process.platform === 'win32')(
  'an import that finds no room leaves the project as it was',
  async () => {
    const { folder, home } = await closedProject();
    const file = join(home, 'more.jsonl');
    writeFileSync(file, jsonLines(madeUpEssays(400)));
    const before = filesIn(folder);
    // The limit is in blocks: the first stops the texts, and the second only the event after them.
    for (const blocks of [20, 150]) {
      const limited = `ulimit -f ${blocks}; exec "$@"`;
      const survive = ['--import', 'data:text/javascript,process.on("SIGXFSZ",()=>{})'];
      const { status, stderr } = spawnSync(
        'sh',
        ['-c', limited, 'sh', process.execPath, ...survive, CLI, 'import', folder, file],
        { encoding: 'utf8' },
      );
      expect([status, stderr]).toEqual([1, expect.stringContaining('The disk is full')]);
      expect(filesIn(folder)).toEqual(before);
    }
  },
);

test.skipIf(process.platform === 'win32')(
  'a read-only folder is refused with the reason',
  async () => {
    const { folder } = await closedProject();
    const place = scratchFolder();
    const copy = join(place, 'project');
    cpSync(folder, copy, { recursive: true });
    // Nothing is read-only to root, so another user runs a copy of the program that they can reach.
    cpSync(join(ROOT, 'out/node'), join(place, 'program'), { recursive: true });
    chmodSync(place, 0o755);
    chmodSync(copy, 0o555);
    const asNobody =
      'if (process.getuid() === 0) process.setuid(65534); process.argv.splice(1, 0, "cli"); process.execArgv = []; require(process.env.CLI)';
    const { status, stderr } = spawnSync(process.execPath, ['-e', asNobody, 'export', copy], {
      encoding: 'utf8',
      cwd: place,
      env: { ...process.env, CLI: join(place, 'program/cli.cjs') },
    });
    expect(statSync(copy).mode & 0o222).toBe(0);
    chmodSync(copy, 0o755);
    expect([status, stderr]).toEqual([1, expect.stringContaining('not allowed to use it')]);
    expect(filesIn(copy)).toEqual(filesIn(folder));
  },
);
