import { expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { projectWith } from '../support/core';

async function anaOnHerFirstEssay() {
  const project = await projectWith(madeUpEssays(4), ['Ana', 'Ben']);
  const ana = project.as('Ana');
  const first = (await ana('annotate.open')).reading.key;
  const ahead = () => ana('annotate.ahead', { after: first });
  const next = async (expected: string) =>
    (await ana('annotate.open', { next: true, expected })).reading;
  return { ...project, first, ahead, next };
}

test('the essay that was promised comes next, though another has moved up since', async () => {
  const { first, ahead, next, score, keyOf } = await anaOnHerFirstEssay();
  const promised = await ahead();
  expect(promised.key).toBe(keyOf('e2'));
  await score('Ben', keyOf('e4'), 3);
  await score('Ana', first, 2);
  expect(await next(promised.key)).toMatchObject(promised);
});

test('an essay that was begun and not submitted stays on the desk', async () => {
  const { first, ahead, next, score } = await anaOnHerFirstEssay();
  await score('Ana', first, 2, { submitted: null });
  expect((await next((await ahead()).key)).key).toBe(first);
});

test('expecting an essay does not open one that is no longer in the queue', async () => {
  const { first, ahead, next, score, lead, keyOf } = await anaOnHerFirstEssay();
  const { key } = await ahead();
  await lead('setup.settings', { readsPerEssay: 1 });
  await score('Ben', key, 3);
  await score('Ana', first, 2);
  expect((await next(key)).key).toBe(keyOf('e3'));
});

test('in a team at work, only an assigned queue is looked into', async () => {
  const { ahead, lead, workspace } = await anaOnHerFirstEssay();
  Object.defineProperty(workspace, 'isShared', { value: true });
  expect(await ahead()).toBeUndefined();
  await lead('team.assign', { readers: ['Ana', 'Ben'], reads: 2 });
  expect(await ahead()).toHaveProperty('text');
});
