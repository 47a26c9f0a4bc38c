import { linkText, parseLink } from '#shared/api/link';
import { UserError } from '#shared/domain/errors';
import { delay, range } from 'es-toolkit';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fingerprintOf } from '../../electron/server/certificate';
import { checkOptions, share } from '../../electron/server/teamServer';
import { halfpoint, madeUpEssays, startServer } from '../support/built';
import { LEAD, projectWith, scratchFolder } from '../support/core';
import { guestOf, type GuestClient } from '../support/guest';
import { freePort } from '../support/postgres';
import { sharedProject } from '../support/shared';

const HERE = { host: '127.0.0.1', port: 0 };
const changesIn = (notices: any[]) => notices.filter(({ type }) => type === 'changed').length;

describe('links', () => {
  const link = {
    url: 'https://a.test:8743/',
    secret: 'x-_y'.repeat(8),
    fingerprint: 'ab'.repeat(32),
  };
  const text = linkText(link);

  test.each([
    ['as it is', text],
    ['in a sentence', `Your link: <${text}>. Bye`],
    ['before another line', `${text}\nBye`],
    ['wrapped', `${text.slice(0, 72)}\r\n ${text.slice(72)}`],
  ])('are read %s', (_, pasted) => expect(parseLink(pasted)).toEqual(link));

  test.each([text.slice(0, -1), text.slice(0, 40), text.replace('https', 'http'), ''])(
    'are refused when cut or not HTTPS: %s',
    (pasted) => expect(() => parseLink(pasted)).toThrow('not a whole invitation link'),
  );

  test('are stored only as hashes, and outlast a restart with the same certificate', async () => {
    const { invite, workspace, home, reopen } = await sharedProject(madeUpEssays(1), ['Ana']);
    const ana = await invite('Ana');
    const { secret, url } = parseLink(ana.link);
    const files = readdirSync(home, { recursive: true }).map((name) => join(home, String(name)));
    for (const file of files.filter((path) => statSync(path).isFile()))
      expect(readFileSync(file, 'utf8')).not.toContain(secret);
    expect(statSync(join(home, 'certificate.json')).mode & 0o077).toBe(0);

    await reopen();
    expect(workspace.sharing).toBeUndefined();
    await expect(ana.call('sharing.welcome')).rejects.toThrow(/ECONN|hang up/);
    await share(workspace, { ...HERE, port: +new URL(url).port });
    expect(await ana.call('sharing.welcome')).toMatchObject({ name: 'Ana' });
  });

  test('revoking one ends its live connection, and no other', async () => {
    const { invite, lead } = await sharedProject([], ['Ana', 'Ben']);
    const [ana, ben] = [await invite('Ana'), await invite('Ben')];
    const [hers] = [await ana.listen(), await ben.listen()];
    const connected = async () =>
      (await lead('sharing.status')).people.flatMap((one: any) =>
        one.isConnected ? one.name : [],
      );
    expect(await connected()).toEqual(['Ana', 'Ben']);
    await lead('sharing.revoke', { person: 'Ana' });
    await hers.ended;
    await expect.poll(connected).toEqual(['Ben']);
  });
});

describe('the last open read', () => {
  async function race() {
    const project = await sharedProject(madeUpEssays(1), ['Ana', 'Ben', 'Cem', 'Dee']);
    const guests: GuestClient[] = [];
    for (const name of ['Ana', 'Ben', 'Cem', 'Dee']) guests.push(await project.invite(name));
    const essay = project.keyOf('e1');
    const save = (guest: GuestClient, change: object = { scores: { [project.trait()]: 3 } }) =>
      guest.call('annotate.save', { essay, change, cursor: { kind: 'sentence', index: 0 } });
    const open = async (guest: GuestClient) => (await guest.call('annotate.open')).reading?.key;
    return { ...project, guests, essay, save, open };
  }

  test('is shown to one reader only', async () => {
    const { guests, essay, open } = await race();
    const shown = await Promise.all(guests.map(open));
    expect(shown.sort()).toEqual([essay, essay, undefined, undefined]);
  });

  test('goes to one of those who save at once', async () => {
    const { guests, save, state } = await race();
    const saves = await Promise.allSettled(guests.map((guest) => save(guest)));
    expect(saves.filter(({ status }) => status === 'fulfilled')).toHaveLength(2);
    expect(state().reads.size).toBe(2);
  });

  test('is not given twice to calls that share a write', async () => {
    const { as, essay } = await race();
    const desks = await Promise.all(
      ['Ana', 'Ben', 'Cem', 'Dee'].map((name) => as(name)('annotate.open')),
    );
    expect(desks.map(({ reading }) => reading?.key)).toEqual([essay, essay, undefined, undefined]);
  });

  test('moves on from someone who went away, who is then told so', async () => {
    const { guests, essay, open, save } = await race();
    const [ana, ben, cem] = guests;
    await save(ana);
    await open(ben);
    await expect(save(cem)).rejects.toThrow('Another reader has taken');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31 * 60_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await open(cem)).toBe(essay);
    await expect(save(ben)).rejects.toThrow('Another reader has taken');
    await save(cem);
  });

  test('cannot be taken back by someone who skipped it', async () => {
    const { guests, open, save } = await race();
    const [ana, ben, cem] = guests;
    await save(ana, { skipped: true });
    await save(ben);
    await save(cem);
    expect(await open(ana)).toBeUndefined();
    await expect(save(ana, { skipped: null })).rejects.toThrow('Another reader has taken');
  });
});

