import type { Page } from '@playwright/test';
import { madeUpEssays } from '../../support/built';
import { guestOf } from '../../support/guest';
import { importEssays, LEAD, press } from '../app';
import { shot } from '../look';
import { shareOnLoopback } from '../sharing';
import { expect, menu, test } from './desktop';

async function paste(page: Page, link: string) {
  await page.getByLabel('Your invitation link').fill(link);
  await page.getByRole('dialog').getByRole('button', { name: 'Join' }).click();
}

test('the app joins by a link, and trusts only the certificate that it names', async ({
  launch,
  server,
}) => {
  await server.call(undefined, 'projects.create', { name: 'Placement', lead: LEAD });
  await importEssays(server, madeUpEssays(2));
  await server.call(LEAD, 'team.add', { names: ['Ana'] });
  await server.call(LEAD, 'sharing.start', { host: '127.0.0.1', port: 0 });
  const [{ link }] = await server.call(LEAD, 'sharing.invite', { people: ['Ana'] });

  const { app, page } = await launch();
  await page.getByRole('button', { name: 'Join a team' }).click();
  const untrusted = [link.replace(/[0-9a-f]{64}$/, '0'.repeat(64)), link.split('&')[0]];
  for (const other of untrusted) {
    await paste(page, 'nonsense');
    await expect(page.getByRole('alert')).toContainText('not a whole invitation link');
    await paste(page, other);
    await expect(page.getByRole('alert')).toContainText('does not have the certificate');
  }
  await shot(page, 'desktop-join');
  const opened = app.waitForEvent('window');
  await paste(page, link);
  const team = await opened;
  await expect(team).toHaveTitle('Placement – Halfpoint');
  await expect(team.getByText('Blind read')).toBeVisible();
  expect(await team.evaluate(() => 'halfpoint' in window)).toBe(false);
  await shot(team, 'desktop-joined');
  await press(team, '3', '.', 'Enter');
  await expect(team.getByRole('heading', { name: 'Essay 0002' })).toBeVisible();
  expect((await server.call(LEAD, 'essays.export')).text).toContain('"Ana":3.5');

  // Having trusted the certificate for one link does not make it good for another.
  await menu(app, 'join');
  await paste(page, untrusted[0]);
  await expect(page.getByRole('alert')).toContainText('does not have the certificate');
  await app.close();

  const again = await launch();
  const reopened = again.app.waitForEvent('window');
  await expect(again.page.getByRole('heading', { name: 'Your teams' })).toBeVisible();
  await shot(again.page, 'desktop-teams');
  await again.page.getByRole('button', { name: 'Placement As Ana' }).click();
  await expect((await reopened).getByRole('heading', { name: 'Essay 0002' })).toBeVisible();
});

test('the app shares its project until that is closed', async ({ launch }) => {
  const { app, page } = await launch();
  await page.getByRole('button', { name: 'Open the sample' }).click();
  const [link] = await shareOnLoopback(page, 'Invite all');
  const guest = guestOf(link);
  expect((await guest.call('sharing.welcome')).project.name).toBe('Sample project');
  const { ended } = await guest.listen();
  await expect(page.getByText('1 person connected')).toBeVisible();
  await menu(app, 'close');
  await ended;
  await expect(guest.call('sharing.welcome')).rejects.toThrow();
});
