import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { delay, meanBy } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import reference from '../reference/agreement.json';
import { halfpoint, jsonLines, madeUpEssays } from '../support/built';
import { emptyCore, projectWith, scratchFolder } from '../support/core';
import { troubledTeam } from '../support/ratings';
import { accusations, DROPOUT, PLANTED, playRound } from '../support/round';

const scored = (rows, extra: (at: number) => object = () => ({})) =>
  madeUpEssays(rows.length, (at) => ({ scores: { organization: rows[at] }, ...extra(at) }));
const reasons = ({ leftOut }) =>
  Object.fromEntries(leftOut.reasons.map(({ reason, essays }) => [reason, essays]));

test('a round of 600 essays and 12 graders ends in final scores, and names the three who need help', async () => {
  const { as } = emptyCore();
  const { lead, truths, adjudicate } = await playRound(
    (person, method, input) => as(person)(method, input),
    1,
    troubledTeam(),
  );
  const page = await lead('agreement.scores');
  expect(accusations(page)).toEqual(expect.arrayContaining(PLANTED));
  expect(page.parts[0].networks).toHaveLength(1);
  expect(page.parts[0].profiles.find(({ reader }) => reader === DROPOUT).essays).toBe(40);
  const { overall, firstReads } = page.parts[0];
  expect(firstReads.statistics.qwk.value).toBeGreaterThan(overall.statistics.qwk.value);
  expect(page.waiting.map(({ kind }) => kind)).toEqual(['adjudicate']);

  const [brief] = (await lead('agreement.scores', { brief: true })).parts;
  expect(brief.by.readers).toEqual([]);
  expect({ ...brief, by: page.parts[0].by }).toEqual(page.parts[0]);

  await adjudicate();
  const settled = await lead('agreement.scores');
  expect(settled).toEqual({ ...page, waiting: [] });
  const records = (await lead('essays.export')).text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(records).toHaveLength(600);
  const errors = records.map(({ scores }, at) => scores.organization.final - truths[at]);
  expect(meanBy(errors, Math.abs)).toBeLessThan(0.3);
  expect((await as('Grader 1')('agreement.feedback')).scores[0].findings[0].text).toMatch(
    /^You score 0\.\d lower/,
  );
});

describe('what counts', () => {
  test('only submitted, blind, live scores of corpus essays, with an account of the rest', async () => {
    const { lead, as, keyOf, score } = await projectWith(madeUpEssays(7), ['Ana', 'Ben']);
    const [both, draft, coded, peeked, anchor, lone] = [1, 2, 3, 4, 5, 6].map((at) =>
      keyOf(`e${at}`),
    );
    for (const essay of [both, draft, coded, peeked, anchor, lone]) await score('Ana', essay, 3);
    await score('Ben', both, 2.5);
    await score('Ben', draft, 3, { submitted: null });
    await as('Ben')('annotate.save', {
      essay: coded,
      change: { code: 'offTopic', submitted: true },
    });
    await score('Ben', anchor, 3);
    await lead('essays.setUse', { essay: anchor, use: 'anchor' });
    await lead('essays.get', { essay: peeked });
    await score('Lead', peeked, 3);

    const page = await as('Lead')('agreement.scores');
    expect(page.parts[0].overall).toMatchObject({
      essays: [both],
      statistics: { mae: { value: 0.5 } },
    });
    expect(page.leftOut.essays).toBe(6);
    expect(reasons(page)).toMatchObject({ coded: 1, notBlind: 1, known: 1 });
  });

  test('sets with their own scales are measured apart', async () => {
    const { lead } = await projectWith(
      scored(
        [
          { A: 2, B: 2.5 },
          { A: 3, B: 3 },
        ],
        () => ({ set: 'short' }),
      ),
    );
    const long = scored([{ A: 10, B: 50 }], () => ({
      id: 'long',
      text: 'A longer one.',
      set: 'long',
    }));
    const bytes = Buffer.from(jsonLines(long)).toString('base64');
    await lead('essays.import', {
      files: [{ name: 'long.jsonl', bytes }],
      scale: { min: 0, max: 60, step: 1 },
    });
    const { parts } = await lead('agreement.scores');
    expect(parts.map(({ sets, overall }) => [sets, overall.statistics.mae.value])).toEqual([
      [['short'], 0.25],
      [['long'], 40],
    ]);
    expect((await lead('agreement.scores', { set: 'LONG' })).parts).toHaveLength(1);
    await expect(lead('agreement.scores', { set: 'other' })).rejects.toThrow(
      'No essay is in a set called “other”',
    );
  });

  test('a suggestion left alone is no label', async () => {
    const { lead, keyOf, score, state } = await projectWith(madeUpEssays(1), ['Ana', 'Ben']);
    const essay = keyOf('e1');
    const units = state()
      .essays.get(essay)
      .layout.flat()
      .map((range) => range.join('-'));
    await score('Ana', essay, 3, {
      labels: { sentence: { [units[0]]: 'H', [units[1]]: 'M', [units[2]]: 'S' } },
    });
    await score('Ben', essay, 3, { labels: { sentence: { [units[0]]: 'H', [units[1]]: 'E' } } });
    const [paragraphs, sentences] = await lead('agreement.labels');
    expect(sentences).toMatchObject({
      overall: { units: 2, statistics: { exact: { value: 0.5 } } },
      unitsLeftOut: 3,
    });
    expect([paragraphs.overall.units, reasons(paragraphs)]).toEqual([0, { unlabelled: 1 }]);
  });
});

