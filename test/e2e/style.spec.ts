import AxeBuilder from '@axe-core/playwright';
import { expect, goTo, openSample, shot, test } from './app';

const csv = (name: string, text: string) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(text),
});

test('rated norms replace a stand-in, and a run says which it used', async ({ page, server }) => {
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  await page.setViewportSize({ width: 1100, height: 700 });
  await openSample(page, server);
  await goTo(page, 'Models');
  await button('Word norms').click();
  const norms = page.getByRole('region', { name: 'Word norms' });
  await expect(norms.getByText('Stand-in', { exact: true })).toHaveCount(3);
  await shot(page, 'style-norms');

  const picker = norms.locator('input[type=file]');
  await picker.setInputFiles(csv('marks.csv', 'id,score\n1,3'));
  await expect(page.getByText('marks.csv is not a file of word norms')).toBeVisible();
  await picker.setInputFiles(csv('ages.csv', 'Word,Rating.Mean\nschool,4\nhowever,8.5'));
  await expect(norms.getByRole('row', { name: /^Age/ })).toContainText('2 words from ages.csv');

  await button('Experiments').click();
  await page.getByLabel('Style (2013 paper)').first().check();
  await button(/^Run \d+ systems$/).click();
  const table = page.getByRole('region', { name: 'Style families by learner' });
  await expect(table).toContainText('Rated norms of age', { timeout: 60_000 });
  await expect(table.getByRole('table').getByRole('button')).toHaveCount(7 * 4);
  await table.scrollIntoViewIfNeeded();
  await shot(page, 'style-families');
  const { violations } = await new AxeBuilder({ page }).include('[aria-label^="Style"]').analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
  await table
    .getByRole('row', { name: /^Maturity/ })
    .getByRole('button')
    .first()
    .click();
  await expect(page.getByText('Is style-linear-maturity fit for use?')).toBeVisible();

  await goTo(page, 'Models');
  await button('Word norms').click();
  await button('Remove ages.csv').click();
  await expect(norms.getByText('Stand-in', { exact: true })).toHaveCount(3);
});
