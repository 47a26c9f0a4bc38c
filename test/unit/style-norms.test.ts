import { readNorms } from '#core/files/readNorms';
import { projectNorms } from '#core/norms';
import { emotionOf } from '#shared/learning/style/norms';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { halfpoint, jsonLines, madeUpEssays } from '../support/built';
import { projectWith, scratchFolder } from '../support/core';
import { DATA, lacks } from '../support/data';

const file = (text: string, name = 'download') => ({ name, bytes: new TextEncoder().encode(text) });
const read = async (text: string) => (await readNorms([file(text)]))[0];

// Made-up ratings in the published layouts.
const AGES =
  '\ufeffWord,OccurTotal,Freq_pm,Rating.Mean\rplan,20,#N/A,5.5\rwise,9,1,NA\rTRUE,9,1,4\rnull,9,1,12\r';
const IMAGERY = [
  'Words,Length,CNC,,,IMAG,,,AOA,,',
  ',,M,SD,N,M,SD,N,M,SD,N',
  'bus,3,1,1,30,7,1,30,2,1,30',
  'bank (money),4,1,1,30,7,1,30,2,1,30',
  'bank (river),4,1,1,30,1,1,30,2,1,30',
  'plan,4,1,1,30,2,1,30,2,1,30',
  'plan (map),4,1,1,30,6,1,30,2,1,30',
].join('\r\n');
const clue = (type: string, word: string, polarity: string) =>
  `type=${type}subj len=1 word1=${word} pos1=adj stemmed1=n priorpolarity=${polarity}\n`;

describe('reading', () => {
  test('ages, also as a continental spreadsheet saves them', async () => {
    const expected = { kind: 'age', values: { plan: 5.5, true: 4, null: 12 } };
    expect(await read(AGES)).toEqual(expected);
    expect(await read(AGES.replaceAll(',', ';').replace('5.5', '5,5'))).toEqual(expected);
  });

  test('imageability: a word’s own rating, or else the mean of its senses', async () => {
    const values = { bus: 999, bank: 499.5, plan: 166.5 };
    expect(await read(IMAGERY)).toEqual({ kind: 'imagery', values });
  });

  test('clues, where a word’s lines vote', async () => {
    const { values } = await read(
      clue('weak', 'flat', 'weakneg').replace('len=1', 'len=1 len=1 polarity=positive') +
        clue('strong', 'wild', 'positive') +
        clue('weak', 'wild', 'negative') +
        clue('weak', 'so', 'neutral'),
    );
    expect(values).toEqual({
      flat: emotionOf('negative', 'weak'),
      wild: emotionOf('both', 'strong'),
      so: emotionOf('neutral', 'weak'),
    });
  });

  test.each([
    ['id,text\n1,An essay.', /not a file of word norms/],
    ['', /empty/],
    ['Word,Rating.Mean\n', /rates no words/],
    ['Word,Rating.Mean\ncat,3\ndog,four', /row 3: “four” is not an age/],
    ['Word,IMAG\ncat,612', /row 2: “612” is not an imageability from 1 to 7/],
    [clue('weak', 'so', 'neutral') + 'type=weaksubj len=1 word1=cu', /line 2: a clue needs/],
  ])('refuses %j', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

test.skipIf(lacks('norms/GlasgowNorms.csv'))('the published files, as they are', async () => {
  const folder = join(DATA, 'norms');
  const files = readdirSync(folder)
    .sort()
    .map((name) => ({ name: 'x', bytes: readFileSync(join(folder, name)) }));
  const [csv, workbook, glasgow, mpqa] = await readNorms(files);
  const summary = [csv, glasgow, mpqa].map(({ kind, values }) => [
    kind,
    Object.keys(values).length,
  ]);
  expect(summary).toEqual([
    ['age', 31105],
    ['imagery', 4682],
    ['emotion', 6885],
  ]);
  const differing = Object.keys(csv.values).filter((w) => csv.values[w] !== workbook.values[w]);
  expect(differing).toEqual([]);
  expect(Object.keys(workbook.values)).toHaveLength(31105);
});

describe('in a project', () => {
  test('norms last, change the profile, and leave nothing when removed', async () => {
    const { lead, keyOf, reopen, workspace } = await projectWith(madeUpEssays(3));
    const visual = async () => {
      const { text, families } = await lead('style.profile', { essay: keyOf('e1') });
      return families[0].highlights.map(({ start, end }) => text.slice(start, end));
    };
    const onStandIn = await visual();
    expect(onStandIn.length).toBeGreaterThan(1);

    await lead('norms.add', { files: [file(AGES, 'a.csv'), file(IMAGERY, 'i.csv')] });
    await lead('norms.add', { files: [file(IMAGERY, 'again.csv')] });
    await reopen();
    expect(await lead('norms.list')).toEqual([
      { kind: 'imagery', rated: { file: 'again.csv', words: 3 } },
      { kind: 'age', rated: { file: 'a.csv', words: 3 } },
      { kind: 'emotion' },
    ]);
    expect(await visual()).toEqual(['bus']);

    await lead('norms.remove', { kinds: ['imagery', 'age', 'emotion'] });
    expect(await visual()).toEqual(onStandIn);
    expect(await projectNorms(workspace.project!)).toEqual({});
    expect(readdirSync(join(workspace.project!.store.location, 'norms'))).toEqual([]);
  });

  test('a bad file, two files that differ, or a reader changes nothing', async () => {
    const { lead, as, state } = await projectWith([], ['Ana']);
    const add = (...texts: string[]) =>
      lead('norms.add', { files: texts.map((text) => file(text)) });
    await expect(add(AGES, 'a,b\n1,2')).rejects.toThrow(/not a file of word norms/);
    await expect(add(AGES, AGES.replace('5.5', '6'))).rejects.toThrow(/Add only one/);
    await expect(as('Ana')('norms.add', { files: [file(AGES)] })).rejects.toThrow(/Only a lead/);
    expect(state().norms.size).toBe(0);
  });

  test('a profile places the essay among the others', async () => {
    const texts = ['It rains.', 'We run.', 'We hid our hats.', 'I think I can, I say.'];
    const { lead, keyOf } = await projectWith(texts.map((text, i) => ({ id: `e${i}`, text })));
    const { families } = await lead('style.profile', { essay: keyOf('e2') });
    const pronouns = families[1].features.find(({ id }) => id === 'personalCount');
    expect(pronouns).toMatchObject({ value: 2, median: 1.5, rank: 2.5 / 4 });
  });
});

test('the norms command', () => {
  const [project, essays, ages] = ['project', 'essays.jsonl', 'ages.csv'].map((name) =>
    join(scratchFolder(), name),
  );
  writeFileSync(essays, jsonLines(madeUpEssays(1)));
  writeFileSync(ages, AGES);
  halfpoint('import', project, essays);
  expect(halfpoint('norms', project, ages).stdout).toContain('age: 3 rated words from ages.csv');
  expect(halfpoint('norms', project, '--remove', 'Age').stdout).toContain('age: a stand-in');
  expect(halfpoint('norms', project, '--remove', 'size')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('The kinds are imagery, age and emotion.'),
  });
});
