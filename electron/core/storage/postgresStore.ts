import { UserError } from '#shared/domain/errors';
import type { ProjectEvent } from '#shared/log/event';
import { Client, Pool, type PoolClient, type QueryResultRow } from 'pg';
import { newKey } from '../keys';
import { databaseAt, databaseError, type Database } from './database';
import type { LogHead, Store } from './store';

const CHANNEL = 'halfpoint';
const RECONNECT_MS = 1000;
/** A process that hangs while it is its turn holds up the others no longer than this. */
const TURN_MS = 2000;
/** Advisory locks: while tables are made, shared by each process that is there, and for a turn. */
const [MAKING_TABLES, IN_USE, TURN] = [0x68616c66, 0x68616c67, 0x68616c68];

/**
 * Bodies are JSON kept as text: `jsonb` refuses the NUL and the lone surrogates that essays can
 * hold. The one row of the head counts the events, and names the log anew when it is replaced.
 */
const TABLES = `
  SELECT pg_advisory_xact_lock(${MAKING_TABLES});
  CREATE TABLE IF NOT EXISTS halfpoint_documents (name text PRIMARY KEY, body text NOT NULL);
  CREATE TABLE IF NOT EXISTS halfpoint_events (position bigint PRIMARY KEY, body text NOT NULL);
  CREATE TABLE IF NOT EXISTS halfpoint_head (log text NOT NULL, position bigint NOT NULL);
  INSERT INTO halfpoint_head SELECT md5(random()::text), 0 WHERE NOT EXISTS (SELECT FROM halfpoint_head)`;

/** One statement, so that the check, the events and the word to the other processes commit together. */
const APPEND = `
  WITH turn AS MATERIALIZED (
    SELECT CASE WHEN NOT $5 THEN pg_advisory_xact_lock_shared(${TURN}) END
  ), moved AS (
    UPDATE halfpoint_head SET position = position + cardinality($3::text[]) FROM turn
    WHERE position = $2 AND (log = $1 OR position = 0) RETURNING log, position
  ), added AS (
    INSERT INTO halfpoint_events SELECT $2 + place, body
    FROM moved, unnest($3::text[]) WITH ORDINALITY AS bodies (body, place)
  )
  SELECT log, position, pg_notify('${CHANNEL}', $4) FROM moved`;

const RESERVE = `
  BEGIN;
  SET LOCAL idle_in_transaction_session_timeout = ${TURN_MS};
  SELECT pg_advisory_xact_lock(${TURN})`;

const READ = `
  SELECT log, head.position, body FROM halfpoint_head AS head
  LEFT JOIN halfpoint_events AS events ON events.position > $1`;

/** “Saved” must mean on the database's disk, whatever its own default. */
const COMMIT_DURABLY = `
  SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') = 'off'`;

interface HeadRow {
  log: string;
  position: string;
}

const headOf = ({ log, position }: HeadRow): LogHead => (+position ? { [log]: +position } : {});
const partsOf = (head: LogHead): [log: string, position: number] =>
  Object.entries(head)[0] ?? ['', 0];

/** A project in PostgreSQL, which any number of processes can have open at once. */
export class PostgresStore implements Store {
  readonly location: string;
  private readonly pool: Pool;
  private readonly ownName = newKey();
  private readonly watchers = new Set<() => void>();
  private readonly prepared = new WeakSet<PoolClient>();
  private listening?: Client;
  private isClosed = false;
  private hasTurn = false;

