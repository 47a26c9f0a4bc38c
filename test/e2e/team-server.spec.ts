/** Readers in browsers of their own, and a lead who shares the project from this machine. */
import type { Browser, Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { madeUpEssays } from '../support/built';
import { expect, goTo, importEssays, LEAD, openSample, openWith, press, test, title } from './app';
import { shot, SMALL } from './look';
import { shareOnLoopback } from './sharing';

const bar = (page: Page) => page.getByRole('alert').filter({ hasText: 'Trying again' });

/** As after the browser's warning about the certificate has been passed. */
async function browserAt(browser: Browser, link: string) {
  const page = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
  page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
  await page.goto(link);
  await expect(title(page)).toHaveText(/^Essay/);
  return page;
}

async function score(page: Page, essay: string, ...keys: string[]) {
  await expect(title(page)).toHaveText(essay);
  await press(page, ...keys, 'Enter');
  await expect(title(page)).not.toHaveText(essay);
}

test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

test('two browsers double-score while the lead watches', async ({ page, server, browser }) => {
  await openWith(page, server, [], ['Ana', 'Ben']);
  const links = await shareOnLoopback(page, 'Invite all 2 without a link');
  // Imported only now, so that the lead has none of them on screen.
  await importEssays(server, madeUpEssays(3));
  const [ana, ben] = [await browserAt(browser, links[0]), await browserAt(browser, links[1])];
  await expect(page.getByText('2 people connected')).toBeVisible();
  await shot(page, 'sharing-on');
  expect(ana.url()).not.toContain('#');
  await expect(ana.getByRole('navigation').getByRole('button')).toHaveText([
    /Annotate/,
    /Feedback/,
    /Essays/,
  ]);
  await expect(ana.getByRole('button', { name: 'switch person' })).toHaveCount(0);

  await goTo(page, 'Team');
  await score(ana, 'Essay 0001', '3');
  await expect(ben.getByRole('button', { pressed: true })).toHaveCount(0);
  await score(ben, 'Essay 0001', '3');
  await expect(page.getByText('1 of 3 essays finished')).toBeVisible();

  await goTo(page, 'Agreement');
  await expect(page.getByRole('main')).toContainText('100%');
  await Promise.all([score(ana, 'Essay 0002', '1'), score(ben, 'Essay 0002', '4')]);
  await expect(page.getByRole('main')).toContainText('50%');
  await expect(page.getByRole('button', { name: 'Adjudicate 1' })).toBeVisible();

  await score(ana, 'Essay 0003', '2');
  await expect(ana.getByText('You are all done')).toBeVisible();
  await server.call(LEAD, 'setup.settings', { name: 'Renamed' });
  await expect(ana.getByRole('navigation')).toContainText('Renamed');

  await goTo(page, 'Sharing');
  await page.getByRole('button', { name: 'Revoke Ben’s link' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(ben.getByText('This link does not let you in')).toBeVisible();
  await expect(ben.getByText('I think that plan')).toHaveCount(0);
  await shot(ben, 'sharing-revoked');
  await expect(page.getByText('1 person connected')).toBeVisible();
});

test('a lead on another machine can open every screen', async ({ page, server, browser }) => {
  await openSample(page, server);
  const [link] = await shareOnLoopback(page, 'Make a link for You');
  await page.close();
  const lead = await browserAt(browser, link);
  await lead.emulateMedia({ colorScheme: 'dark' });
  await lead.setViewportSize(SMALL);
  const refused: string[] = [];
  lead.on(
    'response',
    (response) => response.status() === 403 && refused.push(response.request().postData()!),
  );
  for (const screen of await lead.getByRole('navigation').getByRole('button').all()) {
    const before = await title(lead).innerText();
    if (await screen.getAttribute('aria-current')) continue;
    await screen.click();
    await expect(title(lead)).not.toHaveText(before);
    await expect(lead.getByText('Loading…')).toHaveCount(0);
  }
  await goTo(lead, 'Sharing');
  await lead.getByText('A browser warns').click();
  await expect(lead.getByRole('button', { name: /Stop sharing|Close project/ })).toHaveCount(0);
  await shot(lead, 'sharing-guest');
  expect(refused).toEqual([]);
});

test('work outlasts a lost connection and a reload, and is stored once', async ({
  page,
  server,
  browser,
  home,
}) => {
  const logged = (text: string) => {
    const log = join(home, 'projects/Test/log');
    const lines = readdirSync(log).flatMap((file) =>
      readFileSync(join(log, file), 'utf8').split('\n'),
    );
    return lines.filter((line) => line.includes(text)).length;
  };
  await openWith(page, server, madeUpEssays(3), ['Ana']);
  const [link] = await shareOnLoopback(page, 'Invite Ana');
  const ana = await browserAt(browser, link);
  await goTo(ana, 'Feedback');
  await goTo(ana, 'Annotate');
  await expect(title(ana)).toHaveText('Essay 0001');
  const shareAgain = () =>
    server.call(LEAD, 'sharing.start', { host: '127.0.0.1', port: +new URL(link).port });

  await page.getByRole('button', { name: 'Stop sharing' }).click();
  await expect(bar(ana)).toContainText('There is no connection');
  await press(ana, '3', 'Enter');
  await expect(bar(ana)).toContainText('2 changes kept');
  await shot(ana, 'sharing-lost');
  await shareAgain();
  await expect(title(ana)).toHaveText('Essay 0002');
  await expect(bar(ana)).toHaveCount(0);
  expect(logged('"status":"submitted"')).toBe(1);

  await server.call(LEAD, 'sharing.stop');
  await press(ana, '2', '.');
  await goTo(ana, 'Essays');
  await expect(title(ana)).toHaveText('Your essays');
  await expect(bar(ana)).toContainText('changes kept');
  await ana.reload().catch(() => {});
  await shareAgain();
  expect(logged(':2.5}')).toBe(0);
  await expect(() => ana.goto(link.split('#')[0])).toPass();
  await goTo(ana, 'Annotate');
  await expect(ana.getByRole('button', { pressed: true })).toHaveText('2.5');
  await ana.reload();
  await expect(ana.getByText('✓ Saved')).toBeVisible();
  expect(logged(':2.5}')).toBe(1);
  expect(await ana.evaluate(() => Object.keys(localStorage).join())).not.toContain('unsent');
});
