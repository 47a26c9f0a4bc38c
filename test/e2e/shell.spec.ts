import { button, expect, openSample, press, switchTo, test, title } from './app';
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

test('a screen that loads late leaves the focus where the keyboard has gone since', async ({
  page,
  server,
}) => {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/Annotate-*.js', (route) => held.then(() => route.continue()));
  await openSample(page, server);
  const next = button(page.getByRole('navigation'), 'Models');
  await next.focus();
  release();
  await expect(title(page)).toHaveText('Essay 0001');
  await expect(next).toBeFocused();
  await press(page, 'Enter');
  await expect(title(page)).toHaveText('Models');
  await expect(title(page)).toBeFocused();
});
