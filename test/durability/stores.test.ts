/** One suite for both stores, then what only PostgreSQL does. */
import { moveProject } from '#core/move';
import { openPlace } from '#core/place';
import { databaseAt } from '#core/storage/database';
import { FolderStore } from '#core/storage/folderStore';
import { PostgresStore } from '#core/storage/postgresStore';
import type { LogHead, Store } from '#core/storage/store';
import { compareEvents, eventId, put, type ProjectEvent } from '#shared/log/event';
import { toSnapshot } from '#shared/log/snapshot';
import { seededRandom } from '#shared/math/random';
import { delay, range } from 'es-toolkit';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { share } from '../../electron/server/teamServer';
import { halfpoint, madeUpEssays } from '../support/built';
import { emptyCore, projectWith, recordsFile, scratchFolder } from '../support/core';
import { guestOf } from '../support/guest';
import { lacksPostgres, startPostgres, type Postgres } from '../support/postgres';

const isSkipped = lacksPostgres();
let postgres: Postgres;
beforeAll(async () => void (isSkipped || (postgres = await startPostgres())));
afterAll(() => postgres?.stop());

const AWKWARD = 'NUL \0, half a pair \ud83d, the other \ude0a, 😊, \'); -- \\ " {a,b} $1 \n \u2028';

const eventOf = (writer: string, seq: number, text = 'plain'): ProjectEvent => ({
  ...{ writer, seq, clock: seq, author: 'a', time: 1, action: 'test' },
  changes: [{ table: 'prompts', key: `key${seq}${writer}`, patch: { text } }],
});

const eventsPast = async (store: Store, head: LogHead) =>
  (await store.readEvents(head))?.events.sort(compareEvents);

const KINDS = {
  folder: { skip: false, place: async () => scratchFolder(), open: FolderStore.open },
  PostgreSQL: { skip: isSkipped, place: () => postgres.newDatabase(), open: PostgresStore.open },
};

for (const [name, kind] of Object.entries(KINDS))
  describe.skipIf(kind.skip)(`a store in ${name}`, () => {
    async function opened(at?: string) {
      const place = at ?? (await kind.place());
      const store: Store = await kind.open(place);
      onTestFinished(() => store.close());
      return { store, reopened: () => store.close().then(async () => (await opened(place)).store) };
    }

    test('starts empty', async () => {
      const { store } = await opened();
      expect(await store.readEvents({})).toEqual({ events: [], head: {} });
      expect(await store.listDocuments()).toEqual([]);
      expect(await store.readDocument('absent')).toBeUndefined();
    });

    test('keeps, replaces, lists and removes documents', async () => {
      const { store, reopened } = await opened();
      await store.writeDocument('a', { version: 1 });
      await store.writeDocument('a', { version: 2 });
      await store.writeDocument('deep/b', [1, 2]);
      await store.writeDocument('deep/c', 'gone');
      await store.removeDocument('deep/c');
      await store.removeDocument('never');
      const again = await reopened();
      expect((await again.listDocuments()).sort()).toEqual(['a', 'deep/b']);
      expect(await again.readDocument('a')).toEqual({ version: 2 });
      expect(await again.readDocument('deep/b')).toEqual([1, 2]);
    });

    test('replays each event once, and never one from before an earlier part', async () => {
      const { store } = await opened();
      const random = seededRandom(1);
      let head: LogHead = {};
      for (const writer of ['c', 'a', 'b', 'd']) {
        let clock = Math.floor(random() * 300);
        const events = range(1, 200).map((seq) => ({
          ...eventOf(writer, seq, 'x'.repeat(random() * 20_000)),
          clock: (clock += 1 + Math.floor(random() * 3)),
        }));
        head = (await store.append(events, head))!;
      }
      const replayed: ProjectEvent[] = [];
      expect(await store.replay((part) => replayed.push(...part.sort(compareEvents)))).toEqual(
        head,
      );
      expect(replayed.map(eventId)).toEqual((await eventsPast(store, {}))!.map(eventId));
    });

    test('gives back any text, number and order of keys exactly', async () => {
      const { store, reopened } = await opened();
      const value = { z: AWKWARD, [AWKWARD]: [0.1 + 0.2, 1e-320, 2 ** 53], a: 'é'.repeat(2e6) };
      await store.writeDocument('a', value);
      await store.append([eventOf('w', 1, AWKWARD)], {});
      const again = await reopened();
      expect(JSON.stringify(await again.readDocument('a')) === JSON.stringify(value)).toBe(true);
      expect(await eventsPast(again, {})).toEqual([eventOf('w', 1, AWKWARD)]);
    });

    test('reads the events past any head that it gave', async () => {
      const { store, reopened } = await opened();
      const events = [eventOf('v', 1), eventOf('v', 2), eventOf('w', 3), eventOf('v', 4)];
      const first = (await store.append(events.slice(0, 2), {}))!;
      const second = (await store.append([events[2]], first))!;
      const last = (await store.append([events[3]], second))!;
      const again = await reopened();
      expect(await eventsPast(again, {})).toEqual(events);
      expect(await eventsPast(again, first)).toEqual(events.slice(2));
      expect(await again.readEvents(last)).toEqual({ events: [], head: last });
      expect(await again.findEvents('key3w')).toEqual([events[2]]);
    });

    test('rewrites the events that hold a key, and its heads still hold', async () => {
      const { store, reopened } = await opened();
      const first = (await store.append([eventOf('w', 1, 'to be erased'), eventOf('w', 2)], {}))!;
      await store.rewriteEvents('key1w', (event) => ({ ...event, changes: [] }));
      await store.append([eventOf('w', 3)], first);
      const again = await reopened();
      expect((await eventsPast(again, {}))!.map(({ changes }) => changes.length)).toEqual([
        0, 1, 1,
      ]);
      expect(await eventsPast(again, first)).toEqual([eventOf('w', 3)]);
      expect(await again.findEvents('to be erased')).toEqual([]);
    });

    test('knows a head that it never had', async () => {
      const [{ store }, { store: other }] = [await opened(), await opened()];
      const head = (await store.append([eventOf('v', 1)], {}))!;
      const [[part, size]] = Object.entries(head);
      expect(await store.readEvents({ [part]: size + 1 })).toBeUndefined();
      await other.append([eventOf('w', 1), eventOf('w', 2)], {});
      expect(await other.readEvents(head)).toBeUndefined();
    });
  });

