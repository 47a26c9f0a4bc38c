/** Pictures of screens, and the checks that every screen must pass. */
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { join } from 'node:path';

export const SMALL = { width: 1100, height: 700 };
/** What the smallest window holds at 200%. */
export const ZOOMED = { width: 550, height: 350 };

/** With `HALFPOINT_SHOTS` set to a folder, keeps a picture of the screen for someone to look at. */
export async function shot(page: Page, name: string) {
  const folder = process.env.HALFPOINT_SHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

async function violations(axe: AxeBuilder) {
  // The other mode opens a page for each check, to reach frames that we do not have.
  const { violations } = await axe.setLegacyMode().analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** Only a card may scroll sideways, for its table. */
const tooWide = (page: Page) =>
  page
    .locator('html, main, main > div, aside, dialog')
    .evaluateAll((parts) =>
      parts
        .filter((part) => part.scrollWidth > part.clientWidth + 1)
        .map((part) => `${part.localName} is too wide at 200%`),
    );

/** Axe finds nothing in either theme, and the screen or open dialog fits at 200% zoom. */
export async function look(page: Page, name: string) {
  const size = page.viewportSize()!;
  const part = (await page.getByRole('dialog').count()) ? 'dialog' : 'body';
  const axe = () => new AxeBuilder({ page }).include(part);
  await page.emulateMedia({ colorScheme: 'dark' });
  await shot(page, `${name}-dark`);
  const problems = await violations(axe().withRules('color-contrast'));
  await page.emulateMedia({ colorScheme: 'light' });
  await shot(page, name);
  problems.push(...(await violations(axe())));
  await page.setViewportSize(ZOOMED);
  await shot(page, `${name}-zoomed`);
  problems.push(...(await tooWide(page)));
  await page.setViewportSize(size);
  expect.soft(problems, name).toEqual([]);
}
