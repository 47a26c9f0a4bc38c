import type { Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from '../../support/built';
import { ellipse, lacks } from '../../support/data';
import { button, goTo, press, region, switchTo } from '../app';
import { shot } from '../look';
import { expect, kill, test } from './desktop';

const figure = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });

async function joinAndRead(page: Page, name: string, scores: string[], labels: string) {
  await page.getByRole('button', { name: 'switch person' }).click();
  await page.getByLabel('Someone else').fill(name);
  await press(page, 'Enter');
  await expect(page.getByRole('heading', { name: 'Essay 0201' })).toBeVisible();
  for (const score of scores) await press(page, ...labels, ...score, 'Enter');
  await expect(page.getByText(/^4 of \d+ done/)).toBeVisible();
}

/** Worked by hand: the scores never match, and three labels in four do where chance gives one. */
async function expectAgreement(page: Page) {
  await goTo(page, 'Agreement');
  await expect(figure(page, 'Exact agreement')).toContainText('0%');
  await expect(figure(page, 'Within half a point')).toContainText('100%');
  await expect(figure(page, 'Kappa')).toContainText('−0.23');
  await expect(figure(page, 'Quadratic weighted kappa')).toContainText('0.80');
  await shot(page, 'desktop-agreement');
  await button(page, 'Sentence labels').click();
  await expect(page.getByRole('main')).toContainText('0.67');
}

async function modelScores(page: Page) {
  await goTo(page, 'Models');
  await expect(region(page, 'Current model')).toContainText('Up to date');
  await expect(region(page, 'Accuracy').getByRole('rowheader')).toContainText([/^Avg/, /^Rlsa/]);
  await expect(region(page, 'The model’s scores').getByRole('rowheader').first()).toBeVisible();
  // The essay after Ben's gets the labeller's suggestions while he reads, and is scored by those.
  const rows = region(page, 'The model’s scores')
    .getByRole('row')
    .filter({ hasNotText: 'Essay 0206' });
  return [await region(page, 'Accuracy').innerText(), await rows.allInnerTexts()];
}

test('import, score, agree, retrain, kill and reopen, on real essays', async ({ launch, home }) => {
  test.skip(lacks('ellipse-train.jsonl'), 'The ELLIPSE corpus is not here.');
  const file = join(home, 'ellipse.jsonl');
  const essays = ellipse(220).map(({ scores: { cohesion }, ...essay }, index) =>
    index < 200 ? { ...essay, scores: { cohesion } } : essay,
  );
  writeFileSync(file, jsonLines(essays));

  let { app, page } = await launch();
  await page.getByRole('button', { name: 'New project' }).click();
  await page.getByLabel('Project name').fill('Cohesion');
  await page.getByLabel('Your name').fill('Lee');
  await press(page, 'Enter');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose files…').click();
  await (await chooser).setFiles(file);
  await button(page, 'Use the scale 1 to 5 by 0.5').click();
  await shot(page, 'desktop-import');
  await button(page, 'Import 220 essays').click();
  await expect(page.getByText('Added 220 essays.')).toBeVisible();

  await joinAndRead(page, 'Ana', ['1.', '2.', '3.', '2'], 'hmss');
  await joinAndRead(page, 'Ben', ['2', '2', '4', '2.'], 'hmse');
  await switchTo(page, 'Lee');
  await expectAgreement(page);

  await goTo(page, 'Models');
  await page.getByLabel('System').selectOption('Rlsa');
  // By now a first model may have been trained in the background.
  await button(page, /^(Train|Retrain)$/).click();
  await expect(page.getByRole('heading', { name: 'Rlsa' })).toBeVisible({ timeout: 60_000 });
  await expect(region(page, 'Current model')).toContainText('204 essays');
  const trained = await modelScores(page);
  await shot(page, 'desktop-models');

  // Ben is killed in the middle of an essay.
  await switchTo(page, 'Ben');
  await expect(page.getByRole('heading', { name: 'Essay 0205' })).toBeVisible();
  await press(page, 'u', 't', '4', '.');
  await expect(page.getByText('✓ Saved')).toBeVisible();
  await shot(page, 'desktop-annotate');
  await kill(app);

  ({ app, page } = await launch());
  await expect(page.getByRole('heading', { name: 'Essay 0205' })).toBeVisible();
  await expect(page.getByText(/^4 of \d+ done/)).toBeVisible();
  await expect(page.getByText(/^Sentence 3:/)).toBeVisible();
  await expect(page.getByText(/^2 of \d+ sentences checked/)).toBeVisible();
  await expect(page.getByRole('button', { pressed: true })).toHaveText('4.5');
  await switchTo(page, 'Lee');
  await expectAgreement(page);
  expect(await modelScores(page)).toEqual(trained);
  await app.close();
});
