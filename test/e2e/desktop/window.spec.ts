import { join } from 'node:path';
import { halfpoint } from '../../support/built';
import { press } from '../app';
import { shot } from '../look';
import { expect, menu, test } from './desktop';

test('the menus create, close, reopen and open projects', async ({ launch, home }) => {
  const { app, page } = await launch();
  await expect(page.getByRole('button', { name: 'Open the sample' })).toBeVisible();
  await menu(app, 'new');
  await page.getByLabel('Project name').fill('Autumn: 9/10');
  await page.getByLabel('Your name').fill('Ana');
  await shot(page, 'desktop-new');
  await press(page, 'Enter');
  await expect(page).toHaveTitle('Autumn: 9/10 – Halfpoint');
  const folder = join(home, 'projects', 'Autumn 9 10');
  expect(halfpoint('export', folder).stderr).toContain('open in another copy of Halfpoint');

  await menu(app, 'sample');
  await expect(page.getByText('Blind read')).toBeVisible();
  await press(page, '3');
  await menu(app, 'undo');
  await expect(page.getByRole('button', { pressed: true })).toHaveCount(0);
  await menu(app, 'close');
  await expect(page.getByRole('heading', { name: 'Recent projects' })).toBeVisible();
  await menu(app, 'recent');
  await expect(page).toHaveTitle('Sample project – Halfpoint');

  await app.evaluate(({ dialog }, folder) => {
    dialog.showOpenDialog = (async () => ({ canceled: false, filePaths: [folder] })) as any;
  }, folder);
  await menu(app, 'open');
  await expect(page.getByRole('button', { name: 'Ana (switch person)' })).toBeVisible();
});

test('the page has no way out but the method table', async ({ launch }) => {
  const { app, page } = await launch();
  await expect(page.getByRole('button', { name: 'Open the sample' })).toBeVisible();
  const found = await page.evaluate(async () => {
    const blocked = new Promise((resolve) =>
      addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
    );
    await fetch('data:text/plain,x').catch(() => {});
    return {
      node: ['require', 'process'].filter((name) => name in window),
      bridge: Object.keys((window as any).halfpoint).sort(),
      popup: window.open('about:blank'),
      permission: await Notification.requestPermission(),
      blocked: await blocked,
    };
  });
  expect(found).toEqual({
    node: [],
    bridge: expect.arrayContaining(['call', 'listen']),
    popup: null,
    permission: 'denied',
    blocked: 'connect-src',
  });
  expect(await app.evaluate(({ session }) => session.defaultSession.isSpellCheckerEnabled())).toBe(
    false,
  );
});
