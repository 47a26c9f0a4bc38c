import { PARAGRAPHS } from '../support/essay';
import { docx, zipOf } from '../support/office';
import {
  button,
  chooseFiles,
  downloadText,
  expect,
  goTo,
  LEAD,
  openWith,
  press,
  region,
  test,
  title,
  upload,
} from './app';
import { look, shot, SMALL } from './look';

const ESSAY = PARAGRAPHS.join('\n\n');

test('a table is mapped, its scale corrected, and only then stored', async ({ page, server }) => {
  await openWith(page, server, []);
  await expect(page.getByRole('heading', { name: 'Drop essays here' })).toBeVisible();
  await shot(page, 'import-empty');
  const csv = `Spring essays\n\nNr;Essay;Organization;Bus\n1;"${ESSAY}";4,5;7\n2;"<b>Short</b> one.";1;9\n`;
  await chooseFiles(page, 'Choose files', upload('spring.csv', csv));
  await expect(page.getByRole('alert')).toContainText(
    'spring.csv, row 4: the Organization score 4.5 is not on the scale',
  );
  await expect(button(page, 'Import').last()).toBeDisabled();

  await page.getByLabel('What Bus holds').selectOption('keep');
  await page.getByLabel('What Nr holds').selectOption('id');
  await expect(page.getByRole('button', { name: 'Use the scale 1 to 5 by 0.5' })).toBeVisible();
  await look(page, 'import-table');
  await page.getByRole('button', { name: 'Use the scale' }).click();
  await page.getByRole('button', { name: /^2 1 paragraph/ }).click();
  await expect(page.getByRole('article')).toContainText('<b>Short</b> one.');
  expect((await server.call(LEAD, 'essays.list')).total).toBe(0);

  await page.getByRole('button', { name: 'Import 2 essays' }).click();
  await expect(page.getByText('Added 2 essays.')).toBeVisible();
  const { rows } = await server.call(LEAD, 'essays.list');
  expect(rows.map(({ id, value }) => [id, value])).toEqual([
    ['1', 4.5],
    ['2', 1],
  ]);
});

const GRADEBOOK =
  'Student,ID,SIS User ID,SIS Login ID,Section,Gardens (77)\n    Points Possible,,,,,4.00\n' +
  '"Ruiz, Ana",11,s1,aruiz,7B,\n"Okafor, Ben",12,s2,bokafor,7B,\n"Lind, Cy",13,s3,clind,7B,\n"Moss, Di",14,s4,dmoss,7B,\n';

test('a Canvas zip is dropped, matched to its gradebook, and imported without a broken file', async ({
  page,
  server,
}) => {
  await openWith(page, server, []);
  await expect(page.getByRole('heading', { name: 'Drop essays here' })).toBeVisible();
  const zip = zipOf({
    'ruizana_11_9001_gardens.docx': docx([
      'Ana Ruiz',
      'Mr. Hill',
      'Why Schools Need Gardens',
      ...PARAGRAPHS,
    ]),
    'okaforben_LATE_12_9002_essay.docx': docx([...PARAGRAPHS, 'That is all that I have to say.']),
    'lindcy_13_9003_essay.pages': 'x',
  });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'submissions.zip'));
      return transfer;
    },
    [...zip],
  );
  await page
    .getByRole('heading', { name: 'Drop essays here' })
    .dispatchEvent('drop', { dataTransfer });
  await chooseFiles(page, 'Add files', upload('grades.csv', GRADEBOOK));

  const findings = region(page, 'Findings');
  await expect(findings).toContainText('3 of 4 students');
  await expect(findings).toContainText(/Missing 1\s*Moss, Di/);
  await expect(findings).toContainText(/Late 1\s*Okafor, Ben/);
  await expect(findings).toContainText('In Pages, choose File, Export To, Word.');
  await expect(findings).toContainText(/shares \d+% of its wording/);
  const sheet = page.getByRole('article');
  await expect(sheet.locator('.apart mark')).toHaveText('Ana Ruiz');
  await look(page, 'import-canvas');

  await page.getByLabel('Set nothing apart in this essay').check();
  await expect(sheet).toContainText('¶ 7');
  await page.getByLabel('Set nothing apart in this essay').uncheck();
  await expect(sheet).not.toContainText('¶ 5');
  await page.getByLabel(/^Import okaforben/).uncheck();
  await page.getByRole('button', { name: 'Import 1 essay without the rest' }).click();
  await expect(page.getByText('Added 1 essay.')).toBeVisible();
});

