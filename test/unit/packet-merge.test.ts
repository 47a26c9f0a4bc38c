import { writeReturn } from '#core/packets/files';
import { seededRandom, shuffled } from '#shared/math/random';
import { TABLES } from '#shared/log/state';
import AdmZip from 'adm-zip';
import fc from 'fast-check';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { halfpoint, jsonLines, madeUpEssays } from '../support/built';
import { emptyCore, scratchFolder } from '../support/core';
import { contentOf, laptopWith, teamWith, unzipped } from '../support/packets';

const tablesOf = (state) =>
  JSON.parse(
    JSON.stringify(
      Object.fromEntries(TABLES.map((table) => [table, Object.fromEntries(state[table])])),
    ),
  );

const MACHINES = ['Ana', 'Ana', 'Ana', 'Ben', 'Ben', 'Cy'];
const step = fc.record({
  machine: fc.nat(MACHINES.length - 1),
  essay: fc.nat(1),
  score: fc.constantFrom(1, 1.5, 2, 3.5),
  act: fc.constantFrom(
    ...['submit', 'submit', 'submit', 'draft', 'code', 'label', 'skip', 'send', 'send'],
    ...['exchange', 'atTheLeads', 'handOver', 'restart'],
  ),
});

test('random work of several readers merges to one state, in any order and with repeats', async () => {
  const met = { conflicts: 0, handedOver: 0, changed: 0 };
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 25, maxLength: 45 }),
    fc.nat(),
    async (steps, seed) => {
      const team = await teamWith(4, ['Ana', 'Ben', 'Cy']);
      await team.assign();
      const laptops: Awaited<ReturnType<typeof laptopWith>>[] = [];
      for (const name of MACHINES) laptops.push(await laptopWith(await team.packet(name)));
      const returns: object[] = [];
      const hasWork = ({ state }) =>
        [...state().reads.values()].some((r) => r.status !== 'assigned');
      /** Notes are unique, so each names one version of one read. */
      const lastNote = new Map<string, { essay: string; name: string; note: string }>();

      for (const [at, { machine, essay: nth, score, act }] of steps.entries()) {
        const [laptop, name] = [laptops[machine], MACHINES[machine]];
        const essay = [...laptop.state().essays.keys()].sort()[nth];
        const note = `note ${at}`;
        const scores = { [team.trait()]: score };
        const change = {
          submit: { scores, code: null, submitted: true },
          draft: { scores, code: null, submitted: false },
          code: { scores: { [team.trait()]: null }, code: 'blank', submitted: true },
          label: { labels: { sentence: { '0-28': score > 1.5 ? 'H' : 'P' } } },
          skip: { skipped: true },
        }[act];
        if (change && essay) {
          await laptop.save(essay, { ...change, note });
          lastNote.set(`${machine}/${essay}`, { essay, name, note });
        } else if (act === 'send' && hasWork(laptop)) returns.push(await laptop.sendBack());
        else if (act === 'exchange') {
          if (hasWork(laptop)) await team.merge(returns[returns.push(await laptop.sendBack()) - 1]);
          await laptop.open(await team.packet(name));
          for (const key of lastNote.keys())
            if (key.startsWith(`${machine}/`)) lastNote.delete(key);
        } else if (act === 'atTheLeads' && team.readOf(essay, name))
          await team.score(name, essay, score, { code: null, note });
        else if (act === 'handOver')
          await team.lead('team.handOver', { person: name }).catch(() => {});
        else if (act === 'restart') {
          const folder = laptop.workspace.project!.store.location;
          await laptop.as()('projects.close');
          await laptop.as()('projects.open', { folder });
        }
      }
      const unsent = new Set(lastNote.values());
      for (const laptop of laptops.filter(hasWork)) returns.push(await laptop.sendBack());

      const source = team.workspace.project!.store.location;
      await team.as()('projects.close');
      const random = seededRandom(seed);
      const twice = () => shuffled([...returns, ...returns.filter(() => random() < 0.5)], random);
      const orders = [[returns], [twice()], twice().map((file) => [file]), [twice(), twice()]];
      const states: any[] = [];
      for (const batches of orders) {
        const { as, lead, home, workspace } = emptyCore();
        const folder = join(home, 'copy');
        cpSync(source, folder, { recursive: true });
        await as()('projects.open', { folder });
        for (const files of batches)
          for (const summary of (await lead('packets.merge', { files })).returns)
            for (const kind in met) met[kind] += summary[kind];
        states.push(tablesOf(workspace.project!.state));
        await as()('projects.close');
        await as()('projects.open', { folder });
        states.push(tablesOf(workspace.project!.state));
        await workspace.close();
      }
      for (const state of states) expect(state).toEqual(states[0]);

      // Whatever a machine did last is in the read, or beside it for the lead to choose, unless
      // the lead had it already and took that read away, or its reader built on it elsewhere.
      const people = Object.entries<any>(states[0].people);
      for (const { essay, name, note } of unsent) {
        const key = `${essay}/${people.find(([, one]) => one.name === name)![0]}`;
        const rivals = states[0].packetReads[key].rivals ?? [];
        expect(
          [states[0].reads[key], ...rivals.map(({ work }) => work)].map((one) => one?.note),
        ).toContain(note);
      }
      for (const laptop of laptops) await laptop.workspace.close();
    },
  );
  await fc.assert(property, {
    numRuns: Number(process.env.HALFPOINT_RUNS ?? 8),
    seed: 8,
    endOnFailure: true,
  });
  expect(Math.min(...Object.values(met))).toBeGreaterThan(0);
}, 600_000);