  private constructor(private readonly database: Database) {
    this.location = database.location;
    this.pool = new Pool({ ...database.config, max: 4 });
    // A lost connection fails its query, or is dropped from the pool while idle.
    this.pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  /** With `alone`, it is refused while another process has the project open, and keeps others out. */
  static async open(address: string, { alone = false } = {}): Promise<PostgresStore> {
    const store = new PostgresStore(databaseAt(address));
    try {
      await store.listen(alone);
      const [{ server_encoding: encoding }] = await store.query('SHOW server_encoding');
      if (!['UTF8', 'SQL_ASCII'].includes(encoding))
        throw new UserError(
          `${store.location} is in ${encoding}, which cannot hold every essay. Create it with the encoding UTF8.`,
        );
      await store.query(TABLES);
      return store;
    } catch (error) {
      await store.close();
      throw databaseError(store.database, error);
    }
  }

  private async listen(alone: boolean): Promise<void> {
    const client = (this.listening = new Client(this.database.config));
    client.on('error', () => {});
    client.on('notification', ({ payload }) => payload !== this.ownName && this.tellWatchers());
    await client.connect();
    const lock = `SELECT pg_try_advisory_lock${alone ? '' : '_shared'}(${IN_USE}) AS taken`;
    if (!(await client.query(lock)).rows[0].taken)
      throw new UserError(
        alone
          ? `${this.location} is open in a running Halfpoint. Stop its servers and try again.`
          : `${this.location} is being moved. Try again when that is done.`,
        'conflict',
      );
    await client.query(`LISTEN ${CHANNEL}`);
    client.once('end', () => this.listenAgain(alone));
    // Whatever came while nobody listened went untold.
    this.tellWatchers();
  }

  private listenAgain(alone: boolean): void {
    const retry = async () => {
      if (this.isClosed) return;
      await this.listen(alone).catch(() => {
        void this.listening?.end();
        this.listenAgain(alone);
      });
    };
    setTimeout(retry, RECONNECT_MS).unref();
  }

  private tellWatchers(): void {
    for (const watcher of this.watchers) watcher();
  }

  watch = (watcher: () => void): void => void this.watchers.add(watcher);

  private async query<Row extends QueryResultRow>(text: string, values?: unknown[], name?: string) {
    let client: PoolClient | undefined;
    try {
      client = await this.pool.connect();
      if (!this.prepared.has(client)) await client.query(COMMIT_DURABLY);
      this.prepared.add(client);
      const { rows } = await client.query<Row>({ text, values, name });
      client.release();
      return rows;
    } catch (error) {
      client?.release(true);
      throw databaseError(this.database, error);
    }
  }

  async readDocument<T>(name: string): Promise<T | undefined> {
    const [row] = await this.query('SELECT body FROM halfpoint_documents WHERE name = $1', [name]);
    return row && JSON.parse(row.body);
  }

  async writeDocument(name: string, value: unknown): Promise<void> {
    await this.query(
      'INSERT INTO halfpoint_documents VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET body = excluded.body',
      [name, JSON.stringify(value)],
    );
  }

  async removeDocument(name: string): Promise<void> {
    await this.query('DELETE FROM halfpoint_documents WHERE name = $1', [name]);
  }

  async listDocuments(): Promise<string[]> {
    return (await this.query('SELECT name FROM halfpoint_documents')).map((row) => row.name);
  }

  /** In one part: a moved project's rows are not in the order of their clocks. */
  async replay(take: (events: ProjectEvent[]) => void) {
    const { events, head } = (await this.readEvents({}))!;
    take(events);
    return head;
  }

  async readEvents(after: LogHead) {
    const [log, position] = partsOf(after);
    const rows = await this.query<HeadRow & { body: string | null }>(READ, [position], 'read');
    if (position && (rows[0].log !== log || +rows[0].position < position)) return undefined;
    const events = rows.flatMap(({ body }): ProjectEvent[] => (body ? [JSON.parse(body)] : []));
    return { events, head: headOf(rows[0]) };
  }

  async findEvents(key: string): Promise<ProjectEvent[]> {
    const find = 'SELECT body FROM halfpoint_events WHERE strpos(body, $1) > 0';
    return (await this.query(find, [key])).map((row) => JSON.parse(row.body));
  }

  async rewriteEvents(key: string, rewrite: (event: ProjectEvent) => ProjectEvent): Promise<void> {
    const find =
      'SELECT position, body, md5(body) FROM halfpoint_events WHERE strpos(body, $1) > 0';
    const update =
      'UPDATE halfpoint_events SET body = $3 WHERE position = $1 AND md5(body) = $2 RETURNING position';
    for (const { position, body, md5 } of await this.query(find, [key])) {
      const shorter = JSON.stringify(rewrite(JSON.parse(body)));
      // Another process has erased another essay from this event, which must not come back.
      if (!(await this.query(update, [position, md5, shorter])).length)
        return this.rewriteEvents(key, rewrite);
    }
  }

  async append(events: readonly ProjectEvent[], expected: LogHead) {
    const bodies = events.map((event) => JSON.stringify(event));
    const values = [...partsOf(expected), bodies, this.ownName, this.hasTurn];
    const [row] = await this.query<HeadRow>(APPEND, values, 'append');
    return row && headOf(row);
  }

  /** Only for fairness: an append still checks the head, so a turn that lapses does no harm. */
  async reserve(): Promise<() => void> {
    let client: PoolClient | undefined;
    try {
      client = await this.pool.connect();
      await client.query(RESERVE);
    } catch (error) {
      client?.release(true);
      throw databaseError(this.database, error);
    }
    this.hasTurn = true;
    return () => {
      this.hasTurn = false;
      client.query('ROLLBACK').then(() => client.release(), client.release);
    };
  }

  /** Takes away every document and event. */
  async clear(): Promise<void> {
    await this.query(`
      UPDATE halfpoint_head SET log = md5(random()::text), position = 0;
      TRUNCATE halfpoint_documents, halfpoint_events`);
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    await Promise.all([this.listening?.end(), this.pool.end()]);
  }
}
