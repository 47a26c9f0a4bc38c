import { measureTable } from '#core/files/measureTable';
import { writeWorkbook } from '#core/files/workbook';
import { DEFAULT_SCALE } from '#shared/domain/scale';
import { expect, test } from 'vitest';
import { fileOf } from '../support/core';

const measure = (name: string, content: string | Uint8Array) =>
  measureTable({ file: fileOf(name, content), options: { scale: DEFAULT_SCALE } });

const scores = (name: string) => ({
  name,
  rows: [
    ['essay', 'Ana', 'Ben'],
    [1, 2, 2],
    [2, 3, 4],
  ],
});

test('a workbook’s one sheet of scores is measured, and two are refused by name', async () => {
  const roster = {
    name: 'Roster',
    rows: [
      ['id', 'name'],
      [1, 'Tom'],
    ],
  };
  const { parts } = await measure('a.xlsx', await writeWorkbook([roster, scores('Fall')]));
  expect(parts[0].overall.statistics.exact.value).toBe(0.5);
  await expect(
    measure('a.xlsx', await writeWorkbook([scores('Fall'), scores('Spring')])),
  ).rejects.toThrow('the sheets “Fall” and “Spring”');
});

test('readers’ numbers beside their scores are not scores', async () => {
  const { parts } = await measure(
    'a.csv',
    'essay,rater1,score1,rater2,score2\n1,2,1,3,1\n2,3,2,1,2\n3,1,4,2,4\n',
  );
  expect(parts[0].overall.statistics.exact.value).toBe(1);
});
