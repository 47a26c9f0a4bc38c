import { pack, unpack } from '#core/jobs/parcel';
import { WorkerPool } from '#core/jobs/pool';
import { UserError } from '#shared/domain/errors';
import { evaluate } from '#shared/learning/evaluation/evaluate';
import { seededRandom } from '#shared/math/random';
import { range } from 'es-toolkit';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { WORKER } from '../support/built';
import { contextWith } from '../support/learning';
import { labelled, plantedEssays, SCALE } from '../support/outlines';

function newPool() {
  const pool = new WorkerPool(WORKER);
  onTestFinished(() => pool.close());
  return pool;
}

const job = (essays, systems = ['Avg'], split = 'folds') => ({
  parts: [{ scale: SCALE, essays }],
  experiment: { systems, split },
  choices: { seed: 1, aboutOrder: true, norms: {} },
});

test('more tasks than threads each get their own answer', async () => {
  const pool = newPool();
  const sizes = range(30, 39);
  const answers = await Promise.all(
    sizes.map((size) => pool.run('models.evaluate', job(plantedEssays(size)))),
  );
  expect(answers.map(({ results }) => results.systems[0].n)).toEqual(sizes);
});

test('a refusal crosses threads as a UserError', async () => {
  const error = await newPool()
    .run('models.evaluate', job(plantedEssays(30), ['Avg'], 'prompt'))
    .catch((error) => error);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain('fewer than two prompts');
});

test('cancelling stops the work, and the pool goes on', async () => {
  const pool = newPool();
  const stop = new AbortController();
  const long = pool.run('models.evaluate', job(plantedEssays(8000), ['Rlsa']), {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await expect(long).rejects.toMatchObject({ code: 'cancelled' });
  await pause(500);
  const before = process.cpuUsage();
  await pause(500);
  expect(process.cpuUsage(before).user).toBeLessThan(100_000);
  expect((await pool.run('models.evaluate', job(plantedEssays(30)))).results.systems[0].n).toBe(30);
});

test('work that is spread over threads gives what one thread gives', async () => {
  const random = seededRandom(1);
  const row = () =>
    range(7)
      .map(() => 'EHMSCRU'[Math.floor(random() * 7)])
      .join('');
  const essays = plantedEssays(800).map((essay) => ({
    ...essay,
    ...labelled('IBBBBBBC', range(8).map(row)),
  }));
  const input = job(essays, ['Hs'], 'holdout');
  const alone = await evaluate(
    input.parts,
    input.experiment,
    contextWith({ scale: SCALE, seed: 1 }),
  );
  expect((await newPool().run('models.evaluate', input)).predictions).toEqual(alone.predictions);
});

test('a parcel arrives as it was sent, with what it shared still shared', async () => {
  const essays = range(500).map((at) => ({ at, layout: [[[at, at + 1]]] }));
  const shared = { essays, keys: range(5000).map(String), weights: Float32Array.of(1, 2) };
  const value = { parts: [{ shared }, { shared }], none: undefined, names: new Map([[1, 'a']]) };
  const parcel = await pack(value);
  expect(JSON.stringify(parcel.content).length).toBeLessThan(200);
  const arrived = await unpack(structuredClone(parcel, { transfer: [parcel.port] }));
  expect(arrived).toEqual(value);
  expect(arrived.parts[0].shared).toBe(arrived.parts[1].shared);
});
