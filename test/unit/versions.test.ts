import { systemNamed } from '#shared/learning/catalogue';
import { changeBetween } from '#shared/learning/evaluation/change';
import { relabelled } from '#shared/learning/evaluation/learnedArm';
import { partsOf } from '#core/models/data';
import { seededRandom } from '#shared/math/random';
import { meanAndDeviation } from '#shared/math/spread';
import { describe, expect, it } from 'vitest';
import { projectWith, recordsFile } from '../support/core';
import { SCALE } from '../support/outlines';
import { plannedEssays, spoil } from '../support/planned';

describe('versions', { timeout: 60_000 }, () => {
  it('stay as they were frozen, and say what differs', async () => {
    const records = plannedEssays(14);
    const { lead, keyOf, trait, reopen } = await projectWith(records.slice(0, 12));
    await lead('versions.freeze', { name: 'First' });
    await expect(lead('versions.freeze', { name: ' first' })).rejects.toThrow(/already/);
    const [{ start, end, label }] = records[0].spans;
    await lead('adjudicate.decide', {
      essay: keyOf('e1'),
      scores: { [trait()]: 1.25 },
      labels: { sentence: { [`${start}-${end}`]: 'T' } },
    });
    await lead('adjudicate.decide', { essay: keyOf('e2'), scores: { [trait()]: 'blank' } });
    await lead('versions.freeze', { name: 'Second' });
    await lead('essays.import', { files: [recordsFile(records.slice(12))] });
    await reopen();

    const gold = (at: number) => records[at].scores.organization.final;
    const found = await lead('versions.compare', { before: 'First', after: 'second' });
    expect(found.unchanged).toBe(10);
    expect(
      found.scores.map(({ id, before, after, advised }) => [id, before, after, advised]),
    ).toEqual([
      ['e1', gold(0), 1.25, false],
      ['e2', gold(1), undefined, false],
    ]);
    expect(found.labels).toEqual([
      { kind: 'sentence', before: label, after: 'T', count: 1, essays: [keyOf('e1')] },
    ]);
    expect(
      (await lead('versions.compare', { before: 'Second' })).scores.map(({ id }) => id),
    ).toEqual(['e13', 'e14']);
    await expect(lead('versions.compare', { before: 'Third' })).rejects.toThrow(
      /has “First” and “Second”/,
    );
  });

  it('retrain on the same folds, with scores changed on advice apart', async () => {
    const records = plannedEssays(100);
    const truth = [...spoil(records, 24)];
    const { lead, keyOf, trait } = await projectWith(records);
    await lead('versions.freeze', { name: 'Raw' });
    const same = await lead('studies.retrain', { before: 'Raw', system: 'Rl' });
    expect(same.rows).toHaveLength(1);
    expect(same.rows[0].after).toEqual(same.rows[0].before);
    expect(same.rows[0].intervals.s3).toEqual({ low: 0, high: 0 });

    const decide = ([id, score]: [string, number]) =>
      lead('adjudicate.decide', { essay: keyOf(id), scores: { [trait()]: score } });
    for (const fix of truth.slice(0, 12)) await decide(fix);
    // From here on they have seen what a model expects, wherever they make the change.
    await lead('suspects.search');
    await lead('suspects.list', { show: 'all' });
    for (const fix of truth.slice(12)) await decide(fix);

    const { rows } = await lead('studies.retrain', { before: 'Raw', system: 'Rl' });
    expect(rows.map(({ name, before, after }) => [name, before.n, after.n])).toEqual([
      ['independent', 88, 88],
      ['advised', 12, 12],
      ['all', 100, 100],
    ]);
    expect(rows[0].intervals.s3.high).toBeLessThan(0);
    const run = await lead('runs.evaluate', { systems: ['Rl'] });
    expect(rows[2].after.s3).toBeCloseTo(run.results.systems[0].s3, 9);

    const { text } = await lead('essays.export');
    const copy = await projectWith(text.trim().split('\n').map(JSON.parse));
    expect([...copy.state().decisions.values()].filter(({ advised }) => advised)).toHaveLength(12);
  });
});

