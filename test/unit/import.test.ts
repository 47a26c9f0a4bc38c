import { parseFiles } from '#core/files/parseFiles';
import { readEssayFiles } from '#core/files/readEssayFiles';
import { writeWorkbook } from '#core/files/workbook';
import { segment } from '#shared/text/segment';
import { findNames } from '#shared/text/names';
import { nearDuplicates } from '#shared/text/similar';
import { maskedText } from '#shared/domain/masking';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { halfpoint, madeUpEssays } from '../support/built';
import { fileOf, projectWith, scratchFolder } from '../support/core';
import { PARAGRAPHS } from '../support/essay';
import { docx, zipOf } from '../support/office';

const ESSAY = PARAGRAPHS.join('\n\n');
const records = async (name, content) =>
  JSON.parse(
    JSON.stringify((await readEssayFiles([fileOf(name, content)])).map(({ record }) => record)),
  );

async function emptyProject() {
  const core = await projectWith([], ['Rita']);
  const add = (files: Record<string, any>, choices = {}) =>
    core.owner('essays.import', {
      files: Object.entries(files).map(([name, content]) => fileOf(name, content)),
      ...choices,
    });
  const all = async () =>
    (await core.owner('essays.export')).text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { ...core, add, all };
}

describe('tables', () => {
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
});

describe('learning platforms', () => {
  const of = (name) =>
    docx([name, 'Mr. Hill', 'Gardens', ...PARAGRAPHS, `So says ${name.split(' ')[0]}.`]);

  test('Canvas: readers get no name, in the text or anywhere else', async () => {
    const { add, as } = await emptyProject();
    const { roster, leftOut } = await add({
      's.zip': zipOf({
        'ruizana_LATE_11_9001_Ana.docx': of('Ana Ruiz'),
        'ruizana_LATE_11_9002_b.txt': 'Ruiz again.',
        'lindcy_13_link.html': '<a>x</a>',
      }),
    });
    expect(roster).toMatchObject({ late: ['ruizana'], twice: ['ruizana'], unreadable: ['lindcy'] });
    expect(leftOut[0].reason).toContain('only a link');
    const seen = JSON.stringify([
      await as('Rita')('annotate.open'),
      await as('Rita')('essays.list'),
    ]);
    expect(seen).toContain('•••');
    expect(seen).not.toMatch(/\bana\b|ruiz/i);
  });

  test('Moodle: folders or prefixes, matched to a translated worksheet', async () => {
    const { add, all } = await emptyProject();
    const { roster } = await add({
      's.zip': zipOf({
        'José Díaz_501_assignsubmission_file/essay.docx': of('José Díaz'),
        'Ben Okafor_502_assignsubmission_onlinetext_onlinetext.html': '<p>One.</p><p>Two.</p>',
        'Eve Stray_509_assignsubmission_file/essay.docx': of('Eve Stray'),
      }),
      'w.csv':
        'ID;Vollständiger Name;Status;Bewertung\nTeilnehmer/in501;José Díaz;2 Tage zu spät;\nTeilnehmer/in502;Ben Okafor;Abgegeben;\nTeilnehmer/in503;Cy Lind;Keine Abgabe;\n',
    });
    expect(roster).toMatchObject({
      missing: ['Cy Lind'],
      late: ['José Díaz'],
      unmatched: [expect.stringContaining('Eve Stray')],
    });
    expect((await all()).map(({ student }) => student)).toEqual([
      'José Díaz',
      'Ben Okafor',
      'Eve Stray',
    ]);
  });

  test('Blackboard: receipts are no essays unless typed into, and the last attempt counts', async () => {
    const { add, all } = await emptyProject();
    const receipt = (
      name,
      typed = 'There is no student submission text data for this assignment.',
    ) =>
      `Name: ${name} (x)\r\nAssignment: Essay_1\r\n\r\nSubmission Field:\r\n${typed}\r\n\r\nComments:\r\nNone.\r\n`;
    const stem = (user, day) => `Essay_1_${user}_attempt_2024-03-${day}-10-00-00`;
    const { roster } = await add({
      's.zip': zipOf({
        [`${stem('a_ruiz', '01')}.txt`]: receipt('Ana Ruiz'),
        [`${stem('a_ruiz', '01')}_draft.txt`]: 'Early.',
        [`${stem('a_ruiz', '02')}.txt`]: receipt('Ana Ruiz'),
        [`${stem('a_ruiz', '02')}_final.txt`]: 'Later.',
        [`${stem('bo', '01')}.txt`]: receipt('Ben Okafor', '<p>Typed.</p>'),
      }),
    });
    expect(roster.twice).toEqual(['Ana Ruiz']);
    expect(
      (await all()).map(({ text, student, columns }) => [text, student, columns['student id']]),
    ).toEqual([
      ['Later.', 'Ana Ruiz', 'a_ruiz'],
      ['Typed.', 'Ben Okafor', 'bo'],
    ]);
  });

  test('plain files are matched to a class list by their names, and numbered ones are no Canvas', async () => {
    const { add, all } = await emptyProject();
    await add({
      'essay Ruiz_Ana.txt': 'One.',
      'essay_1_2021_a.txt': 'Two.',
      'essay_2_2021_a.txt': 'Three.',
      'class.csv': 'First name,Last name,ELL\nAna,Ruiz,yes\n',
    });
    expect((await all()).map(({ student, columns }) => [student, columns?.ELL])).toEqual([
      ['Ana Ruiz', 'yes'],
      [undefined, undefined],
      [undefined, undefined],
    ]);
  });
});

