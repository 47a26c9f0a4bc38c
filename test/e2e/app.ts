/** A fresh `serve` for each test, and the steps that most tests share. */
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jsonLines, startServer } from '../support/built';

export { expect };
export const LEAD = 'Lead';

export type Server = Awaited<ReturnType<typeof startServer>>;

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

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const title = (page: Page) => page.getByRole('heading', { level: 1 });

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

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export const upload = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

/** Presses the button that asks for files, and gives it paths or uploads. */
export async function chooseFiles(page: Page, name: string, ...files: any[]) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name }).click(),
  ]);
  await chooser.setFiles(files);
}

/** Presses the button that saves a file, and answers where that now lies under its own name. */
export async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  const path = base.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export const downloadText = async (page: Page, name: string) =>
  readFileSync(await download(page, name), 'utf8');