describe('blindness', () => {
  test('readers get no agreement page', async () => {
    const { as } = await projectWith(madeUpEssays(1), ['Ana']);
    for (const method of ['scores', 'mostMoved', 'fairScores', 'report'])
      await expect(as('Ana')(`agreement.${method}`)).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('a lead learns nothing of an essay that they have been assigned', async () => {
    const { lead, owner, keyOf, score } = await projectWith(madeUpEssays(1), ['Ana', 'Ben']);
    await lead('team.assign', { readers: ['Ana', 'Ben', 'Lead'], reads: 3 });
    await score('Ana', keyOf('e1'), 3.5);
    await score('Ben', keyOf('e1'), 2);
    expect(reasons(await lead('agreement.scores'))).toEqual({ withheld: 1 });
    for (const method of ['scores', 'mostMoved', 'fairScores', 'report', 'feedback'])
      expect(JSON.stringify(await lead(`agreement.${method}`))).not.toMatch(/Ana|Ben/);
    expect((await owner('agreement.scores')).parts[0].overall.essays).toHaveLength(1);
  });

  test('an essay open for a third read counts for a lead who reads, but no cell leads to it', async () => {
    const { lead, keyOf, score, trait, state } = await projectWith(madeUpEssays(2), ['Ana', 'Ben']);
    await lead('setup.trait', {
      trait: trait(),
      resolution: { ...state().traits.get(trait()).resolution, whenApart: 'thirdRead' },
    });
    await score('Lead', keyOf('e2'), 3);
    await score('Ana', keyOf('e1'), 3.5);
    await score('Ben', keyOf('e1'), 2);
    const page = await lead('agreement.scores');
    expect(page.parts[0].overall.statistics.mae.value).toBe(1.5);
    expect(page.waiting[0].text).toBe('1 essay needs a third read.');
    expect(JSON.stringify(page)).not.toContain(`"${keyOf('e1')}"`);
    expect(await lead('agreement.mostMoved')).toEqual([]);
  });

  test('feedback gives away no single score, names nobody, and ends blind changes', async () => {
    const { as, lead, keyOf, score } = await projectWith(madeUpEssays(20), ['Ana', 'Ben']);
    const feedback = () => as('Ana')('agreement.feedback');
    async function bothRead(from: number, to: number, bens: number) {
      for (let at = from; at <= to; at++) {
        await score('Ana', keyOf(`e${at}`), 2.5);
        await score('Ben', keyOf(`e${at}`), bens);
        await delay(2);
      }
    }
    await bothRead(1, 9, 3);
    await lead('adjudicate.decide', { essay: keyOf('e1'), scores: { organization: 3.5 } });
    const furthest = [{ key: keyOf('e1'), own: 2.5, final: 3.5 }];
    expect(await feedback()).toMatchObject({ scores: [], labels: [], furthest });

    await bothRead(10, 10, 3);
    const { scores } = await feedback();
    expect(scores).toMatchObject([{ shared: 10, gap: -0.5 }]);
    // A change in the averages would tell the one score that caused it.
    await bothRead(11, 19, 2);
    expect((await feedback()).scores).toEqual(scores);
    await bothRead(20, 20, 2);
    expect((await feedback()).scores).toMatchObject([{ shared: 20, gap: 0 }]);
    expect(JSON.stringify(await feedback())).not.toContain('Ben');

    await score('Ana', keyOf('e2'), 3);
    expect(reasons(await lead('agreement.scores'))).toEqual({ notBlind: 1 });
  });

  test('feedback lists no final score that is just the mean of two', async () => {
    const { as, lead, state, trait } = await projectWith(scored([{ Ana: 2, Ben: 3 }]));
    const resolution = { ...state().traits.get(trait()).resolution, closeSteps: 2 };
    await lead('setup.trait', { trait: trait(), resolution });
    expect(await as('Ana')('agreement.feedback')).toMatchObject({ unfinished: 0, furthest: [] });
  });

  test('feedback is not flattered by leaving out the essays in dispute', async () => {
    const { as, keyOf } = await projectWith(
      scored([...Array(9).fill({ Ana: 3, Ben: 3 }), { Ana: 1, Ben: 4 }]),
    );
    const feedback = await as('Ana')('agreement.feedback');
    expect(feedback).toMatchObject({
      unfinished: 1,
      furthest: [],
      scores: [{ shared: 10, gap: -0.3 }],
    });
    expect(JSON.stringify(feedback)).not.toContain(`"${keyOf('e10')}"`);
  });
});

test('the report stands alone, and keeps names as text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const { lead } = await projectWith(
    scored(reference.twoRaters.ratings.map(([a, b]) => ({ [name]: a, Ben: b }))),
  );
  const { text } = await lead('agreement.report');
  expect(text).toContain('Quadratic weighted kappa was 0.79 (');
  expect(text).toContain('&lt;img src=x');
  expect(text).not.toMatch(/<(img|script|link)|https?:|url\(|plan \d/);
});

describe('the command line', () => {
  const { ratings, krippendorffAlpha } = reference.sparseSixRaters;
  const byRater = (row) =>
    Object.fromEntries(row.map((score, at) => [`r${at + 1}`, score]).filter(([, score]) => score));
  function run(...args: string[]) {
    const { status, stdout, stderr } = halfpoint(...args);
    expect(status, stderr).toBe(0);
    return stdout;
  }

  test('gives the same figures for a table and for a project, and writes a report', () => {
    const at = (
      (folder) => (name: string) =>
        join(folder, name)
    )(scratchFolder());
    writeFileSync(
      at('wide.csv'),
      ['r1,r2,r3,r4,r5,r6', ...ratings.map((row) => row.join())].join('\n'),
    );
    writeFileSync(at('essays.jsonl'), jsonLines(scored(ratings.map(byRater))));
    run('import', at('project'), at('essays.jsonl'));
    const [table, project] = ['wide.csv', 'project'].map((name) =>
      JSON.parse(run('agreement', at(name), '--json')),
    );
    const lone = ratings.filter((row) => row.filter(Boolean).length === 1).length;
    expect(table).toMatchObject({ essays: 600 - lone, leftOut: lone });
    expect(table.statistics.alphaOrdinal.value).toBeCloseTo(krippendorffAlpha.ordinal, 9);
    expect(table.raters[5]).toMatchObject({ rater: 'r6', severity: expect.closeTo(0.5, 1) });
    expect(project.statistics).toEqual(table.statistics);

    expect(
      run('agreement', at('project'), '--raters', 'R1,r6', '--fair-scores', at('fair.csv')),
    ).toMatch(/r6 scores \d\.\d lower than r1/);
    expect(readFileSync(at('fair.csv'), 'utf8')).toMatch(/id,scores,mean,fair\r\ne\d+,r/);
    run('report', at('project'), '--out', at('report.html'));
    expect(readFileSync(at('report.html'), 'utf8')).toContain('6 readers scored 600 essays');
  });

  test('says what is wrong with a table', () => {
    const path = join(scratchFolder(), 'ratings.csv');
    expect(halfpoint('agreement', path)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('ratings.csv'),
    });
    writeFileSync(path, 'essay,rater,score\n1,A,40\n1,B,44');
    expect(halfpoint('agreement', path)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/row 2.*--scale/),
    });
    expect(
      JSON.parse(run('agreement', path, '--scale', '0:60:1', '--json')).statistics.mae.value,
    ).toBe(4);
  });
});
