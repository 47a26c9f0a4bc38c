/** A real PostgreSQL of the test's own, on a temporary folder and a free loopback port. */
import { delay } from 'es-toolkit';
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { findProgram } from './programs';

const DEBIAN = '/usr/lib/postgresql';

const initdb = () =>
  findProgram('initdb') ??
  (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
    .map((version) => join(DEBIAN, version, 'bin/initdb'))
    .findLast(existsSync);

/** Whether what needs PostgreSQL must be skipped. In CI its absence is a failure. */
export function lacksPostgres(): boolean {
  if (initdb()) return false;
  if (process.env.CI) throw new Error('PostgreSQL is required in CI but is not installed.');
  console.warn('Skipping what needs PostgreSQL, which is not installed.');
  return true;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'halfpoint-postgres-'));
  const user = { ...unprivileged(), cwd: folder };
  if (user.uid) chownSync(folder, user.uid, user.gid!);
  const made = ['-D', folder, '-U', 'halfpoint', '-A', 'trust', '-E', 'UTF8', '--no-locale', '-N'];
  execFileSync(initdb()!, made, user);
  const port = await freePort();
  const addressOf = (name: string) => `postgres://halfpoint@127.0.0.1:${port}/${name}`;
  let server: ChildProcess;
  let databases = 0;

  async function sql(text: string, address = addressOf('postgres')) {
    const client = new pg.Client(address);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  async function start() {
    const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
    server = spawn(join(dirname(initdb()!), 'postgres'), args, { ...user, stdio: 'ignore' });
    for (let tries = 0; tries < 300; tries++) {
      if (await sql('SELECT').catch(() => undefined)) return;
      await delay(100);
    }
    throw new Error('PostgreSQL did not start.');
  }

  /** As in a crash: nothing is flushed. */
  async function halt() {
    if (server.kill('SIGQUIT')) await once(server, 'exit');
  }

  await start();
  return {
    sql,
    start,
    halt,
    async newDatabase(options = '') {
      const name = `project${++databases}`;
      await sql(`CREATE DATABASE ${name} ${options}`);
      return addressOf(name);
    },
    async stop() {
      await halt();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;
