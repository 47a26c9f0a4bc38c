import { button, expect, openSample, press, switchTo, test, title } from './app';
import { shot, ZOOMED } from './look';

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

test('at 200% zoom the navigation unfolds to show every screen', async ({ page, server }) => {
  await page.setViewportSize(ZOOMED);
  await openSample(page, server);
  const last = button(page.getByRole('navigation'), 'Import and export');
  await expect(last).not.toBeInViewport();
  await button(page, 'All screens').click();
  await expect(last).toBeInViewport({ ratio: 1 });
  await shot(page, 'all-screens');
  await last.click();
  await expect(title(page)).toHaveText('Import and export');
  await expect(button(page, 'All screens')).toHaveAttribute('aria-expanded', 'false');
});
