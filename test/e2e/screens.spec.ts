/** Every screen of the navigation, empty and full, in both themes, small and at 200% zoom. */
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, openSample, openWith, shot, test } from './app';

const SMALL = { width: 1100, height: 700 };
/** What the smallest window holds at 200%. */
const ZOOMED = { width: 550, height: 350 };

async function tour(page: Page, name: string) {
  let waiting = 0;
  page.on('request', (request) => request.url().endsWith('/call') && waiting++);
  page.on('requestfinished', (request) => request.url().endsWith('/call') && waiting--);
  const problems: string[] = [];
  await page.setViewportSize(SMALL);
  for (const screen of await page.getByRole('navigation').locator('section button').all()) {
    await screen.click();
    const title = (await screen.innerText()).split('\n')[0];
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect.poll(() => waiting <= 0, { timeout: 60_000 }).toBe(true);
    await expect(page.getByText('Loading…')).toHaveCount(0, { timeout: 60_000 });
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await shot(page, `${name}-${colorScheme}-${title}`);
      const { violations } = await new AxeBuilder({ page }).analyze();
      for (const { id, impact, nodes } of violations)
        if (impact === 'serious' || impact === 'critical')
          problems.push(`${title}, ${colorScheme}: ${id} ${nodes[0].html}`);
    }
    if (await page.getByRole('alert').count()) problems.push(`${title} shows an error`);
    await page.setViewportSize(ZOOMED);
    await shot(page, `${name}-zoomed-${title}`);
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
      problems.push(`${title} is wider than the window at 200%`);
    await page.setViewportSize(SMALL);
  }
  expect(problems).toEqual([]);
}

test.describe.configure({ timeout: 400_000 });

test('the sample’s screens are accessible and fit', async ({ page, server }) => {
  await openSample(page, server);
  await tour(page, 'full');
});

test('an empty project’s screens are accessible and fit', async ({ page, server }) => {
  await openWith(page, server, []);
  await tour(page, 'empty');
});