test('saves that wait together share a write, yet each reader’s keep their order', async () => {
  const { as, state, workspace, keyOf, trait } = await sharedProject(madeUpEssays(3), [
    'Ana',
    'Ben',
    'Cem',
  ]);
  const append = vi.spyOn(workspace.project!.store, 'append');
  const saveAll = (scores: number[]) =>
    Promise.allSettled(
      ['Ana', 'Ben', 'Cem'].flatMap((name, at) =>
        scores.map((score) =>
          as(name)('annotate.save', {
            essay: keyOf(`e${at + 1}`),
            change: { scores: { [trait()]: score } },
          }),
        ),
      ),
    );
  const stored = () => [...state().reads.values()].map(({ scores }) => scores[trait()]);
  await saveAll([3]);
  append.mockClear();
  const outcomes = await saveAll([4, 99, 3]);
  expect(outcomes.filter(({ status }) => status === 'rejected')).toHaveLength(3);
  expect(stored()).toEqual([3, 3, 3]);
  expect(append.mock.calls.flatMap(([events]) => events)).toHaveLength(6);
  expect(append.mock.calls.length).toBeLessThan(6);

  append.mockRejectedValue(new UserError('The disk is full.', 'storage'));
  expect((await saveAll([1])).map(({ status }) => status)).not.toContain('fulfilled');
  expect(stored()).toEqual([3, 3, 3]);
});

describe('notices', () => {
  test('a burst of work reaches the lead and its author soon, and idle readers seldom', async () => {
    const names = range(30).map((index) => `Reader ${index}`);
    const { invite, score, state } = await sharedProject(madeUpEssays(40), names);
    const guests: GuestClient[] = [];
    for (const name of [LEAD, ...names]) guests.push(await invite(name));
    const streams = await Promise.all(guests.map((guest) => guest.listen()));
    const [lead, author, ...idle] = streams.map(({ notices }) => notices);
    await expect.poll(() => changesIn(lead), { timeout: 10_000 }).toBeGreaterThan(0);
    const [start, before] = [performance.now(), changesIn(lead)];
    for (const essay of state().essays.keys()) await score(names[0], essay, 3);
    await expect.poll(() => changesIn(lead), { timeout: 10_000 }).toBeGreaterThan(before);
    await expect.poll(() => changesIn(author), { timeout: 10_000 }).toBeGreaterThan(0);
    await expect.poll(() => idle.every(changesIn), { timeout: 20_000 }).toBe(true);
    const seconds = (performance.now() - start) / 1000;
    for (const notices of idle) expect(changesIn(notices)).toBeLessThanOrEqual(1 + seconds / 6);
  });

  test('of jobs go only to whoever started them, who alone can cancel them', async () => {
    const { invite, workspace, lead, state } = await sharedProject([], ['Ana', 'Ben']);
    for (const person of ['Ana', 'Ben']) await lead('team.update', { person, role: 'adjudicator' });
    const [ana, ben] = [await invite('Ana'), await invite('Ben')];
    const [hers, his] = [await ana.listen(), await ben.listen()];
    const running = workspace.jobs
      .of([...state().invitations.keys()][0])
      .run('test', 'Her job', ({ signal }) => delay(60_000, { signal }).catch(() => 'cancelled'));
    const [{ id }] = await ana.call('jobs.list');
    await ben.call('jobs.cancel', { id });
    expect(await ben.call('jobs.list')).toEqual([]);
    expect(await lead('jobs.list')).toHaveLength(1);
    await ana.call('jobs.cancel', { id });
    expect(await running).toBe('cancelled');
    expect(JSON.stringify(hers.notices)).toContain('Her job');
    expect(his.notices.map(({ type }) => type)).not.toContain('jobs');
  });
});