describe('a return is refused, with the reason, and changes nothing', () => {
  async function returned() {
    const team = await teamWith(4);
    await team.assign(['Ana', 'Ben'], 1);
    const [packet, bens] = [await team.packet('Ana'), await team.packet('Ben')];
    const ana = await laptopWith(packet);
    await ana.read(2);
    const file = await ana.sendBack();
    /** Signed as Ana could sign it, since her packet holds her secret. */
    async function edited(edit: (content: any, work: any) => unknown) {
      const content = contentOf(file);
      edit(content, content.reads[1].work);
      return { name: 'edited', bytes: await writeReturn(content, contentOf(packet).secret) };
    }
    return { team, packet, bens, file, edited };
  }

  const zipOf = (entries: Record<string, string | Buffer>) => {
    const zip = new AdmZip();
    for (const [name, text] of Object.entries(entries)) zip.addFile(name, Buffer.from(text));
    return { name: 'made.zip', bytes: zip.toBuffer() };
  };

  test('of every kind', async () => {
    const { team, packet, bens, file, edited } = await returned();
    const trait = team.trait();
    const flipped = Buffer.from(file.bytes);
    flipped[100] ^= 0xff;
    const entries = unzipped(file);
    const foreign = 'holds something that Halfpoint does not write';
    const cases: [string, object][] = [
      ['is not a reader’s returned work', { name: 'x', bytes: Buffer.from('Dear lead') }],
      ['is not a reader’s returned work', { name: 'x', bytes: Buffer.alloc(0) }],
      ['is not a reader’s returned work', zipOf({ 'essay.txt': 'Text' })],
      ['is damaged', { name: 'x', bytes: file.bytes.subarray(0, -30) }],
      ['is damaged', { name: 'x', bytes: flipped }],
      ['is damaged', zipOf({ 'return.json': '{"format":' })],
      ['is a packet of work to do', packet],
      ['more than 20 files', zipOf(Object.fromEntries([...Array(21).keys()].map((n) => [n, 'x'])))],
      ['belongs to another project, “Test”', (await returned()).file],
      ['has been altered', zipOf({ 'return.json': entries['return.json'] })],
      [
        'has been altered',
        zipOf({ ...entries, 'return.json': entries['return.json'].replace(':2}', ':3}') }),
      ],
      ['speaks for Ben, but', await edited((all) => (all.reader = team.personKey('Ben')))],
      ['speaks for Lead, who', await edited((all) => (all.reader = team.personKey('Lead')))],
      [
        'in no packet of Ana’s',
        await edited((all) => (all.reads[1].essay = contentOf(bens).essays[0].key)),
      ],
      ['an essay twice', await edited((all) => all.reads.push(all.reads[0]))],
      [foreign, await edited((all) => (all.decisions = []))],
      [foreign, await edited((_, work) => (work.reader = team.personKey('Ben')))],
      [
        foreign,
        await edited((_, work) => (work.flag = { kind: 'other', note: '', handled: true })),
      ],
      [foreign, await edited((all) => (all.reads[1].lineage = { aaaaaaaaaaaa: 2 ** 50 }))],
      [foreign, await edited((_, work) => (work.submittedAt = 9e15))],
      [foreign, await edited((_, work) => (work.activeMs = -1))],
      ['newer Halfpoint', await edited((all) => (all.format = 2))],
      ['not on the scale of organization', await edited((_, work) => (work.scores[trait] = 2.2))],
      ['a trait that', await edited((_, work) => (work.scores.aaaaaaaaaaaa = 2))],
      ['both a score and', await edited((_, work) => (work.code = 'blank'))],
      ['without a score', await edited((_, work) => (work.scores = {}))],
      ['guidelines that', await edited((_, work) => (work.guideline = 7))],
      ['sentence label', await edited((_, work) => (work.marks.sentence['0-5'] = { label: '?' }))],
      ['outside its text', await edited((_, w) => (w.marks.sentence['0-999'] = { label: 'H' }))],
    ];
    const { clock } = team.state();
    for (const [reason, bad] of cases)
      await expect(team.merge(bad), reason).rejects.toThrow(reason);
    await expect(team.merge(file, packet)).rejects.toThrow('is a packet');
    expect(
      await team.lead('packets.merge', { files: [packet, file], preview: true }),
    ).toMatchObject({
      returns: [{ reader: 'Ana', submitted: 2 }],
      refused: [{ file: packet.name }],
    });
    expect(team.state().clock).toBe(clock);

    const rezipped = Object.entries(entries).map(([name, text]) => [`folder/${name}`, text]);
    expect(await team.merge(zipOf(Object.fromEntries(rezipped)))).toMatchObject([{ submitted: 2 }]);
    expect(await team.merge(file)).toMatchObject([{ submitted: 0, known: 2 }]);
    expect(team.state().clock).toBe(clock + 1);
  });

  test('from its index, if it would unpack past the limit', async () => {
    const { team, file } = await returned();
    const bytes = Buffer.from(file.bytes);
    bytes.writeUInt32LE(2 ** 30, bytes.indexOf('PK\x01\x02') + 24);
    await expect(team.merge({ name: 'big', bytes })).rejects.toThrow('past the limit of 250 MB');
  });
});

