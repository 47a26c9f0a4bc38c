/** Reaching PostgreSQL, and wording its failures. */
import { UserError } from '#shared/domain/errors';
import type { ClientConfig } from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';
import { isLoopback } from '../loopback';
import { isDatabase } from '../place';
import { errorCode } from './diskErrors';

const CONNECT_MS = 10_000;

export interface Database {
  config: ClientConfig;
  /** Without the password, for messages. */
  location: string;
}

/** A database on another machine is reached over verified TLS unless its address says otherwise. */
export function databaseAt(address: string): Database {
  let config: ClientConfig;
  try {
    if (!isDatabase(address)) throw new Error();
    config = parseIntoClientConfig(address);
  } catch {
    throw new UserError(
      'Give the database as postgres://USER:PASSWORD@HOST:PORT/NAME. In a password, write / ? # as %2F %3F %23.',
    );
  }
  const host = config.host || process.env.PGHOST || 'localhost';
  const isNear = host.startsWith('/') || isLoopback(host);
  const ssl = config.ssl ?? (isNear || process.env.PGSSLMODE ? undefined : true);
  return {
    config: {
      ...config,
      ssl,
      application_name: 'Halfpoint',
      connectionTimeoutMillis: CONNECT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: CONNECT_MS,
    },
    location: `postgres://${host}${config.port ? `:${config.port}` : ''}/${config.database ?? ''}`,
  };
}

const ADVICE: Record<string, string> = {
  ECONNREFUSED: 'Check that PostgreSQL is running there.',
  '28P01': 'Check the user and the password.',
  '3D000': 'Create the database first, as with createdb.',
  '42501': 'Make that user the owner of the database.',
};

export function databaseError({ location }: Database, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const cause = (error as Error).message || errorCode(error);
  const advice = /SSL|certificate/i.test(cause ?? '')
    ? 'Essays go to another machine only over TLS. Name its authority with ?sslrootcert=FILE, or add ?sslmode=disable if that network is yours alone.'
    : (ADVICE[errorCode(error) ?? ''] ?? 'Try again when it is back.');
  return new UserError(`Could not use ${location}: ${cause}. ${advice}`, 'storage');
}