test.each([
  [
    'Will Young',
    'I will go. Young people do, says Will Young, and so does Will.',
    'I will go. Young people do, says ••••••••••, and so does ••••.',
  ],
  ['Díaz, José', 'jose diaz is here.', '••••••••• is here.'],
  [
    undefined,
    'Name: Ana Ruiz\n\nAsk Ana at ar@school.edu now.',
    'Name: ••••••••\n\nAsk ••• at ••••••••••••• now.',
  ],
  [
    undefined,
    'Exploring Venus\n\nIt is hot.\n\nSincerely,\nBen Okafor',
    'Exploring Venus\n\nIt is hot.\n\nSincerely,\n••••••••••',
  ],
  [
    undefined,
    'Name - Ana Ruiz\n\nIt is hot, says Ruiz.',
    'Name - ••••••••\n\nIt is hot, says ••••.',
  ],
  [
    undefined,
    'Hi, my name is Ben Okafor and I agree. Ask Okafor.',
    'Hi, my name is •••••••••• and I agree. Ask ••••••.',
  ],
  [undefined, 'Call (212) 555-0142, not 1999-2004.', 'Call ••••••••••••••, not 1999-2004.'],
])('the name of %s is masked (%#)', (student, text, shown) =>
  expect(maskedText({ masked: findNames(text, segment(text), { student }) }, text)).toBe(shown),
);

test('a line that gives the name fills the student, unless a table names them', async () => {
  const { add, all } = await emptyProject();
  await add({
    'a.txt': `English 9\nStudent Name: Ana Ruiz   Date: 3 May\n\n${ESSAY}`,
    'b.txt': `NAME: ___ben okafor___\n\n${PARAGRAPHS[0]}`,
    'c.txt': `Name: ________ Date: 3 May\n\n${PARAGRAPHS[1]}`,
    'd.txt': `Name: Cy\n\n${PARAGRAPHS[2]}`,
    'e.txt': `${PARAGRAPHS[0]}\n\nName: one good reason\n\n${PARAGRAPHS[1]}`,
    'scores.csv': 'id,student,score\nd,Cyrus Vance,3\n,"Ruiz, Ana",2\n',
  });
  expect((await all()).map(({ student, scores }) => [student, scores?.organization.final])).toEqual(
    [
      ['Ruiz, Ana', 2],
      ['ben okafor', undefined],
      [undefined, undefined],
      ['Cyrus Vance', 3],
      [undefined, undefined],
    ],
  );
});

test('what is set apart can be taken in and set apart again, and labels stay on their sentences', async () => {
  const text = `Why Schools Need Gardens\n\n${ESSAY}`;
  const spans = [{ start: 26, end: 78, label: 'H' }];
  const { lead, keyOf, state } = await projectWith([{ id: 'e', text, spans }]);
  const before = state().essays.get(keyOf('e')).layout;
  await lead('essays.setApart', { essay: keyOf('e'), whole: true });
  const record = JSON.parse((await lead('essays.export')).text);
  expect([record.layout, record.spans]).toEqual([[[[0, 24]], ...before], spans]);
  await lead('essays.setApart', { essay: keyOf('e'), whole: false });
  expect(state().essays.get(keyOf('e')).layout).toEqual(before);
});

