import { expect, test } from 'vitest';
import { measureTable } from '#core/files/measureTable';
import { DEFAULT_SCALE } from '#shared/domain/scale';

const measure = (text, options = {}) =>
  measureTable({
    file: { name: 'ratings.csv', bytes: new TextEncoder().encode(text) },
    options: { scale: DEFAULT_SCALE, ...options },
  });
const scoresIn = async (text, options?) =>
  (await measure(text, options)).fairScores.text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(',')[1].replace(/[:;]/g, ''));

const LONG = 'essay,rater,score\n1,Ana,1.5\n1,Ben,2\n2,Ana,3\n2,Ben,3\n3,Ben,4\n';

test.each([
  ['a row a score', LONG],
  [
    'rows in another order, names in another case',
    'Rater,Essay,Score\nBen,3,4\nAna,2,3\nben,2,3\nBEN,1,2\nana,1,1.5',
  ],
  ['a column a rater', 'essay,Ana,Ben\n1,1.5,2\n2,3,3\n3,-,4'],
  ['no ids', 'Ana,Ben\n1.5,2\n3,3\nNA,4'],
  ['ids under another name', 'Item,Ana,Ben\n1,1.5,2\n2,3,3\n3,,4'],
  [
    'a spreadsheet’s own columns',
    'id,Ana,Ben,Average,Final,Notes\n1,1.5,2,1.75,2,close\n2,3,3,3,3,\n3,,4,4,4,late',
  ],
  ['a title and decimal commas', 'Autumn scores\n\nessay;Ana;Ben\n1;1,5;2\n\n2;3;3\n3;;4'],
  ['a row of means', 'essay,Ana,Ben\n1,1.5,2\n2,3,3\n3,,4\nMean,2.25,3'],
  ['a code in place of a score', 'essay,Ana,Ben\n1,1.5,2\n2,3,3\n3,Off topic,4'],
])('reads %s', async (_, text) => {
  expect(await scoresIn(text)).toEqual(['Ana 1.5 Ben 2', 'Ana 3 Ben 3', 'Ben 4']);
  expect((await measure(text)).leftOut.essays).toBe(1);
});

test.each([
  ['Ana', 'Mark'],
  ['gpt4', 'human'],
  ['Ana1', 'Ben2'],
  ['1', '2'],
  ['Reader 1', 'Reader 2'],
])('raters may be called %s and %s', async (first, second) => {
  expect(await scoresIn(`essay,${first},${second}\ne1,2,3`)).toEqual([`${first} 2 ${second} 3`]);
});

test('chooses a trait, a set and raters', async () => {
  const asap =
    'essay_id,essay_set,rater1_domain1,rater2_domain1,rater3_domain1,domain1_score,rater1_domain2,rater2_domain2\n1,1,2,3,9,5,1,1\n2,2,4,4,,8,1,2';
  await expect(measure(asap)).rejects.toThrow('Name the trait to measure');
  expect(
    await scoresIn(asap, { trait: 'Domain1', set: '1', raters: ['RATER1', 'rater2'] }),
  ).toEqual(['rater1 2 rater2 3']);
});

test('says why essays were left out', async () => {
  const { leftOut } = await measure('essay,A,B,C\n1,2,2,2\n2,2,,2\n3,Blank,2,\n4,2,,\n5,,,', {
    raters: ['A', 'B'],
  });
  expect(leftOut.reasons.map(({ reason }) => reason)).toEqual([
    'unread',
    'oneRead',
    'coded',
    'otherReaders',
  ]);
});

test.each([
  [LONG.replace('2,Ben,3', '2,Ben,35'), {}, /row 5: the score 35 is not on the scale.*--scale/],
  [LONG.replace('2,Ben,3', '2,Ben,good'), {}, /row 5.*“good” is not a score/],
  [`${LONG}1,Ana,4`, {}, /row 7.*already has the score 1.5/],
  [`${LONG}1,ana,4`, {}, /two different scores/],
  [`${LONG},Ana,4`, {}, /row 7: this score has no essay/],
  ['essay,Ana,Ben\n1,2,2\n1,3,3', {}, /row 3.*has an earlier row/],
  ['essay,Ana,Ana\n1,2,3', {}, /already has the score 2/],
  ['essay,score\n1,2', {}, /no raters' scores/],
  ['rater,score\nAna,2', {}, /no column that names the essays/],
  [LONG, { raters: ['Ana', 'Cy'] }, /no rater called “Cy”. Choose from “Ana” and “Ben”/],
])('refuses %j', async (text, options, message) => {
  await expect(measure(text, options)).rejects.toThrow(message);
});
