/** The same app in a browser, for this machine only. */
import { answer } from '#core/dispatch';
import { rendererFolder } from '#core/install';
import type { Workspace } from '#core/workspace';
import { CONTENT_POLICY } from '#shared/api/doors';
import type { Notice, Reply } from '#shared/api/protocol';
import { UserError, type ErrorCode } from '#shared/domain/errors';
import { createAdaptorServer } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { stream } from 'hono/streaming';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

const LOOPBACK = '127.0.0.1';
const MAX_BODY_MB = 400;

const STATUS: Record<ErrorCode, ContentfulStatusCode> = {
  invalid: 400,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  cancelled: 409,
  internal: 500,
  offline: 503,
  storage: 507,
};

const refusal = (code: ErrorCode, message: string): Reply => ({ error: { code, message } });

function routes(workspace: Workspace, secret: string, port: () => number): Hono {
  const app = new Hono();
  // A foreign Host is a site whose name was pointed at this machine; a foreign Origin, another page.
  app.use(async (c, next) => {
    const [host, origin] = [c.req.header('host'), c.req.header('origin')];
    const isOurs = host === `${LOOPBACK}:${port()}` || host === `localhost:${port()}`;
    if (!isOurs || (origin !== undefined && origin !== `http://${host}`))
      return c.json(
        refusal('forbidden', 'Halfpoint answers only its own pages on this machine.'),
        403,
      );
    await next();
    c.header('content-security-policy', CONTENT_POLICY);
  });
  app.use(secureHeaders({ strictTransportSecurity: false }));

  const message = refusal(
    'forbidden',
    'Open the whole address that Halfpoint printed, secret included.',
  );
  app.use(
    '/api/*',
    bearerAuth({
      token: secret,
      noAuthenticationHeader: { message },
      invalidAuthenticationHeader: { message },
      invalidToken: { message },
    }),
  );
  app.post(
    '/api/call',
    bodyLimit({
      maxSize: MAX_BODY_MB * 2 ** 20,
      onError: (c) =>
        c.json(refusal('invalid', `A call can carry at most ${MAX_BODY_MB} MB.`), 413),
    }),
    async (c) => {
      const reply = await c.req.json().then(
        (call) => answer(workspace, call),
        () => refusal('invalid', 'The body of a call must be JSON.'),
      );
      c.header('cache-control', 'no-store');
      return c.json(reply, 'error' in reply ? STATUS[reply.error.code] : 200);
    },
  );
  app.get('/api/notices', (c) => {
    c.header('content-type', 'application/x-ndjson');
    return stream(c, async (lines) => {
      const send = (notice: Notice) => void lines.writeln(JSON.stringify(notice));
      workspace.listeners.add(send);
      // Anything may have happened while this page was not listening.
      send({ type: 'project' });
      await new Promise<void>((done) => lines.onAbort(done));
      workspace.listeners.delete(send);
    });
  });
  app.use(serveStatic({ root: rendererFolder }));
  return app;
}

/** The secret rides in the fragment of the address, which a browser sends to no one. */
export async function serve(workspace: Workspace, port: number) {
  const secret = randomBytes(24).toString('base64url');
  const boundPort = () => (server.address() as AddressInfo).port;
  const server = createAdaptorServer({
    fetch: routes(workspace, secret, boundPort).fetch,
  }) as Server;
  await once(server.listen(port, LOOPBACK), 'listening').catch(() => {
    throw new UserError(`Port ${port} is taken or not allowed. Choose another with --port.`);
  });
  return {
    address: `http://${LOOPBACK}:${boundPort()}/#${secret}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
