import type { Page } from '@playwright/test';
import { expect, goTo } from './app';
import { shot } from './look';

/** Turns sharing on as a lead does, for this machine only, and gives the links that a button makes. */
export async function shareOnLoopback(page: Page, invite: string): Promise<string[]> {
  await goTo(page, 'Sharing');
  await page.getByLabel('Address').selectOption('127.0.0.1');
  await shot(page, 'sharing-off');
  await page.getByLabel('Port').fill('0');
  await expect(page.getByLabel('Address')).toHaveValue('127.0.0.1');
  await page.getByRole('button', { name: 'Share on this network' }).click();
  await page.getByRole('button', { name: invite }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Copy' }).first().click();
  await expect(dialog.getByText('✓ Copied')).toBeVisible();
  await shot(page, 'sharing-links');
  const links = await Promise.all(
    (await dialog.getByRole('textbox').all()).map((field) => field.inputValue()),
  );
  await dialog.getByRole('button', { name: 'Close' }).click();
  return links;
}
