/** The same app in a browser, for this machine only. Whoever has its secret may be anyone. */
import { answer } from '#core/dispatch';
import { newSecret } from '#core/invitations';
import type { Workspace } from '#core/workspace';
import { createAdaptorServer } from '@hono/node-server';
import { bearerAuth } from 'hono/bearer-auth';
import type { Server } from 'node:http';
import {
  answerBody,
  door,
  hangUp,
  listen,
  LOOPBACK,
  MAX_BODY_MB,
  refusal,
  send,
  streamNotices,
} from './http';

const routes = (workspace: Workspace, secret: string) =>
  door((app) => {
    // A foreign Host is a site whose name was pointed at this machine; a foreign Origin, another page.
    app.use(async (c, next) => {
      const [host, origin] = [c.req.header('host'), c.req.header('origin')];
      const port = c.env.incoming.socket.localPort;
      const isOurs = host === `${LOOPBACK}:${port}` || host === `localhost:${port}`;
      if (isOurs && (origin === undefined || origin === `http://${host}`)) return next();
      return send(c, refusal('forbidden', 'Halfpoint answers only its own pages on this machine.'));
    });
    const message = refusal(
      'uninvited',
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
    app.post('/api/call', (c) => answerBody(c, MAX_BODY_MB, (call) => answer(workspace, call)));
    app.get('/api/notices', (c) =>
      streamNotices(c.env, ({ send }) => {
        workspace.listeners.add(send);
        return () => workspace.listeners.delete(send);
      }),
    );
  });

/** The secret rides in the fragment of the address, which a browser sends to no one. */
export async function serve(workspace: Workspace, port: number) {
  const secret = newSecret();
  const server = createAdaptorServer({ fetch: routes(workspace, secret).fetch }) as Server;
  return {
    address: `http://${LOOPBACK}:${await listen(server, LOOPBACK, port)}/#${secret}`,
    close: () => hangUp(server),
  };
}
