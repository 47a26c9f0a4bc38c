import { readWorkbook, writeWorkbook } from '#core/files/workbook';
import { fileNamer } from '#shared/formats/fileNames';
import { describe, expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { fileOf, LEAD, projectWith } from '../support/core';
import { bytesOf, importedFrom, recordsIn, unzipped } from '../support/importing';

const CLASS = [
  {
    id: 'ruiz.docx',
    student: 'Ruiz, Ana',
    text: '=SUM(A1) is <script>my</script> view, says Ana Ruiz.\r\n\r\nCafé.',
    columns: { 'student id': '11', bus: '7' },
    scores: { organization: { Rita: 3, Sam: 3.5, final: 3.5 } },
    reads: { Rita: { note: 'Ask Sam.' } },
    spans: [{ start: 0, end: 52, label: 'H' }],
  },
  {
    id: '-2',
    student: 'Ben Okafor',
    text: "'@home is best.",
    scores: { organization: { Rita: 1, Sam: 1 } },
  },
  { id: 'cy', student: 'Cy Lind', text: 'Not read yet.' },
];

test.each(['csv', 'xlsx'])('%s keeps formulas as text, and reads back', async (format) => {
  const { owner } = await projectWith(CLASS);
  const reply = await owner('essays.export', { format });
  if (format === 'csv') expect(reply.text).toContain(`"'=SUM(A1)`);
  else expect(Object.values(unzipped(reply)).join('')).not.toMatch(/<f[ >]/);
  const facts = ({ id, text, student, columns, scores }) => ({
    id,
    text: text.replaceAll('\r', ''),
    student,
    columns,
    scores,
  });
  const back = await importedFrom([fileOf(reply.name, bytesOf(reply))]);
  expect(back.map(facts)).toEqual(recordsIn((await owner('essays.export')).text).map(facts));
});

test('a project’s own spreadsheet changes nothing in it, and leaves gold to the rule', async () => {
  const { lead } = await projectWith([
    { id: 'a', text: 'One.', scores: { ideas: { Ana: 3, Ben: 3.5 }, style: { Ana: 2 } } },
    { id: 'b', text: 'Two.', scores: { ideas: { Ana: 1 } }, reads: { Ben: { code: 'offTopic' } } },
  ]);
  const before = (await lead('essays.export')).text;
  const { text } = await lead('essays.export', { format: 'csv' });
  expect(await lead('essays.import', { files: [fileOf('a.csv', text)] })).toMatchObject({
    updated: 0,
    unchanged: 2,
  });
  expect((await lead('essays.export')).text).toBe(before);
});

test.each(['essay', 'read'])(
  'a spreadsheet with a row for each %s has no re-reads',
  async (per) => {
    const { lead } = await projectWith([
      {
        id: 'a',
        text: 'One.',
        scores: { ideas: { Ana: 3, Ben: 1.5 } },
        reads: { Ben: { kind: 'reread' } },
      },
    ]);
    const { text } = await lead('essays.export', { format: 'csv', per });
    expect(text).toContain(',3');
    expect(text).not.toContain('1.5');
  },
);

describe('a gradebook', () => {
  const fill = async (name, content, input = {}) =>
    (await projectWith(CLASS)).owner('gradebook.fill', { file: fileOf(name, content), ...input });
  const canvas = (points, a, b) =>
    `Student,ID,SIS User ID,Essay (77),Total\r\nPoints Possible,,,${points},(read only)\r\n"Ruiz, Ana",11,007,${a},-\r\n"Okafor, Ben",12,008,${b},-\r\n"Lind, Cy",13,009,2.00,-\r\n`;

  test('changes in one column only, and says who was left', async () => {
    const reply = await fill('g.csv', canvas('4.00', '', ''));
    expect(bytesOf(reply).toString()).toBe(canvas('4.00', 3.5, 1));
    expect(reply.notes).toContain('Left as they were, with no gold score (1): Lind, Cy');
  });

  test('an id that belongs to someone of another name gets no grade', async () => {
    const reply = await fill('g.csv', 'Name,ID,Essay\nDi Moss,11,\nBen Okafor,12,\n', {
      column: 'Essay',
    });
    expect(bytesOf(reply).toString()).toBe('Name,ID,Essay\nDi Moss,11,\nBen Okafor,12,1\n');
    expect(reply.notes).toContain('Scored, but not in the gradebook (1): Ruiz, Ana');
  });

  test('a column worth other points is not filled by guesswork', async () => {
    await expect(fill('g.csv', canvas(100, '', ''))).rejects.toThrow('worth 100 points');
    expect(bytesOf(await fill('g.csv', canvas(100, '', ''), { outOf: 100 })).toString()).toBe(
      canvas(100, 87.5, 25),
    );
  });

  test('keeps its encoding, separator and decimal mark', async () => {
    const blackboard = (score) =>
      Buffer.from(
        `\ufeffLast Name\tFirst Name\tUsername\tEssay [Total Pts: 4 Score] |9\nRuiz\tAna\tar\t${score}\n`,
        'utf16le',
      );
    expect(bytesOf(await fill('g.xls', blackboard('')))).toEqual(blackboard(3.5));
    expect(
      bytesOf(await fill('g.csv', 'Name;Test\nAna Ruiz;1,5\n', { column: 'Essay' })).toString(),
    ).toBe('Name;Test;Essay\nAna Ruiz;1,5;3,5\n');
  });

  test('a workbook keeps its other sheets and cells', async () => {
    const sheets = (a?, b?) => [
      { name: 'Notes', rows: [['Keep me']] },
      {
        name: 'R&D',
        rows: [
          ['Name', 'Essay', 'Test'],
          ['Ana Ruiz', a, 9],
          ['Ben Okafor', b, 8],
        ],
      },
    ];
    const reply = await fill('g.xlsx', await writeWorkbook(sheets(undefined, 'late')), {
      column: 'essay',
    });
    expect(await readWorkbook(fileOf('g.xlsx', bytesOf(reply)))).toEqual(sheets(3.5, 1));
  });
});

describe('a lead who might read the essays', () => {
  async function scoredByAna() {
    const project = await projectWith(
      madeUpEssays(3).map(({ text }, at) => ({ id: `e${at}`, text })),
      ['Ana'],
    );
    for (const id of ['e0', 'e1', 'e2']) await project.score('Ana', project.keyOf(id), 3.5);
    const csv = (reveal?: boolean) =>
      project.lead('essays.export', { format: 'csv', text: false, reveal });
    async function isBlind(id: string) {
      const essay = project.keyOf(id);
      await project.score(LEAD, essay, 2);
      return ![...project.state().reads.values()].some(
        (read) => read.essay === essay && read.notBlind,
      );
    }
    return { csv, isBlind };
  }

  test('and has begun to, saves no score that waits in their queue unless they ask', async () => {
    const { csv, isBlind } = await scoredByAna();
    expect(await isBlind('e0')).toBe(true);
    const blind = await csv();
    expect(blind).toMatchObject({ withheld: 2, revealable: 2 });
    expect(blind.text).toMatch(/^e0,.*3\.5/m);
    expect(blind.text).not.toMatch(/^e[12],.*3\.5/m);
    expect(await isBlind('e1')).toBe(true);

    expect((await csv(true)).text).toMatch(/^e2,.*3\.5/m);
    expect(await isBlind('e2')).toBe(false);
  });

  test('and has not begun, saves all, and then no longer reads those blind', async () => {
    const { csv, isBlind } = await scoredByAna();
    expect((await csv()).text.match(/^e\d,.*3\.5/gm)).toHaveLength(3);
    expect(await isBlind('e0')).toBe(false);
  });
});

test('feedback pages name no reader and run no markup', async () => {
  const { owner } = await projectWith(CLASS);
  const pages = unzipped(await owner('essays.export', { format: 'feedback' }));
  expect(Object.keys(pages)).toEqual(['Ruiz, Ana - ruiz.docx.html', 'Ben Okafor - -2.html']);
  const [page] = Object.values(pages);
  expect(page).toMatch(/Organization: 3\.5.*&lt;script&gt;.*Thesis/s);
  expect(page).not.toMatch(/Rita|Sam|<script/);
});

test('a gold release has every judgment and nobody’s name', async () => {
  const { owner } = await projectWith(CLASS, [], { maskNames: false });
  const reply = await owner('essays.export', { format: 'release' });
  const files = unzipped(reply);
  expect(Object.values(files).join('')).not.toMatch(/Rita|\bSam\b|Ruiz|ruiz|\bAna\b|Okafor|Lind/);
  const essays = recordsIn(files['essays.jsonl']);
  expect(essays.map(({ scores }) => scores.organization)).toContainEqual({
    R1: 3,
    R2: 3.5,
    final: 3.5,
  });
  expect(essays.every(({ fold }) => fold >= 0 && fold < 5)).toBe(true);
  expect(JSON.parse(files['agreement.json']).scores[0].statistics.exact.value).toBe(0.5);
  expect(files['README.md']).toContain('identical in 50%');
  expect(await importedFrom([fileOf(reply.name, bytesOf(reply))])).toHaveLength(3);
});

test('RSMTool gets whole steps from zero', async () => {
  const { owner } = await projectWith(
    madeUpEssays(40, (i) => ({
      scores: { organization: { a: 1 + (i % 6) / 2, b: 1.5 + (i % 6) / 2 } },
    })),
  );
  await expect(owner('essays.export', { format: 'rsmtool' })).rejects.toThrow('Evaluate a system');
  await owner('runs.evaluate', { systems: ['Avg'] });
  const files = unzipped(await owner('essays.export', { format: 'rsmtool' }));
  expect(files['scores.csv']).toMatch(
    /^ID,human,system,human2\r\n(.*\r\n)*e1,0,[23](\.\d+)?,1\r\n/,
  );
  expect(JSON.parse(files['rsmeval.json'])).toMatchObject({
    trim_min: 0,
    trim_max: 6,
    exclude_zero_scores: false,
  });
});

test('file names lead nowhere and never collide', () =>
  expect(['../a', 'A/b', 'a:B', 'CON', '../a'].map(fileNamer())).toEqual([
    '_._a',
    'A_b',
    'a_B (2)',
    '_CON',
    '_._a',
  ]));
