import { readEssayFiles } from '#core/files/readEssayFiles';
import { writeWorkbook } from '#core/files/workbook';
import { strFromU8, unzipSync } from 'fflate';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fileOf } from '../support/core';
import { emptyProject } from '../support/importing';
import { zipOf } from '../support/office';

const records = async (name, content) =>
  JSON.parse(
    JSON.stringify((await readEssayFiles([fileOf(name, content)])).map(({ record }) => record)),
  );

const wanted = [
  {
    id: 'e1',
    text: '"Café" “x”; one, two.\n\nNext.',
    scores: { organization: { final: 3.5 } },
    columns: { gender: 'F' },
  },
  { id: 'e2', text: 'Short.' },
];
const cell = `"${wanted[0].text.replaceAll('"', '""')}"`;
const csv = (separator, score = '3.5', end = '\r\n') =>
  [
    ['id', 'text', 'organization', 'gender'],
    ['e1', cell, score, 'F'],
    ['e2', 'Short.', 'NA', ''],
  ]
    .map((row) => row.join(separator) + end)
    .join('');
const windows = (text) => Buffer.from(text.replace('“', '\x93').replace('”', '\x94'), 'latin1');

test.each([
  ['commas', 'a.csv', csv(',')],
  ['semicolons and decimal commas', 'a.CSV', csv(';', '3,5')],
  ['a declared separator', 'a.csv', `sep=;\r\n${csv(';')}`],
  [
    'a title and empty rows',
    'a.csv',
    `Spring term,,,\nClass,7B,,\n,,,\n${csv(',', '3.5', '\n\n')},,,\n`,
  ],
  ['a total and a footnote', 'a.csv', `${csv(',')}Total,,3.5,\r\nSource: class 7B\r\n`],
  ['other letter case', 'a.csv', csv(',').replace('id,text', ' ID ,Text')],
  ['a Markdown fence', 'a.csv', `\`\`\`csv\r\n${csv(',')}\`\`\`\r\n`],
  ['bare carriage returns', 'a.csv', csv(',', '3.5', '\r')],
  ['Windows-1252', 'a.tsv', windows(csv('\t'))],
  ['Excel’s Unicode text', 'a.txt', Buffer.from(`\ufeff${csv('\t')}`, 'utf16le')],
])('with %s', async (_, name, content) => expect(await records(name, content)).toEqual(wanted));

test('a workbook gives the same', async () => {
  const rows = [
    ['Spring term'],
    ['id', 'text', 'organization', 'gender'],
    ['e1', wanted[0].text, 3.5, 'F'],
    ['e2', 'Short.'],
  ];
  expect(await records('a.xlsx', await writeWorkbook([{ name: 'A', rows }]))).toEqual(wanted);
});

