import { decodeModel, encodeModel } from '#core/models/modelFile';
import { LINEUPS } from '#shared/learning/catalogue';
import { seededRandom, shuffled } from '#shared/math/random';
import { meanBy, range } from 'es-toolkit';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { halfpoint, jsonLines, madeUpEssays } from '../support/built';
import { LEAD, projectWith, recordsFile, scratchFolder } from '../support/core';
import { ellipse, lacks } from '../support/data';

const final = (score: number) => ({ scores: { organization: { final: score } } });
const scored = (size: number, extra: (at: number) => object = () => ({}), upTo = size) =>
  madeUpEssays(size, (at) => ({ ...(at < upTo && final(1 + (at % 7) / 2)), ...extra(at) }));
const asFile = ({ text }) => ({ name: 'saved.model', bytes: new TextEncoder().encode(text) });
const RLSA = { system: 'Rlsa' };

describe('the data of a run', () => {
  test('says how many more scores a system needs, and stores nothing', async () => {
    const { lead, state } = await projectWith(scored(30, undefined, 17));
    await expect(lead('models.train', RLSA)).rejects.toThrow('Rlsa needs 3 more scored essays');
    await expect(lead('runs.evaluate', { systems: ['Rx'] })).rejects.toThrow('The systems are Avg');
    expect([state().runs.size, state().models.size]).toEqual([0, 0]);
  });

  test('counts what it leaves out, and sets the readers beside the systems', async () => {
    const twice = (a: number, b: number) => ({ scores: { organization: { Ana: a, Ben: b } } });
    const extra = [
      twice(1, 4),
      twice(2, 2.5),
      twice(3, 3),
      { traits: { organization: { code: 'blank' } } },
      {},
      {},
    ];
    const { lead } = await projectWith(scored(26, (at) => extra[at - 20] ?? {}, 20));
    const run = await lead('runs.evaluate', { systems: ['avg'] });
    expect(run.essays).toBe(22);
    expect(run.leftOut).toEqual([
      { reason: 'waiting for a gold score', count: 1 },
      { reason: 'coded as not scorable', count: 1 },
      { reason: 'not scored yet', count: 2 },
    ]);
    expect(run.results.humans).toMatchObject({
      n: 3,
      s1: expect.closeTo(2 / 3),
      s2: expect.closeTo(3.5 / 3),
    });
  });

  test('has people’s labels in the curated arm only', async () => {
    const telling = (at: number) => ({
      ...final(at % 2 ? 4 : 1),
      spans: [{ start: 0, end: 27, label: at % 2 ? 'H' : 'U' }],
    });
    const { lead } = await projectWith(madeUpEssays(40, telling));
    const s3 = async (arm: string) =>
      (await lead('runs.evaluate', { systems: ['Rl'], arm })).systems[0].s3;
    expect(await s3('curated')).toBeLessThan(1.2);
    expect(await s3('rules')).toBeGreaterThan(2);
  });

  test('keeps sets on different scales apart, and leaves out one that is too small', async () => {
    const scales = { A: [0, 3], B: [0, 60], C: [1, 6] };
    const inSet = (at: number) => {
      const set = at < 25 ? 'A' : at < 50 ? 'B' : 'C';
      const [min, max] = scales[set];
      const traits = { organization: { scale: { min, max, step: 1 } } };
      return { set, traits, ...(at % 25 ? final(at % 2 ? min : max) : {}) };
    };
    const { lead } = await projectWith(madeUpEssays(55, inSet));
    const { results, leftOut } = await lead('runs.evaluate', { systems: ['Rlsa'] });
    expect(results.systems[0].sets.map(({ set, n, scale }) => [set, n, scale.max])).toEqual([
      ['A', 24, 3],
      ['B', 24, 60],
    ]);
    expect(leftOut).toContainEqual({ reason: 'in set C, short of the 20 needed', count: 4 });

    await lead('models.train', RLSA);
    const { rows } = await lead('models.scores');
    expect(rows.map(({ id, high }) => [id, high])).toEqual([
      ['e1', 3],
      ['e26', 60],
    ]);
    const model = asFile(await lead('models.save'));
    const files = [recordsFile([{ text: 'Hello.', set: 'C' }])];
    await expect(lead('models.scoreFiles', { model, files })).rejects.toThrow(
      /line 1: set “C” had too few/,
    );
  });

  test('does not depend on the order of import', async () => {
    const runs = [];
    for (const records of [scored(40), shuffled(scored(40), seededRandom(1))])
      runs.push(await (await projectWith(records)).lead('runs.evaluate', { systems: ['table6'] }));
    expect(runs[1].results).toEqual(runs[0].results);
  });
});

