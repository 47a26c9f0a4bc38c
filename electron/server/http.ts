/** What both HTTP doors have: the app's pages, calls, and a stream of notices. */
import { rendererFolder } from '#core/install';
import { errorCode } from '#core/storage/diskErrors';
import { CONTENT_POLICY, PULSE_MS } from '#shared/api/doors';
import type { Notice, Reply } from '#shared/api/protocol';
import { UserError, type ErrorCode } from '#shared/domain/errors';
import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { memoize } from 'es-toolkit';
import { Hono, type Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';

export const LOOPBACK = '127.0.0.1';
export const MAX_BODY_MB = 400;
/** A listener that has left this much unread is gone. */
const MAX_UNSENT_BYTES = 2 ** 20;

const STATUS: Record<ErrorCode, ContentfulStatusCode> = {
  invalid: 400,
  uninvited: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  cancelled: 409,
  internal: 500,
  offline: 503,
  storage: 507,
};

export type Door<Variables extends object = object> = {
  Bindings: HttpBindings;
  Variables: Variables;
};

export const refusal = (code: ErrorCode, message: string): Reply => ({ error: { code, message } });

export const send = (c: Context, reply: Reply, status?: ContentfulStatusCode): Response =>
  c.json(reply, status ?? ('error' in reply ? STATUS[reply.error.code] : 200), {
    'cache-control': 'no-store',
  });

const pages = memoize(() => serveStatic({ root: rendererFolder }));

/** `addRoutes` adds those under /api; all else is the app's own files. */
export function door<Variables extends object>(addRoutes: (app: Hono<Door<Variables>>) => void) {
  const app = new Hono<Door<Variables>>();
  addRoutes(app);
  app.use(secureHeaders({ strictTransportSecurity: false }), async (c, next) => {
    await next();
    c.header('content-security-policy', CONTENT_POLICY);
    // Assets have their hash in their name.
    const isAsset = c.res.ok && c.req.path.startsWith('/assets/');
    c.header('cache-control', isAsset ? 'max-age=31536000, immutable' : 'no-cache');
  });
  app.use((c, next) => pages()(c, next));
  return app;
}

/** Read from Node's own stream: a web Request around it would cost more than a save does. */
async function bodyOf(incoming: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  if (Number(incoming.headers['content-length']) > maxBytes) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    if ((size += chunk.length) > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const PIECE_LENGTH = 2 ** 18;

function isLongFile(value: unknown): value is { text: string } {
  const text = (value as { text?: unknown } | undefined)?.text;
  return typeof text === 'string' && text.length > PIECE_LENGTH;
}

/** A reply's JSON. An export of 100 MB, encoded at one go, would hold up every other call. */
async function* inPieces({ text, ...rest }: { text: string }): AsyncGenerator<string> {
  const end = '"}}';
  yield JSON.stringify({ value: { ...rest, text: '' } }).slice(0, -end.length);
  for (let at = 0; at < text.length; at += PIECE_LENGTH) {
    yield JSON.stringify(text.slice(at, at + PIECE_LENGTH)).slice(1, -1);
    await setImmediate();
  }
  yield end;
}

export async function answerBody(
  c: Context,
  megabytes: number,
  answer: (call: unknown) => Promise<Reply>,
) {
  let call: unknown;
  try {
    const body = await bodyOf(c.env.incoming, megabytes * 2 ** 20);
    if (!body) return send(c, refusal('invalid', `A call can carry at most ${megabytes} MB.`), 413);
    call = JSON.parse(body.toString());
  } catch {
    return send(c, refusal('invalid', 'The body of a call must be JSON.'));
  }
  const reply = await answer(call);
  if (!('value' in reply && isLongFile(reply.value))) return send(c, reply);
  const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' };
  c.env.outgoing.writeHead(200, headers);
  // It fails only if the caller has gone.
  await pipeline(inPieces(reply.value), c.env.outgoing).catch(() => {});
  return RESPONSE_ALREADY_SENT;
}

export interface NoticeStream {
  send(notice: Notice): void;
  end(): void;
}

/** A notice a line until either end hangs up. `subscribe` returns the way to stop. */
export function streamNotices(
  { outgoing }: HttpBindings,
  subscribe: (stream: NoticeStream) => () => void,
): Response {
  if (outgoing.destroyed) return RESPONSE_ALREADY_SENT;
  outgoing.writeHead(200, {
    'content-type': 'application/x-ndjson',
    'cache-control': 'no-store, no-transform',
    // Otherwise nginx holds lines back until its buffer is full.
    'x-accel-buffering': 'no',
  });
  const end = () => void outgoing.destroy();
  const send = (notice: Notice) => {
    if (outgoing.writableLength > MAX_UNSENT_BYTES) end();
    else outgoing.write(`${JSON.stringify(notice)}\n`);
  };
  const pulse = setInterval(() => send({ type: 'pulse' }), PULSE_MS);
  const unsubscribe = subscribe({ send, end });
  outgoing.once('close', () => {
    clearInterval(pulse);
    unsubscribe();
  });
  // Anything may have happened while this page was not listening.
  send({ type: 'project' });
  return RESPONSE_ALREADY_SENT;
}

/** Resolves with the port once the server listens. */
export async function listen(server: Server, host: string, port: number): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new UserError(
      ['EADDRINUSE', 'EACCES'].includes(errorCode(error) ?? '')
        ? `Port ${port} is taken or not allowed. Choose another port.`
        : `${host} is not an address of this machine. Choose one that is.`,
    );
  });
  return (server.address() as AddressInfo).port;
}

export function hangUp(server: Server): void {
  server.close();
  server.closeAllConnections();
}