it('a paired interval is as wide as the normal one for the differences', () => {
  const random = seededRandom(4);
  const gold = Array.from({ length: 400 }, () => 1 + Math.floor(random() * 7) / 2);
  const before = gold.map((score) => score + 2 * (random() - 0.5));
  const after = before.map((raw, at) => raw + (gold[at] - raw) * 0.2 * random());
  const [a, b] = [before, after].map((raw) => [{ scale: SCALE, gold, raw, score: raw }]);
  const gaps = gold.map((score, at) => (after[at] - score) ** 2 - (before[at] - score) ** 2);
  const { mean, deviation } = meanAndDeviation(gaps);
  const change = changeBetween(a, b, 1);
  expect(change.intervals.s3).toEqual({
    low: expect.closeTo(mean - (1.96 * deviation) / 20, 2),
    high: expect.closeTo(mean + (1.96 * deviation) / 20, 2),
  });
  const gain = change.after.qwk! - change.before.qwk!;
  expect(change.intervals.qwk!.low).toBeLessThan(gain);
  expect(change.intervals.qwk!.high).toBeGreaterThan(gain);
});

describe('the three arms', { timeout: 120_000 }, () => {
  it('show what labels gain where scores follow the true outlines', async () => {
    const { lead } = await projectWith(plannedEssays(100));
    const [curated, learned] = (await lead('studies.arms')).rows;
    expect(learned.before).toEqual(curated.before);
    for (const { before, after, intervals } of [curated, learned]) {
      expect(after.s3).toBeLessThan(before.s3 / 2);
      expect(intervals.s3.high).toBeLessThan(0);
    }
    const run = await lead('runs.evaluate', { systems: ['Rlsa'], arm: 'learned' });
    expect(run.results.systems[0].s3).toBe(learned.after.s3);
    await expect(lead('studies.arms', { system: 'Length' })).rejects.toThrow(
      /does not look at labels/,
    );
  });

  it('give the learned arm nothing from labels that only tell the essay’s own score', async () => {
    const records = plannedEssays(80).map((record, at) => ({
      ...record,
      spans: record.spans.map((span) => ({ ...span, label: at % 2 ? 'S' : 'T' })),
      paragraphSpans: undefined,
      scores: { organization: { final: at % 2 ? 4 : 1 } },
    }));
    const { lead } = await projectWith(records);
    const [curated, learned] = (await lead('studies.arms')).rows;
    // Guessing the mean gives 2.25.
    expect(curated.after.s3).toBeLessThan(1);
    expect(learned.after.s3).toBeGreaterThan(1.8);
  });

  it('never teach the labeller from a test essay', async () => {
    const { workspace, trait } = await projectWith(plannedEssays(30));
    const choices = { trait: trait(), arm: 'learned', perSet: false } as const;
    const [part] = (await partsOf(workspace.project!, choices, systemNamed('Rl'))).parts;
    const training = { rows: [...part.essays.keys()].slice(0, 10), scores: [] };
    const tested = new Set(part.essays.slice(10).map(({ fingerprint }) => fingerprint));
    const { ground, essays } = part.teaching!;
    const labelsWhenSpoilt = (isSpoilt: (key: string) => boolean) => {
      const lessons = essays.map((essay) =>
        isSpoilt(essay.fingerprint)
          ? { ...essay, gold: { ...essay.gold, sentence: essay.gold.sentence.map(() => 'U') } }
          : essay,
      );
      return relabelled(training, { ...part, teaching: { ground, essays: lessons } }, 1).map(
        ({ labels }) => labels,
      );
    };
    const sound = labelsWhenSpoilt(() => false);
    expect(labelsWhenSpoilt((key) => tested.has(key))).toEqual(sound);
    expect(labelsWhenSpoilt((key) => !tested.has(key))).not.toEqual(sound);
  });

  it('need some labels from people', async () => {
    const { lead } = await projectWith(
      plannedEssays(25).map(({ text, scores }) => ({ text, scores })),
    );
    await expect(lead('studies.arms')).rejects.toThrow(/needs essays that people have labelled/);
  });
});