test('duplicates and near-duplicates are found, also of what the project has', async () => {
  const { add } = await emptyProject();
  await add({ 'a.txt': ESSAY });
  const { duplicates } = await add({
    'b.txt': ESSAY.toUpperCase(),
    'c.txt': ESSAY.replace('bean', 'pea'),
    'd.txt': PARAGRAPHS[0],
  });
  expect(duplicates.map(({ source, share }) => [source, share === 1])).toEqual([
    ['b.txt', true],
    ['c.txt', false],
  ]);
  expect(nearDuplicates(PARAGRAPHS)).toEqual(PARAGRAPHS.map(() => undefined));
});

test('a repeat adds nothing, but another student’s file of the same name does', async () => {
  const { add } = await emptyProject();
  const added = async (text) => (await add({ 'essay.txt': text })).added;
  expect([
    await added('One.'),
    await added('One.'),
    await added('Two.'),
    await added('Two.'),
  ]).toEqual([1, 0, 1, 0]);
});

describe('limits', () => {
  const problem = async (name, content) =>
    ((await parseFiles([fileOf(name, content)]))[0] as any).message;
  function claiming(size: number) {
    const zip = Buffer.from(zipOf({ 'a.txt': 'a'.repeat(5000) }));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  }

  test('a zip is refused by what it claims to hold, and cannot hold more than it claims', async () => {
    expect(await problem('a.zip', claiming(2 ** 31))).toContain('past the limit of 1,024 MB');
    expect(await problem('a.zip', claiming(10))).toContain('damaged');
  });

  test('nesting and length', async () => {
    const nested = [1, 2, 3].reduce(
      (inner) => zipOf({ 'in.zip': inner }),
      zipOf({ 'a.txt': 'One.' }),
    );
    expect(await problem('a.zip', nested)).toContain('lies within 3 other zips');
    expect(await problem('a.txt', 'word '.repeat(50_000))).toContain('longer than an essay may be');
  });
});

test('a cancelled import stores nothing', async () => {
  const { lead, workspace, state } = await emptyProject();
  const zip = zipOf(
    Object.fromEntries(madeUpEssays(500).map(({ id, text }) => [`${id}.txt`, text])),
  );
  workspace.listeners.add(
    (notice) => notice.type === 'jobs' && notice.jobs[0]?.note && workspace.jobs.cancelAll(),
  );
  await expect(lead('essays.import', { files: [fileOf('a.zip', zip)] })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(state().essays.size).toBe(0);
});

test('the command line takes a folder, all or nothing, and a zip’s paths lead nowhere', () => {
  const home = scratchFolder();
  const [project, folder] = [join(home, 'project'), join(home, 'in')];
  mkdirSync(folder);
  writeFileSync(join(folder, 'a.zip'), zipOf({ '../../out.txt': ESSAY }));
  writeFileSync(join(folder, 'b.pages'), 'x');
  writeFileSync(join(folder, 'c.csv'), 'Nr,Words written,Ana\n7,Short.,3\n');
  const columns = ['Nr=id', 'Words written=text', 'Ana=score:organization:Ana'].flatMap(
    (column) => ['--column', column],
  );
  const run = (...more) => halfpoint('import', project, folder, ...columns, ...more);

  expect(run()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/b\.pages is an Apple Pages.*--skip-unreadable/s),
  });
  expect(run('--dry-run').stdout).toContain('Would add 2 essays');
  expect(existsSync(project)).toBe(false);
  expect(run('--skip-unreadable')).toMatchObject({
    stdout: expect.stringContaining('Added 2 essays'),
    stderr: expect.stringContaining('Not imported: '),
  });
  expect(readdirSync(home)).toEqual(['in', 'project']);
  expect(halfpoint('export', project, '--format', 'csv', '--per', 'read').stdout).toBe(
    'id,set,trait,rater,score\r\n7,,organization,Ana,3\r\n',
  );
});