test('a formula’s error in a workbook is named, as in CSV, and #N/A is no score', async () => {
  const rows = [
    ['id', 'text', 'organization'],
    ['e1', 'Long.', 3.5],
    ['e2', 'Short.', 2.5],
  ];
  const parts = unzipSync(await writeWorkbook([{ name: 'A', rows }]));
  const sheet = 'xl/worksheets/sheet1.xml';
  const failing = (error: string) => {
    const cell = `<c r="C3" t="e"><f>A9/B9</f><v>${error}</v></c>`;
    return zipOf({ ...parts, [sheet]: strFromU8(parts[sheet]).replace(/<c r="C3".*?<\/c>/, cell) });
  };
  await expect(records('a.xlsx', failing('#REF!'))).rejects.toThrow(/row 3.*#REF!/);
  expect((await records('a.xlsx', failing('#N/A')))[1]).toEqual({ id: 'e2', text: 'Short.' });
});

test('the separator is found however many paragraphs and commas the essays have', () => {
  const paragraph = fc.constantFrom(
    'However, it rains.',
    'First, one; then, two.',
    'Also, no.',
    'Go | stay.',
  );
  const essay = fc.array(paragraph, { minLength: 1, maxLength: 6 }).map((all) => all.join('\n\n'));
  const essays = fc.array(essay, { minLength: 1, maxLength: 8 });
  return fc.assert(
    fc.asyncProperty(
      essays,
      fc.constantFrom(...',;\t|'),
      fc.boolean(),
      async (texts, delimiter, hasTitle) => {
        const rows = [['id', 'text', 'score'], ...texts.map((text, at) => [`e${at}`, text, '2,5'])];
        const content =
          (hasTitle ? 'Spring, class 7B\r\n' : '') + Papa.unparse(rows, { delimiter });
        expect((await records('a.csv', content)).map(({ text }) => text)).toEqual(texts);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a cell that is merged down holds for each of its rows', async () => {
  const rows = [
    ['id', 'text', 'set', 'rater', 'score'],
    ['e1', 'One.', 'A', 'Ana', 3],
    [undefined, undefined, undefined, 'Ben', 2],
    ['e2', 'Two.', undefined, 'Ana', 1],
    ['e3', 'Three.', undefined, 'Ana', 4],
  ];
  const parts = unzipSync(await writeWorkbook([{ name: 'A', rows }]));
  const sheet = 'xl/worksheets/sheet1.xml';
  const ranges = ['A2:A3', 'B2:B3', 'C2:C4'].map((ref) => `<mergeCell ref="${ref}"/>`).join('');
  const merged = strFromU8(parts[sheet]).replace(
    '</sheetData>',
    `$&<mergeCells>${ranges}</mergeCells>`,
  );
  expect(await records('a.xlsx', zipOf({ ...parts, [sheet]: merged }))).toEqual([
    { id: 'e1', text: 'One.', set: 'A', scores: { organization: { Ana: 3, Ben: 2 } } },
    { id: 'e2', text: 'Two.', set: 'A', scores: { organization: { Ana: 1 } } },
    { id: 'e3', text: 'Three.', scores: { organization: { Ana: 4 } } },
  ]);
});

test.each([
  ['Ana', 'Ben', 'Cy'],
  ['7', '8', '9'],
])('rater1 beside score1 says who gave it: %s', async (a, b, c) => {
  const table = `id,text,rater1,score1,rater2,score2\ne1,One.,${a},3,${b},2\ne2,Two.,${c},1,${a},4\n`;
  expect((await records('a.csv', table)).map(({ scores }) => scores)).toEqual([
    { organization: { [a]: 3, [b]: 2 } },
    { organization: { [c]: 1, [a]: 4 } },
  ]);
});

test.each([
  ['rater1,grader1', '3,2', { organization: { rater1: 3, grader1: 2 } }],
  ['rater1,rater1_ideas', ',2', { ideas: { rater1: 2 } }],
])('%s holds no raters’ names', async (header, cells, scores) =>
  expect((await records('a.csv', `id,text,${header}\ne1,One.,${cells}\n`))[0].scores).toEqual(
    scores,
  ),
);

test('a column of scores that the user leaves out names no rater', async () => {
  const { add, all } = await emptyProject();
  const columns = [{ name: 'rater1', as: { use: 'ignore' } }];
  await add({ 'a.csv': 'id,text,rater1,rater1_ideas\ne1,One.,3,2\n' }, { columns });
  expect((await all())[0].scores).toEqual({ ideas: { rater1: 2, final: 2 } });
});

test('score1 keeps its raters’ names under a trait that the user chose', async () => {
  const { add, all } = await emptyProject();
  const columns = [{ name: 'score1', as: { use: 'score', trait: 'ideas', rater: 'rater1' } }];
  await add({ 'a.csv': 'id,text,rater1,score1\ne1,One.,Ana,2\n' }, { columns });
  expect((await all())[0].scores).toEqual({ ideas: { Ana: 2, final: 2 } });
});

test('late scores find ids that lost or gained leading zeros', async () => {
  const { add, all } = await emptyProject();
  await add({ 'a.csv': 'id,text\n001,One.\n20,Two.\n' });
  await add({ 'b.csv': 'id,score\n1,3\n020,2\n' });
  expect((await all()).map(({ id, scores }) => [id, scores.organization.final])).toEqual([
    ['001', 3],
    ['20', 2],
  ]);
});

test('in unquoted TSV an opening quotation swallows no rows', async () => {
  const texts = ['"Go," he said.', '"Never closed.', 'Plain.'];
  const found = await records(
    'a.tsv',
    `id\ttext\n${texts.map((text, i) => `${i}\t${text}`).join('\n')}`,
  );
  expect(found.map(({ text }) => text)).toEqual(texts);
});

test('a long table gives one essay with each reader’s score', async () => {
  expect(
    await records('a.csv', 'id,text,rater,score\ne1,One.,Ana,3\ne1,One.,Ben,Off topic\n'),
  ).toEqual([
    {
      id: 'e1',
      text: 'One.',
      scores: { organization: { Ana: 3 } },
      reads: { Ben: { code: 'offTopic' } },
    },
  ]);
});

test.each([
  [
    'id,text,organization\ne1,One.,3\n\ne2,Two.,three\n',
    'a.csv, row 4, column “organization”: “three” is not a score',
  ],
  ['id,text\ne1,One, two\n', 'a.csv, row 2 has more cells than the header'],
  ['id,text\ne1,"One\ne2,Two\n', 'a.csv, row 2: a cell opens with a double quote'],
  ['id,text\n', 'no rows'],
  ['id,text,ideas,,style,\n,,Ana,Ben,Ana,Ben\ne1,One.,1,2,3,4\n', 'header seems to take two rows'],
  [',,ideas,,style,\nid,text,Ana,Ben,Ana,Ben\ne1,One.,1,2,1,2\n', 'header seems to take two rows'],
  ['id,text,rater,score\ne1,One.,Ana,3\n,,Ben,2\n', 'a.csv, row 3: this score has no essay'],
])('a mistake is named: %j', (content, message) =>
  expect(records('a.csv', content)).rejects.toThrow(message),
);

test('ASAP’s sets and ELLIPSE get their published scales', async () => {
  const { add, all } = await emptyProject();
  await add({
    'asap.tsv':
      'essay_id\tessay_set\tessay\trater1_domain1\trater2_domain1\trater3_domain1\tdomain1_score\n' +
      '1\t1\t"Dear @CAPS1, it is good."\t4\t5\t\t9\n2\t3\tIt is hot.\t0\t1\t\t1\n3\t8\tWe laughed.\t18\t25\t45\t45\n',
    'ellipse.csv':
      'text_id_kaggle,full_text,grade,num_words,MTLD,Cohesion,Phraseology\nA1,One two.,8,2,51.2,4.5,5\n',
  });
  const [one, three, eight, ellipse] = await all();
  expect(one.scores.domain1).toEqual({ rater1: 4, rater2: 5, final: 9 });
  expect(
    [one, three, eight].map(({ traits: { domain1 } }) => [
      domain1.scale.max,
      domain1.finalScale?.max,
    ]),
  ).toEqual([
    [6, 12],
    [3, undefined],
    [30, 60],
  ]);
  expect(ellipse).toMatchObject({
    id: 'A1',
    scores: { Cohesion: { final: 4.5 } },
    columns: { grade: '8', MTLD: '51.2' },
  });
});

test('scores and prompts are added later, by id, file name, student or set', async () => {
  const { add, all, state } = await emptyProject();
  await add({
    'a.csv':
      'id,text,student,set\ne1,Dogs bark. Cats purr. Fish swim.,Ana Ruiz,A\ne2,Two.,Ben Okafor,B\n',
    'c.txt': 'Three.',
  });
  await add({
    'b.csv': 'id,organization\nE1,3\nc.txt,1.5\n',
    'c.csv': 'student,organization\n"Okafor, Ben",2\n',
    'p.csv': 'set,prompt\nA,Do cats purr?\n',
  });
  expect((await all()).map(({ scores, prompt }) => [scores.organization.final, prompt])).toEqual([
    [3, 'Do cats purr?'],
    [2, undefined],
    [1.5, undefined],
  ]);
  expect([...state().essays.values()][0].suggested.sentences).toEqual(['PPC']);
  await expect(add({ 'd.csv': 'id,organization\ne9,3\n' })).rejects.toThrow(
    'd.csv, row 2 has no text, and no essay goes by “e9”',
  );
});

test('a rater is one person however the name is typed, and loses no score by it', async () => {
  const { add, all } = await emptyProject();
  const table = (last) =>
    `id,text,rater,trait,score\ne1,One.,Ana,ideas,3\ne1,One.,ana,style,2\ne1,One.,Ａｎａ.,${last},1\n`;
  await expect(add({ 'a.csv': table('style') })).rejects.toThrow('two different scores for style');
  await add({ 'a.csv': table('voice') });
  expect((await all())[0].scores).toEqual({
    ideas: { Ana: 3, final: 3 },
    style: { Ana: 2, final: 2 },
    voice: { Ana: 1, final: 1 },
  });
});

test('a workbook’s sheet of notes is listed and left out, unless it is all there is', async () => {
  const { add } = await emptyProject();
  const notes = {
    name: 'Notes',
    rows: [
      ['Checked by', 'When'],
      ['Rita', 'May'],
    ],
  };
  const essays = {
    name: 'Essays',
    rows: [
      ['id', 'text'],
      ['e1', 'One.'],
    ],
  };
  expect(await add({ 'a.xlsx': await writeWorkbook([notes, essays]) })).toMatchObject({
    added: 1,
    leftOut: [{ source: 'a.xlsx, sheet “Notes”', reason: 'It names no essays.' }],
  });
  const none = await writeWorkbook([notes, { ...notes, name: 'More' }]);
  await expect(add({ 'b.xlsx': none })).rejects.toThrow('no column holds the essays');
});
