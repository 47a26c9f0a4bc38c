import { expect, openSample, switchTo, test } from './app';
import { shot } from './look';

test('the sample opens with one click and says that a model wrote it', async ({ page, server }) => {
  await page.goto(server.address);
  await expect(page.getByRole('heading', { name: 'Halfpoint' })).toBeVisible();
  await shot(page, 'welcome');
  await openSample(page, server);
  await expect(page.getByRole('navigation')).toContainText('model-written');
  await expect(page.getByRole('button', { name: 'Essays 60' })).toBeVisible();
  await switchTo(page, 'Model reader B');
  await expect(page.getByRole('button', { name: 'Essays 46' })).toBeVisible();
});