describe('the current model', () => {
  test('outlasts a restart, and is out of date only while the gold data differs', async () => {
    const { lead, reopen, keyOf, trait, workspace } = await projectWith(scored(30, undefined, 25));
    await lead('models.train', RLSA);
    const scores = await lead('models.scores');
    expect(scores.total).toBe(5);
    await reopen();
    expect(await lead('models.scores')).toEqual(scores);

    const isStale = async () => (await lead('models.overview')).current.stale;
    const decide = (score: number) =>
      lead('adjudicate.decide', { essay: keyOf('e1'), scores: { [trait()]: score } });
    await lead('essays.import', { files: [recordsFile([{ text: 'Not scored.' }])] });
    expect([await isStale(), (await lead('models.scores')).total]).toEqual([false, 6]);
    await decide(4);
    expect(await isStale()).toBe(true);
    await decide(1);
    expect(await isStale()).toBe(false);

    await lead('models.train', RLSA);
    expect(readdirSync(join(workspace.project!.store.location, 'models'))).toHaveLength(1);
    expect(await lead('runs.list')).toHaveLength(2);
  });

  test('moves to another project as a file with no text, unless the scale differs or it is damaged', async () => {
    const home = await projectWith(scored(30, undefined, 29));
    await home.lead('models.train', RLSA);
    const saved = await home.lead('models.save');
    expect(saved.text).not.toMatch(/my bus|"e\d+"/);
    expect(saved.text).not.toContain(home.keyOf('e1'));

    const away = await projectWith(madeUpEssays(30).slice(29));
    await away.lead('models.load', { file: asFile(saved) });
    expect((await away.lead('models.scores')).rows[0].raw).toBe(
      (await home.lead('models.scores')).rows[0].raw,
    );
    for (const [text, message] of [
      [saved.text.slice(0, -50), 'damaged'],
      [saved.text.replace('"bias":', '"bias":1'), 'damaged'],
      [saved.text.replace('"formatVersion":1', '"formatVersion":2'), 'newer Halfpoint'],
      ['id,text', 'not a Halfpoint model'],
    ])
      await expect(away.lead('models.load', { file: asFile({ text }) })).rejects.toThrow(message);

    const other = await projectWith(madeUpEssays(1), [], { scale: { min: 0, max: 60, step: 1 } });
    await expect(other.lead('models.load', { file: asFile(saved) })).rejects.toThrow(
      '0 to 60 by 1',
    );
  });

  test('keeps typed arrays in its file', () => {
    const model = {
      parts: [new Float32Array([9, 1.5, NaN]).subarray(1), { codes: new Int8Array([-1]) }],
    };
    expect(decodeModel(JSON.parse(JSON.stringify(encodeModel(model))))).toEqual(model);
  });
});

describe('blindness', () => {
  test('a reader gets nothing of models', async () => {
    const { as, keyOf } = await projectWith(scored(25), ['Ana']);
    for (const method of ['models.overview', 'models.scores', 'models.train', 'runs.list'])
      await expect(as('Ana')(method)).rejects.toMatchObject({ code: 'forbidden' });
    await expect(as('Ana')('models.essay', { essay: keyOf('e1') })).rejects.toMatchObject({
      code: 'forbidden',
    });
  });

  test('a lead gets no score, gold or predicted, of an essay that they must still read', async () => {
    const { lead, keyOf, trait, state, score } = await projectWith(scored(30, undefined, 25));
    const [withGold, without] = [keyOf('e3'), keyOf('e30')];
    for (const essay of [withGold, without])
      await lead('annotate.save', { essay, change: { scores: { [trait()]: 2 } } });
    await lead('models.train', RLSA);
    const [{ key: run }] = await lead('runs.list');
    const replies = JSON.stringify([
      await lead('models.scores', { reveal: true }),
      await lead('models.exportScores'),
      await lead('runs.get', { run }),
      await lead('runs.plots', { run, ...RLSA }),
      await lead('runs.export', { run, format: 'predictions' }),
      await lead('runs.essays', { run, having: { kind: 'paragraph', labels: '' } }),
      await lead('models.essay', { essay: keyOf('e1') }),
    ]);
    expect(replies).toContain(keyOf('e4'));
    for (const hidden of [withGold, without, '\\ne3,', '\\ne30,'])
      expect(replies).not.toContain(hidden);
    const refused = await lead('models.essay', { essay: without, reveal: true });
    expect([refused.withheld, refused.model, refused.nearest]).toEqual(['assigned', undefined, []]);

    await score(LEAD, keyOf('e29'), 3);
    const read = [...state().reads.values()].find(({ essay }) => essay === keyOf('e29'));
    expect(read).toMatchObject({ sawAdvice: true, notBlind: { scores: true } });
  });
});

test('users’ names stay text in every export', async () => {
  const sets = ['=1+1', 'a|b & 50%_\\input{x}'];
  const { lead } = await projectWith(scored(30, (at) => ({ set: sets[at % 2], id: `@id${at}` })));
  const { key: run } = await lead('runs.evaluate', { systems: ['Avg', 'Length'] });
  const text = async (format: string) => (await lead('runs.export', { run, format })).text;
  expect(await text('csv')).toContain(`Avg,"'=1+1",15,`);
  expect(await text('predictions')).toContain(`"'@id0","'=1+1",`);
  expect(await text('markdown')).toContain('| Avg, set a\\|b \\& 50%\\_\\\\input{x} | 15 |');
  expect(await text('latex')).toContain('a$|$b \\& 50\\%\\_\\textbackslash{}input\\{x\\} & 15');
});