test('packet and merge on the command line', async () => {
  const home = scratchFolder();
  const [project, essays, packet, back] = ['p', 'e.jsonl', 'a.zip', 'back'].map((name) =>
    join(home, name),
  );
  writeFileSync(essays, jsonLines(madeUpEssays(3)));
  halfpoint('import', project, essays);
  halfpoint('assign', project, '--raters', 'A,B');
  expect(halfpoint('packet', project, '--rater', 'Z', '--out', packet)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Nobody in this project is called “Z”'),
  });
  expect(halfpoint('packet', project, '--rater', 'a', '--out', packet).stdout).toMatch(/A +3/);
  const laptop = await laptopWith({ name: packet, bytes: readFileSync(packet) });
  await laptop.read(3.5, 2);
  writeFileSync(back, (await laptop.sendBack()).bytes);

  expect(halfpoint('merge', project, back, packet).status).toBe(1);
  expect(halfpoint('merge', project, back, '--preview').stdout).toContain('Adds 2 submitted');
  expect(halfpoint('merge', project, back).stdout).toContain('from A: Adds 2 submitted essays.');
  const again = JSON.parse(halfpoint('merge', project, back, '--json').stdout);
  expect(again.returns).toMatchObject([{ submitted: 0, known: 2 }]);
  expect(halfpoint('export', project).stdout.match(/"A":3.5/g)).toHaveLength(2);
  const all = halfpoint('packet', project, '--all', '--out', packet, '--json');
  expect(JSON.parse(all.stdout).readers).toEqual([
    { name: 'A', left: 1 },
    { name: 'B', left: 3 },
  ]);
}, 60_000);
