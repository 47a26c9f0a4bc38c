import type { Page } from '@playwright/test';
import { madeUpEssays } from '../support/built';
import { ellipse, lacks } from '../support/data';
import {
  button,
  chooseFiles,
  download,
  downloadText,
  expect,
  goTo,
  LEAD,
  openSample,
  openWith,
  region,
  test,
} from './app';
import { look, shot } from './look';

async function train(page: Page, system: string) {
  await page.getByLabel('System').selectOption(system);
  await button(page, /^(Train|Retrain)$/).click();
}

test('with too few scores it says how many more it needs', async ({ page, server }) => {
  const scores = (at: number) =>
    at < 12 ? { scores: { organization: { final: 1 + (at % 4) } } } : {};
  await openWith(page, server, madeUpEssays(30, scores));
  await goTo(page, 'Models');
  await page.getByLabel('System').selectOption('Rlsa');
  await expect(page.getByText('Rlsa needs 8 more scored essays')).toBeVisible();
  await expect(page.getByText('Left out: 18 essays not scored yet.')).toBeVisible();
  await expect(button(page, 'Train')).toBeDisabled();
  await shot(page, 'models-empty');
});

test('one click trains a model, which scores the other essays and goes out of date', async ({
  page,
  server,
}) => {
  await openSample(page, server);
  await goTo(page, 'Models');
  await train(page, 'Rlsa');
  await expect(region(page, 'Current model')).toContainText('Up to date');
  await expect(region(page, 'Accuracy').getByRole('rowheader')).toHaveText([
    /^Avg/,
    /^Rlsa/,
    /^Reader pair/,
  ]);
  const scores = region(page, 'The model’s scores');
  await expect(scores.getByRole('rowheader').first()).toBeVisible();

  await scores
    .getByRole('button', { name: /^Essay/ })
    .first()
    .click();
  await expect(region(page, 'Nearest essays').getByRole('rowheader')).toHaveCount(5);

  await button(page, 'Style profile').click();
  await expect(region(page, 'Style profile').locator('mark').first()).toBeVisible();
  await shot(page, 'models-style');
  await button(page, '← Back').click();

  const people = await server.call(undefined, 'people.choices');
  const lead = people.find(({ role }) => role === 'lead').name;
  const record = { text: 'One more essay.', scores: { organization: { final: 1 } } };
  const bytes = Buffer.from(JSON.stringify(record)).toString('base64');
  await server.call(lead, 'essays.import', { files: [{ name: 'more.jsonl', bytes }] });
  await expect(region(page, 'Current model')).toContainText('Out of date');
  await button(page, 'Retrain').click();
  await expect(region(page, 'Current model')).toContainText('Up to date');

  const file = await download(page, 'Save to a file');
  await openWith(page, server, madeUpEssays(3));
  await page.reload();
  await goTo(page, 'Models');
  await chooseFiles(page, 'Use a saved model', file);
  await expect(region(page, 'The model’s scores').getByRole('rowheader')).toHaveCount(3);
});

test('an experiment gives the table, the plots and the files, and runs can be compared', async ({
  page,
  server,
}) => {
  await openSample(page, server);
  await goTo(page, 'Models');
  await button(page, 'Experiments').click();
  await page.getByLabel('Style (2013 paper)').first().check();
  await shot(page, 'models-experiment');
  await button(page, /^Run \d+ systems$/).click();

  const table = page.getByRole('table', { name: 'Results' });
  await expect(table.getByRole('rowheader', { name: /^Rlsa/ })).toBeVisible({ timeout: 60_000 });
  for (const name of ['Predicted against gold', 'Learning curve'])
    await expect(region(page, name).locator('circle').first()).toBeVisible();
  await expect(region(page, 'Feature groups')).toContainText('Backward elimination');
  await expect(region(page, 'Style families by learner')).toBeVisible();
  await page.getByLabel('Differences by').selectOption('prompt');
  await expect(page.getByRole('table', { name: 'Subgroups' }).getByRole('button')).toHaveCount(3);
  await look(page, 'models-run');

  expect(await downloadText(page, 'LaTeX')).toMatch(/^Rlsa & \d+ & 0\./m);
  expect(await downloadText(page, 'Each essay’s prediction')).toContain('Rlsa raw');

  for (const name of ['Confusion matrix', 'Telling paragraph patterns']) {
    const cell = region(page, name).getByRole('button').first();
    const essays = Number(await cell.innerText());
    await cell.click();
    await expect(page.getByRole('button', { name: /^Essay \d+/ })).toHaveCount(essays);
    await button(page, '← Back').click();
  }
  await region(page, 'Predicted against gold').locator('circle').last().click();
  await expect(page.getByRole('heading', { name: /^Gold .*predicted about/ })).toBeVisible();
  await button(page, '← Back').click();
  await button(page, '← Back').click();

  await page.getByLabel('Style (2013 paper)').first().uncheck();
  await page.getByLabel('Labels').selectOption('rules');
  await button(page, /^Run \d+ systems$/).click();
  await button(page, 'Rename').click();
  await page.getByLabel('Name', { exact: true }).fill('Rules only');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Rules only' })).toBeVisible();
  await button(page, '← Back').click();
  await page.getByLabel('First system').selectOption('Avg');
  await page.getByLabel('Second system').selectOption('Avg');
  await expect(region(page, 'Compare runs').getByText('Could be chance (p = 1.000)')).toHaveCount(
    3,
  );
  await look(page, 'models-runs');
});

test('a long run shows its progress, and cancelling it keeps nothing', async ({ page, server }) => {
  test.skip(lacks('ellipse-train.jsonl'));
  await openWith(page, server, ellipse(2000), [], { scale: { min: 1, max: 5, step: 0.5 } });
  await goTo(page, 'Models');
  await button(page, 'Experiments').click();
  await button(page, /^Run \d+ systems$/).click();
  await expect(page.getByText(/fold \d of 5/)).toBeVisible({ timeout: 30_000 });
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled. Nothing was changed.')).toBeVisible();
  await expect(button(page, /^Run \d+ systems$/)).toBeEnabled();
  expect(await server.call(LEAD, 'runs.list')).toEqual([]);
});
