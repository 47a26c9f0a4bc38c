import { segment } from '#shared/text/segment';
import { findNames } from '#shared/text/names';
import { maskedText } from '#shared/domain/masking';
import { expect, test } from 'vitest';
import { ESSAY, PARAGRAPHS } from '../support/essay';
import { emptyProject } from '../support/importing';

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
  [undefined, 'My name is Generic_Name. Name one.', 'My name is Generic_Name. Name one.'],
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
