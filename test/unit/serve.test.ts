import { range } from 'es-toolkit';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLines, startServer } from '../support/built';
import { scratchFolder } from '../support/core';
import { recordsIn } from '../support/importing';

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

test('a long export arrives whole, wherever its pieces are cut', async () => {
  const { call, stop } = await startServer(scratchFolder());
  onTestFinished(() => stop());
  const texts = range(8).map((index) => `${'x'.repeat(index)}"\\ ${'😊'.repeat(90_000)}`);
  const bytes = Buffer.from(`\ufeff${jsonLines(texts.map((text) => ({ text })))}`).toString(
    'base64',
  );
  await call(undefined, 'projects.create', { name: 'Long', lead: 'Lead' });
  await call('Lead', 'essays.import', { files: [{ name: 'a.jsonl', bytes }] });
  const { name, text } = await call('Lead', 'essays.export');
  expect(name).toBe('Long.jsonl');
  expect(recordsIn(text).map((record, at) => record.text === texts[at])).toEqual(
    texts.map(() => true),
  );
});