describe('guests', () => {
  test('are not told this machine’s paths when storage fails', async () => {
    const { invite, workspace, home, lead } = await sharedProject(madeUpEssays(1), ['Ana']);
    const ana = await invite('Ana');
    const append = vi.spyOn(workspace.project!.store, 'append');
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    for (const error of [new UserError(`${home} is full.`, 'storage'), new Error(home)]) {
      append.mockRejectedValue(error);
      await expect(lead('annotate.open')).rejects.toThrow(home);
      const { message } = await ana.call('annotate.open').catch((refusal) => refusal);
      expect(message).toMatch(/storage|went wrong/);
      expect(message).not.toContain(home);
    }
  });

  test('meet limits of size, pages and rate that hold up nobody else', async () => {
    const { invite } = await sharedProject([], ['Ana', 'Ben']);
    const [ana, ben] = [await invite('Ana'), await invite('Ben')];
    expect(await ana.post('{')).toMatchObject({ status: 400 });
    expect(await ana.post('['.repeat(200_000) + ']'.repeat(200_000))).toMatchObject({
      status: 400,
    });
    expect(await ana.post(' '.repeat(2 ** 20 + 1))).toMatchObject({ status: 413 });
    const chunked = { 'transfer-encoding': 'chunked' };
    expect(await ana.post(' '.repeat(2 ** 20 + 1), chunked)).toMatchObject({ status: 413 });
    ana.close();
    const pages = await Promise.all(range(21).map(() => ana.listen()));
    expect(pages.filter(({ status }) => status === 429)).toHaveLength(1);

    vi.useFakeTimers({ toFake: ['Date', 'setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const statuses = [];
    for (let calls = 0; calls < 1001; calls++)
      statuses.push((await ben.post('{"method":"sharing.welcome"}')).status);
    expect(statuses.indexOf(429)).toBe(1000);
    expect(await ana.call('sharing.welcome')).toMatchObject({ name: 'Ana' });
  });
});

describe('encryption', () => {
  test('the team’s port does not speak plain HTTP', async () => {
    const { workspace } = await sharedProject([], []);
    await expect(fetch(workspace.sharing!.address.url.replace('https', 'http'))).rejects.toThrow();
  });

  test('the user’s own certificate is served, and named in links unless an authority signed it', async () => {
    const { workspace, home, lead } = await projectWith([], ['Ana']);
    const options = { keyType: 'ec', algorithm: 'sha256' } as const;
    const own = await generate([{ name: 'commonName', value: 'Own' }], options);
    const ca = { key: own.private, cert: own.cert };
    const signed = await generate([{ name: 'commonName', value: 'a.test' }], { ...options, ca });
    const [cert, key] = [join(home, 'cert.pem'), join(home, 'key.pem')];
    async function shareWith(certText: string, keyText: string) {
      workspace.setSharing(undefined);
      writeFileSync(cert, certText);
      writeFileSync(key, keyText);
      await share(workspace, { ...HERE, cert, key });
      return (await lead('sharing.invite', { people: ['Ana'] }))[0].link;
    }
    const link = await shareWith(own.cert, own.private);
    expect(parseLink(link).fingerprint).toBe(fingerprintOf(own.cert));
    expect(await guestOf(link).call('sharing.welcome')).toMatchObject({ name: 'Ana' });
    expect(await shareWith(signed.cert, signed.private)).not.toContain('certificate');
    await expect(shareWith(own.cert, signed.private)).rejects.toThrow(
      'not a certificate and its key',
    );
  });

  test('behind a proxy, links name the proxy, and clear text stays on this machine', async () => {
    const { workspace, lead } = await projectWith([], ['Ana']);
    const proxied = {
      ...HERE,
      behindProxy: true,
      url: 'https://a.test/essays',
      port: await freePort(),
    };
    await expect(share(workspace, { ...proxied, url: 'http://a.test' })).rejects.toThrow(
      'https://',
    );
    await expect(share(workspace, { ...proxied, url: undefined })).rejects.toThrow('--url');
    await share(workspace, proxied);
    expect(() => checkOptions({ ...proxied, host: 'a.test' })).toThrow('clear text');
    const { url, secret } = parseLink((await lead('sharing.invite', { people: ['Ana'] }))[0].link);
    expect(url).toBe('https://a.test/essays/');
    const response = await fetch(`http://127.0.0.1:${proxied.port}/api/call`, {
      method: 'POST',
      headers: { authorization: `Bearer ${secret}` },
      body: '{"method":"sharing.welcome"}',
    });
    expect(await response.json()).toMatchObject({ value: { name: 'Ana' } });
  });
});

describe('serve', () => {
  async function folderOfProject() {
    const { workspace, as } = await projectWith(madeUpEssays(1));
    const { location } = workspace.project!.store;
    await as()('projects.close');
    return location;
  }

  test('shares nothing unless asked to', async () => {
    const folder = await folderOfProject();
    expect(halfpoint('serve', folder, '--invite', 'Ana').stderr).toContain('Add --host');
    const server = await startServer(scratchFolder(), folder);
    onTestFinished(() => server.stop());
    expect((await server.call(LEAD, 'sharing.status')).address).toBeUndefined();
  });

  test('--host with --invite prints a lead’s link, and the two doors keep their secrets apart', async () => {
    const args = ['--host', '127.0.0.1', '--port', '0', '--invite', 'Ana'];
    const server = await startServer(scratchFolder(), await folderOfProject(), ...args);
    onTestFinished(() => server.stop());
    const link = await server.nextLine();
    expect((await guestOf(link).call('project.overview')).me).toMatchObject({
      name: 'Ana',
      role: 'lead',
    });
    const own = link.replace(/join=[\w-]+/, `join=${new URL(server.address).hash.slice(1)}`);
    await expect(guestOf(own).call('project.overview')).rejects.toThrow('does not let you in');
    const headers = { authorization: `Bearer ${parseLink(link).secret}` };
    expect((await fetch(`${server.origin}/api/notices`, { headers })).status).toBe(401);
  });
});
