import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../support/built';
import { scratchFolder } from '../support/core';

test('serve answers only its own pages, and only with the secret', async () => {
  const { origin, headers, stop } = await startServer(scratchFolder());
  onTestFinished(() => stop());
  const { port, hostname } = new URL(origin);
  const statusOf = (path: string, sent: object, body?: string) =>
    new Promise((resolve, reject) =>
      request(
        { hostname, port, path, method: body ? 'POST' : 'GET', headers: { ...sent } },
        (reply) => resolve(reply.destroy().statusCode),
      )
        .on('error', reject)
        .end(body),
    );
  const call = (sent: object, body = '{"method":"app.status"}') =>
    statusOf('/api/call', sent, body);

  expect(hostname).toBe('127.0.0.1');
  expect(await call(headers)).toBe(200);
  expect(await call({ ...headers, origin })).toBe(200);
  expect(await call({})).toBe(401);
  expect(await call({ authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf('/api/notices', {})).toBe(401);
  expect(await call({ ...headers, origin: 'http://other.example' })).toBe(403);
  expect(await call({ ...headers, origin: 'null' })).toBe(403);
  expect(await call({ ...headers, host: `other.example:${port}` })).toBe(403);
  expect(await statusOf('/', { host: `other.example:${port}` })).toBe(403);
  expect(await statusOf('/../node/cli.cjs', {})).toBe(404);
  expect(await call(headers, '{"method":')).toBe(400);
  expect(await call(headers, '{"method":"constructor"}')).toBe(404);
});
