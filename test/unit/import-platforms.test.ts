import { expect, test } from 'vitest';
import { PARAGRAPHS } from '../support/essay';
import { emptyProject } from '../support/importing';
import { docx, zipOf } from '../support/office';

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
  const seen = JSON.stringify([await as('Rita')('annotate.open'), await as('Rita')('essays.list')]);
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
  const receipt = (name, typed = 'There is no student submission text data for this assignment.') =>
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
