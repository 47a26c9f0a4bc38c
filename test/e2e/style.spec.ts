import { button, chooseFiles, expect, goTo, openSample, region, test, upload } from './app';
import { shot, SMALL } from './look';

test('rated norms replace a stand-in, and a run says which it used', async ({ page, server }) => {
  await page.setViewportSize(SMALL);
  await openSample(page, server);
  await goTo(page, 'Models');
  await button(page, 'Word norms').click();
  const norms = region(page, 'Word norms');
  await expect(norms.getByText('Stand-in', { exact: true })).toHaveCount(3);
  await shot(page, 'style-norms');

  await chooseFiles(page, 'Add rated norms', upload('marks.csv', 'id,score\n1,3'));
  await expect(page.getByText('marks.csv is not a file of word norms')).toBeVisible();
  await chooseFiles(
    page,
    'Add rated norms',
    upload('ages.csv', 'Word,Rating.Mean\nschool,4\nhowever,8.5'),
  );
  await expect(norms.getByRole('row', { name: /^Age/ })).toContainText('2 words from ages.csv');

  await button(page, 'Experiments').click();
  await page.getByLabel('Style (2013 paper)').first().check();
  await button(page, /^Run \d+ systems$/).click();
  const table = region(page, 'Style families by learner');
  await expect(table).toContainText('Rated norms of age', { timeout: 60_000 });
  await expect(table.getByRole('table').getByRole('button')).toHaveCount(7 * 4);

  await table
    .getByRole('row', { name: /^Maturity/ })
    .getByRole('button')
    .first()
    .click();
  await expect(page.getByText('Is style-linear-maturity fit for use?')).toBeVisible();

  await goTo(page, 'Models');
  await button(page, 'Word norms').click();
  await button(page, 'Remove ages.csv').click();
  await expect(norms.getByText('Stand-in', { exact: true })).toHaveCount(3);
});