test('another tool’s labels are mapped to ours', async ({ page, server }) => {
  await openWith(page, server, []);
  const line = JSON.stringify({
    id: 1,
    text: 'Dogs bark. Cats purr.',
    label: [
      [0, 10, 'Hook'],
      [11, 21, 'Evidence'],
    ],
  });
  await chooseFiles(page, 'Choose files', upload('all.jsonl', line));
  await expect(page.getByRole('combobox', { name: /^Evidence/ })).toHaveValue('sentence:S');
  await page.getByRole('combobox', { name: /^Hook/ }).selectOption('sentence:P');
  await button(page, 'Import 1 essay').click();
  await expect(page.getByText('Added 1 essay.')).toBeVisible();
  const { text } = await server.call(LEAD, 'essays.export');
  expect(JSON.parse(text).spans.map(({ label }) => label)).toEqual(['P', 'S']);
});

test('a gradebook comes back filled, and scores as a spreadsheet', async ({ page, server }) => {
  await openWith(page, server, [
    { id: 'a', student: 'Ana Ruiz', text: ESSAY, scores: { organization: { r1: 3, r2: 3.5 } } },
    { id: 'b', student: 'Ben Okafor', text: 'Not read yet.' },
  ]);
  await page.setViewportSize(SMALL);
  await goTo(page, 'Import and export');
  await button(page, 'Export').click();

  expect(await downloadText(page, 'Save as CSV')).toContain('a,Ana Ruiz,3.25,3,3.5');

  await chooseFiles(page, 'Choose your gradebook', upload('grades.csv', GRADEBOOK));
  await expect(page.getByLabel('Column to fill')).toHaveValue('Gardens (77)');
  expect(await downloadText(page, 'Fill it in')).toContain('"Ruiz, Ana",11,s1,aruiz,7B,3.25\n');
  await expect(page.getByText('with no gold score (1): Okafor, Ben')).toBeVisible();
  await shot(page, 'export');
});

test('a lead who reads is offered the scores that an export held back', async ({
  page,
  server,
}) => {
  const records = ['a', 'b'].map((id) => ({
    id,
    student: `Student ${id}`,
    text: `${ESSAY} ${id}`,
    scores: { organization: { r1: 3.5 } },
  }));
  await openWith(page, server, records);
  await expect(title(page)).toHaveText(/^Essay/);
  await press(page, '3', '.', '0', 'Enter');
  await expect(page.getByText('1 of 2 done')).toBeVisible();
  await goTo(page, 'Import and export');
  await button(page, 'Export').click();
  const blind = await downloadText(page, 'Save as CSV');
  expect(blind.match(/3\.25/g)).toHaveLength(1);
  expect(blind.match(/3\.5/g)).toHaveLength(1);
  await look(page, 'export-blind');
  expect((await downloadText(page, 'Save again with them')).match(/^[ab],.*3\.5/gm)).toHaveLength(
    2,
  );
});

test('a title is taken into the body after the import, and set apart again', async ({
  page,
  server,
}) => {
  await openWith(page, server, [{ id: 'a', text: `Why Schools Need Gardens\n\n${ESSAY}` }]);
  await goTo(page, 'Essays');
  await page.getByRole('button', { name: 'Essay 0001' }).click();
  await page.getByRole('button', { name: 'Take the lines set apart into the body' }).click();
  await expect(page.locator('.paragraph')).toHaveCount(5);
  await page.getByRole('button', { name: 'Set its title and closing lines apart' }).click();
  await expect(page.locator('.paragraph')).toHaveCount(4);
});

test('a long import shows its progress and can be cancelled', async ({ page, server }) => {
  await openWith(page, server, []);
  const files = Array.from({ length: 20_000 }, (_, i) => [`${i}.md`, PARAGRAPHS[0]]);
  await chooseFiles(page, 'Choose files', upload('many.zip', zipOf(Object.fromEntries(files))));
  await expect(page.getByRole('progressbar', { name: 'Reading the files' })).toBeVisible();
  await shot(page, 'import-progress');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(page.getByRole('heading', { name: 'Drop essays here' })).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});
