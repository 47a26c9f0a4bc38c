import { goldOf } from '#shared/domain/gold';
import { queueOf } from '#shared/workflow/queue';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { halfpoint, jsonLines } from '../support/built';
import { projectWith, scratchFolder } from '../support/core';
import { gardenEssay, gradedEssays } from '../support/graded';

const FRESH = [
  { id: 'strong', text: gardenEssay(0.97, 1) },
  { id: 'fair', text: gardenEssay(0.5, 2) },
  { id: 'stub', text: 'Gardens are good.' },
];

async function marking(queue = 'open', scored = 80) {
  const core = await projectWith([...gradedEssays(scored), ...FRESH], ['Ana', 'Ben']);
  const { lead, keyOf, state, score } = core;
  await lead('setup.settings', { queue: 'open', readsPerEssay: 1 });
  await score('Ana', keyOf('strong'), 1);
  await score('Ana', keyOf('fair'), 2.5);
  await score('Ana', keyOf('stub'), 1);
  await lead('setup.settings', { queue });
  const queued = (name: string) => {
    const [person] = [...state().people].find(([, row]) => row.name === name);
    const ids = queueOf(state(), person).map((key) => state().essays.get(key).id);
    return ids.filter((id) => FRESH.some((essay) => essay.id === id)).sort();
  };
  return { ...core, queued };
}

describe('the model as second reader', () => {
  test.each(['open', 'assigned'])(
    'sends far and flagged essays to someone else: %s',
    async (queue) => {
      const { lead, queued, score, keyOf, state, trait } = await marking(queue);
      expect(queued('Ben')).toEqual([]);
      await lead('duties.set', { readsSecond: true });
      expect(queued('Ben')).toEqual(['strong', 'stub']);
      expect(queued('Ana')).toEqual([]);
      expect(goldOf(state(), keyOf('strong'), trait())).toEqual({ score: 1, source: 'single' });

      await score('Ben', keyOf('strong'), 4);
      expect(queued('Ben')).toEqual(['stub']);
      const { rows, ...counts } = await lead('duties.referrals');
      expect(counts).toMatchObject({ read: 3, sent: 2, rescored: 1, towardsModel: 1 });
      expect(rows).toMatchObject([
        { id: 'stub', isWaiting: true, flags: ['veryShort'] },
        { id: 'strong', human: 1, second: 4, isWaiting: false },
      ]);
      expect(rows[1].score).toBeGreaterThanOrEqual(3.5);
    },
  );

  test('takes an essay back when the score is mended, far is redefined or it is switched off', async () => {
    const { lead, queued, score, keyOf } = await marking();
    await lead('duties.set', { readsSecond: true, farSteps: 6 });
    expect(queued('Ben')).toEqual(['stub']);
    await lead('duties.set', { farSteps: 2 });
    expect(queued('Ben')).toEqual(['strong', 'stub']);
    await score('Ana', keyOf('strong'), 4);
    expect(queued('Ben')).toEqual(['stub']);
    await lead('duties.set', { readsSecond: false });
    expect(queued('Ben')).toEqual([]);
  });

  test('is in no export, and in nothing that a reader or a lead who must read it receives', async () => {
    const { lead, as, keyOf, owner } = await marking('assigned');
    const exported = () => owner('essays.export');
    const before = await exported();
    await lead('duties.set', { readsSecond: true });
    expect(await exported()).toEqual(before);

    const essay = keyOf('strong');
    expect(JSON.stringify(await as('Ben')('annotate.open', { essay }))).not.toMatch(
      /opinion|refers|human|"low"/,
    );
    await expect(as('Ben')('duties.referrals')).rejects.toThrow('Only a lead');
    await expect(as('Ben')('duties.explain', { essay })).rejects.toThrow('Only a lead');

    await lead('annotate.save', { essay, change: { note: 'Begun' } });
    expect(await lead('duties.referrals', { reveal: true })).toMatchObject({
      assigned: 1,
      sent: 1,
    });
    expect(await lead('duties.explain', { essay, reveal: true })).toBeUndefined();
  });

  test('signs its entry in the essay’s history', async () => {
    const { lead, keyOf } = await marking();
    await lead('duties.set', { readsSecond: true });
    const history = await lead('essays.history', { essay: keyOf('strong') });
    expect(history.at(-1)).toMatchObject({
      who: 'The model',
      what: [expect.stringContaining('asked for another')],
    });
  });

  test('waits for fifty gold scores, and says so', async () => {
    const { lead, queued, state } = await marking('open', 30);
    await lead('duties.set', { readsSecond: true });
    expect([queued('Ben'), state().models.size]).toEqual([[], 0]);
    expect((await lead('duties.get')).obstacle).toContain('So far 33 have one');
  });
});

