import { madeUpEssays } from '../support/built';
import { troubledTeam } from '../support/ratings';
import { playRound } from '../support/round';
import {
  button,
  chooseFiles,
  downloadText,
  expect,
  goTo,
  openSample,
  openWith,
  press,
  region,
  switchTo,
  test,
  title,
  upload,
} from './app';
import { look, shot, SMALL } from './look';

test('with nothing shared, Agreement and Feedback say what they are waiting for', async ({
  page,
  server,
}) => {
  await openWith(page, server, madeUpEssays(2));
  await goTo(page, 'Agreement');
  await expect(page.getByText('No shared essays yet')).toBeVisible();
  await shot(page, 'agreement-empty');
  await goTo(page, 'Feedback');
  await expect(page.getByText('No feedback yet')).toBeVisible();
});

test('the figures are right, and a cell leads by keyboard to its essays and back', async ({
  page,
  server,
}) => {
  const [Ana, Ben] = [
    [1.5, 2.5, 3.5, 2],
    [2, 2, 4, 2.5],
  ];
  await openWith(
    page,
    server,
    madeUpEssays(4, (at) => ({ scores: { organization: { Ana: Ana[at], Ben: Ben[at] } } })),
  );
  await goTo(page, 'Agreement');
  const row = (name: string) =>
    page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });
  await expect(row('Exact agreement')).toContainText('0%');
  await expect(row('Kappa')).toContainText('−0.23');
  await expect(row('Quadratic weighted kappa')).toContainText('0.80');

  await button(page, 'Ana: 3.5, Ben: 4: 1 time').press('Enter');
  await expect(page.getByRole('main')).toContainText('plan 3 is wise');
  await expect(page.getByRole('main')).not.toContainText('plan 1 is wise');
  await shot(page, 'agreement-cell');
  await button(page, '← Back').click();
  await expect(row('Kappa')).toBeVisible();
});

test('the sample has scores and labels to show', async ({ page, server }) => {
  await page.setViewportSize(SMALL);
  await openSample(page, server);
  await goTo(page, 'Agreement');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText(
    'Agreement on sentence labels',
  );

  await button(page.getByRole('main'), 'Adjudicate').click();
  await expect(title(page)).not.toHaveText('Agreement');
  await button(page, '← Back').click();
  await button(page, 'Sentence labels').click();
  await expect(region(page, 'By label')).toContainText('Thesis');

  await switchTo(page, 'Model reader B');
  await goTo(page, 'Feedback');
  await expect(page.getByRole('heading', { name: 'Sentence labels' })).toBeVisible();
  await look(page, 'feedback-sample');
});

test('after a round, the coordinator sees who needs help, and saves the report', async ({
  page,
  server,
}) => {
  await playRound(server.call, 1, troubledTeam());
  await page.setViewportSize({ width: 1400, height: 1300 });
  await page.goto(server.address);
  await goTo(page, 'Agreement');
  const findings = page.getByRole('list', { name: 'Findings' });
  await expect(findings).toContainText(/Grader 1 scores 0\.\d lower than partners/);
  await expect(findings).toContainText('Grader 2 strays');
  await expect(findings).toContainText(/Grader 3 now scores \d\.\d higher/);
  await look(page, 'agreement-round');

  await button(page, 'Over time').click();
  await page.getByLabel('Statistic', { exact: true }).selectOption('icc');
  await expect(region(page, 'Over time').getByRole('row')).toHaveCount(9);
  await button(page, 'By pair').click();
  await button(page, 'Only Grader 1 and Grader 5').click();
  await expect(page.getByText('Grader 1 runs down and Grader 5 across')).toBeVisible();
  await button(page, 'Show everyone').click();

  await button(page, 'Readers').click();
  await expect(page.getByRole('group', { name: 'Grader 12' })).toBeVisible();
  await expect(page.getByRole('row', { name: /^Grader 1 / }).locator('mark')).toHaveText(
    /^\+0\.\d\d$/,
  );
  await look(page, 'agreement-readers');
  await button(page, 'Show the essays that it moves most').click();
  await expect(button(page, /^Essay \d+$/)).toHaveCount(30);

  const report = await downloadText(page, 'Save report');

  await switchTo(page, 'Grader 1');
  await expect(page.getByRole('navigation')).not.toContainText('Agreement');
  await goTo(page, 'Feedback');
  await expect(findings).toContainText(/You score 0\.\d lower than your partners/);
  await look(page, 'feedback');

  await page.setContent(report);
  await expect(page.getByText('12 readers scored 600 essays')).toBeVisible();
  await shot(page, 'report');
});

test('a bare table of scores is measured without a project', async ({ page, server }) => {
  await page.goto(server.address);
  const table = upload('marks.csv', 'essay;Ana;Ben\na;1;1\nb;3;3\nc;6;5\nd;2;2');
  await chooseFiles(page, 'Measure agreement in a table', table);
  await expect(page.getByRole('alert')).toHaveText(
    /row 4: the score 6 is not on the scale.*uses\.$/,
  );
  await page.getByLabel('to', { exact: true }).fill('6');
  await press(page, 'Tab');
  await expect(page.getByRole('row', { name: /^Exact agreement/ })).toContainText('75%');
  await look(page, 'ratings');
  await button(page, 'Ana: 6, Ben: 5: 1 time').click();
  await expect(
    page.getByRole('dialog', { name: 'Ana: 6, Ben: 5' }).getByRole('paragraph'),
  ).toHaveText('c');
  await press(page, 'Escape');
  await button(page, 'Readers').click();
  expect(await downloadText(page, 'Save fair scores as CSV')).toMatch(/^c,/m);
});
