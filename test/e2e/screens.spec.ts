/** Every screen, tab and dialog: see `look` for what is checked. Other tests look at the rest. */
import type { Page } from '@playwright/test';
import { button, expect, goTo, openSample, openWith, press, test, title } from './app';
import { look, SMALL } from './look';

/** What to press on each screen, in order. A dialog is looked at and closed again. */
const WAYS: Record<string, string[]> = {
  Annotate: ['Guidelines', 'Can’t score', 'Flag', 'Anchor essays'],
  Suspects: ['Send for blind re-reading', 'Blind re-reading', 'Labels', 'Review'],
  Essays: [
    'Essay 0003',
    'History',
    'Change use',
    'Erase this essay',
    'Split or join',
    'Nearest essays and style',
    'Style profile',
  ],
  Search: ['Main idea without Support', 'Relabel .*'],
  Agreement: ['Readers', 'Sentence labels'],
  Labeller: ['Rules', 'Paragraph labels', 'Rules against gold'],
  Models: ['Second reader', 'Word norms', 'Experiments'],
  'Before and after': ['What the labels gained'],
  Team: ['Add people', 'Assign essays', 'Edit Model reader A', 'Choose practice essays'],
  'Rubric and labels': ['Add a trait', 'Labels', 'Guidelines', 'Project', 'See and restore'],
  'Import and export': ['Export'],
};

async function tour(page: Page, project: string, ways: typeof WAYS) {
  let waiting = 0;
  page.on('request', (request) => request.url().endsWith('/call') && waiting++);
  page.on('requestfinished', (request) => request.url().endsWith('/call') && waiting--);
  async function stop(name: string) {
    await expect(title(page).or(page.getByRole('dialog')).first()).toBeVisible();
    await expect.poll(() => waiting <= 0, { timeout: 60_000, intervals: [50] }).toBe(true);
    await expect(page.getByText('Loading…')).toHaveCount(0, { timeout: 60_000 });
    await expect(page.getByRole('alert')).toHaveCount(0);
    await look(page, `${project}-${name}`);
  }
  for (const entry of await page.getByRole('navigation').locator('section button').all()) {
    const screen = (await entry.innerText()).split('\n')[0];
    await entry.press('Enter');
    await expect(page.locator('main :focus')).toHaveCount(1);
    await stop(screen);
    for (const name of ways[screen] ?? []) {
      const control = button(page.getByRole('main'), new RegExp(`^${name}$`));
      await control.press('Enter');
      await stop(`${screen}-${name}`);
      if (!(await page.getByRole('dialog').count())) continue;
      await press(page, 'Escape');
      await expect(control).toBeFocused();
    }
  }
}

test.describe.configure({ timeout: 400_000 });
test.use({ viewport: SMALL });

test('the sample’s screens and dialogs, by keyboard', async ({ page, server }) => {
  await openSample(page, server);
  await tour(page, 'full', WAYS);
  await goTo(page, 'Annotate');
  await expect(title(page)).toHaveText(/^Essay/);
  await press(page, '?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible();
  await look(page, 'keys');
});

test('an empty project’s screens', async ({ page, server }) => {
  await openWith(page, server, []);
  await tour(page, 'empty', {});
  await page.getByRole('button', { name: 'switch person' }).click();
  await expect(title(page)).toHaveText('Who are you?');
  await look(page, 'who');
});