test('retraining keeps the model up to date, but replaces no other system', async () => {
  const { lead, score, keyOf } = await marking();
  const current = async () => (await lead('models.overview')).current;
  await lead('models.train', { arm: 'rules' });
  const { run } = await current();
  await score('Ana', keyOf('strong'), 4);
  await lead('duties.set', { retrains: false });
  expect((await current()).stale).toBe(true);
  await lead('duties.set', { retrains: true });
  expect(await current()).toMatchObject({ stale: false, run, trained: { arm: 'rules' } });

  await lead('models.train', { system: 'Length' });
  await score('Ana', keyOf('strong'), 3);
  await lead('duties.set');
  expect(await current()).toMatchObject({ system: 'Length', stale: true });
});

test('the queue starts with what would teach most', async () => {
  const weak = (from: number, size: number, extra = {}) =>
    Array.from({ length: size }, (_, at) => ({
      id: `weak${from + at}`,
      text: gardenEssay(0.05, from + at),
      ...extra,
    }));
  const strong = [1, 2, 3, 4].map((seed) => ({
    id: `strong${seed}`,
    text: gardenEssay(0.95, seed),
  }));
  const scores = { organization: { final: 1 } };
  const { lead, as, state } = await projectWith(
    [...weak(0, 20, { scores }), ...weak(20, 6), ...strong],
    ['Ana'],
  );
  const next = async () =>
    state().essays.get((await as('Ana')('annotate.open', { next: true })).reading.key).id;
  await lead('duties.set', { ordersQueue: true });
  expect(await next()).toMatch(/^strong/);
  await lead('duties.set', { ordersQueue: false });
  expect(await next()).toBe('weak20');
});

test('the command line explains scores and reads second', () => {
  const folder = scratchFolder();
  const [project, model, scored, fresh] = ['project', 'model', 'a.jsonl', 'b.jsonl'].map((name) =>
    join(folder, name),
  );
  const records = gradedEssays(60);
  writeFileSync(
    scored,
    jsonLines([...records, { ...FRESH[0], scores: { organization: { Ana: 1 } } }]),
  );
  writeFileSync(fresh, jsonLines([{ id: 'copy', text: records[4].text }]));
  halfpoint('import', project, scored);
  halfpoint('train', project, '--out', model);
  const json = (...args: string[]) => JSON.parse(halfpoint(...args, '--json').stdout);

  expect(Object.keys(json('score', model, fresh))).toEqual([
    'id',
    'raw',
    'score',
    'low',
    'high',
    'flags',
  ]);
  const { raw, baseline, reasons, similar } = json('score', model, fresh, '--project', project);
  expect(reasons.reduce((total, { effect }) => total + effect, baseline)).toBeCloseTo(raw, 4);
  expect(similar[0]).toMatchObject({ id: 'g5', gold: records[4].scores.organization.final });
  expect(halfpoint('score', model, fresh, '--explain').stdout).toMatch(
    /copy: the model gives.*A typical essay.*Raw score/s,
  );

  expect(halfpoint('second-reader', project).stderr).toContain('already gets 2 reads');
  expect(json('second-reader', project, '--reads', '1').referrals).toMatchObject([
    { id: 'strong', first: 1, waiting: true },
  ]);
});