test('a database on another machine needs TLS unless its address says otherwise', () => {
  const sslOf = (address: string) => !!databaseAt(`postgres://u:secret@${address}`).config.ssl;
  expect(['db.test/x', '127.0.0.1.test/x', 'localhost/x?host=db.test'].map(sslOf)).not.toContain(
    false,
  );
  expect(['localhost/x', '127.0.0.1/x', 'db.test/x?sslmode=disable'].map(sslOf)).not.toContain(
    true,
  );
  expect(databaseAt('postgres://u:secret@db.test:5/x').location).toBe('postgres://db.test:5/x');
});

describe.skipIf(isSkipped)('PostgreSQL', () => {
  async function closedProject() {
    const project = await projectWith(
      madeUpEssays(3, (index) => ({ prompt: `${index} ${AWKWARD}` })),
      ['Ana', 'Ben', 'Cem'],
    );
    await project.score('Ana', project.keyOf('e1'), 3, { note: AWKWARD });
    const { store, state } = project.workspace.project!;
    const facts = {
      folder: store.location,
      state,
      trait: project.trait(),
      e1: project.keyOf('e1'),
    };
    await project.as()('projects.close');
    return facts;
  }

  async function twoServers() {
    const [project, address] = [await closedProject(), await postgres.newDatabase()];
    await moveProject(project.folder, address);
    const [one, two] = [emptyCore(), emptyCore()];
    for (const { workspace } of [one, two]) await workspace.use(await openPlace(address));
    return { ...project, address, one, two };
  }

  test('of appends on one head, exactly one is stored', async () => {
    const address = await postgres.newDatabase();
    const stores = await Promise.all(range(4).map(() => PostgresStore.open(address)));
    let head: LogHead = {};
    for (const seq of [1, 2, 3]) {
      const heads = await Promise.all(
        stores.map((store, at) => store.append([eventOf(`w${at}`, seq)], head)),
      );
      expect(heads.filter(Boolean)).toHaveLength(1);
      head = heads.find(Boolean)!;
    }
    expect(await eventsPast(stores[0], {})).toHaveLength(3);
    await Promise.all(stores.map((store) => store.close()));
  });

  test('processes that change one row at once lose no change', async () => {
    const { one, two } = await twoServers();
    const projects = [one.workspace.project!, two.workspace.project!];
    await Promise.all(
      range(60).map((at) =>
        projects[at % 2].commit('a', 'test', (state) => [
          put('prompts', 'tally', { text: `${state.prompts.get('tally')?.text ?? ''}|` }),
        ]),
      ),
    );
    await Promise.all(projects.map((project) => project.refresh()));
    expect(projects[0].state.prompts.get('tally')!.text).toHaveLength(60);
    expect(toSnapshot(projects[0].state)).toEqual(toSnapshot(projects[1].state));
  });

  test('a process that loses a race gets the next turn', async () => {
    const { one, two } = await twoServers();
    const rivals: Promise<void>[] = [];
    await one.workspace.project!.commit('a', 'test', async () => {
      const edit = put('prompts', 'rival', { text: String(rivals.length) });
      if (rivals.length < 10) rivals.push(two.workspace.project!.commit('b', 'test', () => [edit]));
      await (rivals.length === 1 ? rivals[0] : delay(300));
      return [put('prompts', 'slow', { text: '' })];
    });
    await Promise.all(rivals);
    expect(rivals).toHaveLength(2);
  });

  test('two servers cannot both give away the last read', async () => {
    const { one, two, e1, trait } = await twoServers();
    const input = { essay: e1, change: { scores: { [trait]: 3 } } };
    const saves = await Promise.allSettled([
      one.as('Ben')('annotate.save', input),
      two.as('Cem')('annotate.save', input),
    ]);
    expect(saves.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test('new essays, notices, links and their revoking reach the other server unasked', async () => {
    const { one, two } = await twoServers();
    const heard = vi.fn();
    two.workspace.listeners.add(heard);
    await one.lead('essays.import', { files: [recordsFile([{ id: 'new', text: 'Brand new.' }])] });
    await expect.poll(() => heard.mock.calls.length, { timeout: 10_000 }).toBeGreaterThan(0);
    const { state, textOf } = two.workspace.project!;
    expect(textOf([...state.essays.keys()].at(-1)!)).toBe('Brand new.');

    await share(two.workspace, { host: '127.0.0.1', port: 0 });
    const ana = guestOf((await two.lead('sharing.invite', { people: ['Ana'] }))[0].link);
    const { ended } = await ana.listen();
    await one.lead('sharing.revoke', { person: 'Ana' });
    await ended;
    await expect(ana.call('annotate.open')).rejects.toThrow('does not let you in');
  });

  test('through a crash of the database nothing saved is lost, and the servers go on', async () => {
    const { one, two, e1, address } = await twoServers();
    const note = (text: string) =>
      one.as('Ana')('annotate.save', { essay: e1, change: { note: text } });
    const stored = () => [...two.workspace.project!.state.reads.values()][0].note;
    await note('before');
    await postgres.halt();
    await expect(note('during')).rejects.toMatchObject({ code: 'storage' });
    await postgres.start();
    expect(halfpoint('export', address).stdout).toContain('before');
    await note('after');
    await expect.poll(stored, { timeout: 20_000 }).toBe('after');
  });

  test('an event that was stored though its answer was lost is not stored again', async () => {
    const { one, e1 } = await twoServers();
    const { store } = one.workspace.project!;
    const append = store.append.bind(store);
    vi.spyOn(store, 'append').mockImplementationOnce((...args) =>
      append(...args).then(() => Promise.reject(new Error('Connection lost'))),
    );
    vi.spyOn(console, 'error').mockImplementationOnce(() => {});
    const save = () => one.as('Ana')('annotate.save', { essay: e1, change: { note: 'only once' } });
    await expect(save()).rejects.toThrow('Connection lost');
    await save();
    expect(await store.findEvents('only once')).toHaveLength(1);
  });

  test('one command moves a project there and back, whole', async () => {
    const [{ folder, state }, address] = [await closedProject(), await postgres.newDatabase()];
    const exported = halfpoint('export', folder).stdout;
    const back = join(scratchFolder(), 'back');
    expect(halfpoint('move', folder, address).status).toBe(0);
    expect(halfpoint('export', folder).stderr).toContain('has moved to postgres://127.0.0.1');
    expect(halfpoint('export', address).stdout).toBe(exported);
    expect(JSON.parse(halfpoint('agreement', address, '--json').stdout).leftOut).toBe(3);
    expect(halfpoint('move', address, back).status).toBe(0);
    expect(halfpoint('export', address).stderr).toContain(`has moved to ${back}`);
    const project = await openPlace(back);
    expect(toSnapshot(project.state)).toEqual(toSnapshot(state));
    await project.close();
    await moveProject(back, address);
    expect(halfpoint('export', address).stdout).toBe(exported);
  });

  test('a move that cannot be made changes nothing', async () => {
    const [{ address }, { folder }] = [await twoServers(), await closedProject()];
    const back = join(scratchFolder(), 'back');
    await expect(moveProject(address, back)).rejects.toThrow('Stop its servers');
    expect(existsSync(back)).toBe(false);
    const taken = await postgres.newDatabase();
    await expect(openPlace(taken)).rejects.toThrow('holds no project');
    await moveProject(folder, taken, { keepOpen: true });
    await expect(moveProject(folder, taken)).rejects.toThrow('already holds a project');
    await expect(moveProject(taken, folder)).rejects.toThrow('is not empty');
    const latin = await postgres.newDatabase("TEMPLATE template0 ENCODING 'LATIN1'");
    await expect(moveProject(folder, latin)).rejects.toThrow('UTF8');
    const { stderr } = halfpoint('move', folder, `${taken.replace('@', ':hush@')}x`);
    expect(stderr).toContain('Create the database first');
    expect(stderr).not.toContain('hush');
    for (const place of [folder, taken]) await (await openPlace(place)).close();
  });
});
