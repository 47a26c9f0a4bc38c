import { moveProject } from '#core/move';
import { openPlace } from '#core/place';
import AdmZip from 'adm-zip';
import { cpSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/built';
import { emptyCore } from '../support/core';
import { laptopWith, teamWith } from '../support/packets';
import { lacksPostgres, startPostgres } from '../support/postgres';

const submitted = (state) =>
  [...state.reads.values()].filter((read) => read.status === 'submitted');

// A kill leaves the log with some first part of what was being written.
test('a merge that is cut off at any point leaves all or nothing, and can be repeated', async () => {
  const team = await teamWith(3);
  const returns: object[] = [];
  for (const name of ['Ana', 'Ben']) {
    const laptop = await laptopWith(await team.packet(name));
    await laptop.read(2);
    returns.push(await laptop.sendBack());
  }
  const folder = team.workspace.project!.store.location;
  const log = join('log', readdirSync(join(folder, 'log'))[0]);
  const before = statSync(join(folder, log)).size;
  await team.merge(...returns);
  await team.as()('projects.close');
  const after = statSync(join(folder, log)).size;

  const cuts = [0, 0.001, 0.25, 0.5, 0.75].map(
    (share) => before + Math.round(share * (after - before)),
  );
  for (const size of [...cuts, after - 1, after]) {
    const copy = join(team.home, `cut at ${size}`);
    cpSync(folder, copy, { recursive: true });
    truncateSync(join(copy, log), size);
    await team.as()('projects.open', { folder: copy });
    expect(submitted(team.state())).toHaveLength(size === after ? 6 : 0);
    await team.merge(...returns);
    expect(submitted(team.state())).toHaveLength(6);
    expect((await team.lead('packets.board')).conflicts).toEqual([]);
  }
});

test.skipIf(lacksPostgres())(
  'two processes merge into one database at once',
  async () => {
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    const team = await teamWith(3);
    const packet = await team.packet('Ana');
    const returns: object[] = [];
    for (const score of [1, 4]) {
      const laptop = await laptopWith(packet);
      await laptop.read(score, score);
      returns.push(await laptop.sendBack());
    }
    const [folder, address] = [
      team.workspace.project!.store.location,
      await postgres.newDatabase(),
    ];
    await team.as()('projects.close');
    await moveProject(folder, address);

    const servers = [emptyCore(), emptyCore()];
    for (const { workspace } of servers) await workspace.use(await openPlace(address));
    await Promise.all(
      servers.map(({ lead }, at) => lead('packets.merge', { files: [returns[at]] })),
    );
    for (const { lead, workspace } of servers) {
      expect((await lead('packets.board')).conflicts).toHaveLength(1);
      expect(submitted(workspace.project!.state)).toHaveLength(3);
      await workspace.close();
    }
  },
  120_000,
);

test('a packet and a return of format 1 open, and the work comes home', async () => {
  const fixture = (name: string) => ({
    name,
    bytes: readFileSync(join(ROOT, 'test/fixtures/format-1/packets', name)),
  });
  const { as, lead, home, workspace } = emptyCore();
  const folder = join(home, 'project');
  new AdmZip(fixture('project.zip').bytes).extractAllTo(folder);
  await as()('projects.open', { folder });
  const merge = async (file: object) => (await lead('packets.merge', { files: [file] })).returns;
  expect(await merge(fixture('ana.hpreturn'))).toMatchObject([
    { known: 1, submitted: 1, drafts: 1, conflicts: 0 },
  ]);

  const ben = await laptopWith(fixture('ben.hppacket'));
  expect(await ben.read(3)).toHaveLength(4);
  expect(await merge(await ben.sendBack())).toMatchObject([{ practice: 1, submitted: 3 }]);
  expect(submitted(workspace.project!.state)).toHaveLength(6);
});
