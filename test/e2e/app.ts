/** A fresh `serve` for each test, and the steps that most tests share. */
import { test as base, expect, type Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jsonLines, startServer } from '../support/built';

export { expect };
export const LEAD = 'Lead';

type Server = Awaited<ReturnType<typeof startServer>>;

export const test = base.extend<{ home: string; server: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  home: async ({}, use) => {
    const home = mkdtempSync(join(tmpdir(), 'halfpoint-'));
    await use(home);
    rmSync(home, { recursive: true, force: true });
  },
  server: async ({ home }, use) => {
    const server = await startServer(home);
    await use(server);
    await server.stop();
  },
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const goTo = (page: Page, screen: string) =>
  page.getByRole('navigation').getByRole('button', { name: screen }).click();

export async function openSample(page: Page, server: Server) {
  await page.goto(server.address);
  await page.getByRole('button', { name: 'Open the sample' }).click();
  await expect(page.getByRole('navigation')).toBeVisible();
}

export function importEssays(server: Server, records: object[], options = {}) {
  const bytes = Buffer.from(jsonLines(records)).toString('base64');
  return server.call(LEAD, 'essays.import', {
    files: [{ name: 'essays.jsonl', bytes }],
    ...options,
  });
}

/** Makes a project behind the scenes, and opens it as its lead. */
export async function openWith(
  page: Page,
  server: Server,
  records: object[],
  readers: string[] = [],
  options = {},
) {
  await server.call(undefined, 'projects.create', { name: 'Test', lead: LEAD });
  if (readers.length) await server.call(LEAD, 'team.add', { names: readers });
  if (records.length) await importEssays(server, records, options);
  await page.goto(server.address);
  await expect(page.getByRole('navigation')).toBeVisible();
}

export async function switchTo(page: Page, name: string) {
  await page.getByRole('button', { name: 'switch person' }).click();
  await page
    .getByRole('button', { name: new RegExp(`^${name} (Reader|Adjudicator|Lead)`) })
    .click();
  await expect(page.getByRole('button', { name: `${name} (switch person)` })).toBeVisible();
}

/** With `HALFPOINT_SHOTS` set to a folder, keeps a picture of the screen for someone to look at. */
export async function shot(page: Page, name: string) {
  const folder = process.env.HALFPOINT_SHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}