test('runs are compared on the essays that they share', async () => {
  const { lead } = await projectWith(scored(30));
  const before = await lead('runs.evaluate', { systems: ['Avg'] });
  await lead('essays.import', { files: [recordsFile(scored(36))] });
  const after = await lead('runs.evaluate', { systems: ['Length'] });
  const difference = await lead('runs.compare', {
    a: { run: before.key, system: 'Avg' },
    b: { run: after.key, system: 'Length' },
  });
  expect(difference).toMatchObject({
    a: { n: 30, s3: before.systems[0].s3 },
    b: { n: 30 },
    leftOut: 6,
  });
  await lead('runs.remove', { run: before.key });
  expect((await lead('runs.list')).map(({ key }) => key)).toEqual([after.key]);
});

describe('the command line', () => {
  function imported(records: object[], ...options: string[]) {
    const folder = scratchFolder();
    const [project, file] = [join(folder, 'project'), join(folder, 'essays.jsonl')];
    writeFileSync(file, jsonLines(records));
    expect(halfpoint('import', project, file, ...options).status).toBe(0);
    return { folder, project, file };
  }
  const json = (...args: string[]) => JSON.parse(halfpoint(...args, '--json').stdout);

  test('evaluates every system, the same each time', () => {
    const { project } = imported(scored(60, (at) => ({ columns: { room: `r${at % 2}` } })));
    const args = [
      'evaluate',
      project,
      '--trait',
      'Organization',
      '--system',
      'all',
      '--subgroup',
      'room',
    ];
    const { systems } = json(...args);
    expect(systems.map(({ system, n }) => [system, n])).toEqual(
      LINEUPS.all.map((name) => [name, 60]),
    );
    expect(systems[0].fitness[0].subgroups.map(({ value }) => value)).toEqual(['r0', 'r1']);
    expect(json(...args).systems).toEqual(systems);
    expect(json('runs', project, '1:rlsa', '2:Rlsa').tests.s3.p).toBe(1);
    expect(halfpoint('runs', project, '2').stdout).toMatch(/^Rlsa +60 /m);
  });

  test('a failure says why and keeps no run', () => {
    const { project, file } = imported(scored(30));
    for (const [options, message] of [
      [['--subgroup', 'age'], 'column “age”'],
      [['--split', 'given'], 'fewer than two given folds'],
      [['--predictions', join(file, 'x.csv')], 'x.csv'],
    ]) {
      const { status, stdout, stderr } = halfpoint(
        'evaluate',
        project,
        '--system',
        'Avg',
        ...options,
      );
      expect([status, stdout]).toEqual([1, '']);
      expect(stderr).toContain(message);
    }
    expect(json('runs', project).runs).toEqual([]);
  });

  test.each(['Hs', 'Rlsa', 'style-svr'])(
    'trains %s into a file that scores by itself',
    (system) => {
      const { folder, project, file } = imported(scored(60));
      const model = join(folder, 'model');
      expect(halfpoint('train', project, '--system', system, '--out', model).status).toBe(0);
      expect(existsSync(join(project, 'models'))).toBe(false);
      expect(readFileSync(model, 'utf8')).not.toContain('my bus is late');
      writeFileSync(file, jsonLines([...madeUpEssays(1), { text: '' }]));
      const lines = halfpoint('score', model, file, '--json').stdout.trim().split('\n');
      const [first, empty] = lines.map((line) => JSON.parse(line));
      expect(Object.keys(first)).toEqual(['id', 'raw', 'score', 'low', 'high', 'flags']);
      expect(first.low <= first.score && first.score <= first.high && first.score % 0.5 === 0).toBe(
        true,
      );
      expect(empty.flags).toContain('empty');
    },
  );

  describe.skipIf(lacks('ellipse-train.jsonl'))('on the first 1,003 of ELLIPSE', () => {
    const s3Of = (records: object[]) => {
      const { project } = imported(records, '--scale', '1:5:0.5');
      return json('evaluate', project, '--trait', 'cohesion', '--system', 'Avg,Rlsa').systems.map(
        ({ s3 }) => s3,
      );
    };

    test('Rlsa is within .01 of the Python version’s S3 of .366', () => {
      const [average, rlsa] = s3Of(ellipse());
      expect(average).toBeCloseTo(0.435, 3);
      expect(rlsa).toBeLessThan(0.376);
    });

    test('Rlsa gains nothing from shuffled scores', () => {
      const records = ellipse();
      const runs = range(3).map((seed) => {
        const donors = shuffled(records, seededRandom(seed));
        return s3Of(records.map((record, at) => ({ ...record, scores: donors[at].scores })));
      });
      expect(meanBy(runs, ([average, rlsa]) => rlsa / average)).toBeGreaterThan(0.99);
    });
  });
});
