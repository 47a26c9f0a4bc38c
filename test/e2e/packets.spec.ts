import { join } from 'node:path';
import { madeUpEssays, startServer } from '../support/built';
import { button, chooseFiles, download, expect, goTo, LEAD, openWith, press, test } from './app';
import { look, SMALL } from './look';

test('a packet’s trip through two copies of the app', async ({ page, server, home, browser }) => {
  await page.setViewportSize(SMALL);
  const essays = madeUpEssays(3, (at) => (at ? {} : { scores: { organization: { final: 3 } } }));
  await openWith(page, server, essays, ['Ana', 'Ben']);
  const [practice, ...live] = (await server.call(LEAD, 'essays.list')).rows.map(({ key }) => key);
  await server.call(LEAD, 'essays.setUse', { essay: practice, use: 'practice', reason: 'Clear.' });
  await server.call(LEAD, 'team.assign', { readers: ['Ana', 'Ben'], reads: 2 });
  await goTo(page, 'Team');
  await expect(page.getByText('For readers on their own machines')).toBeVisible();

  await button(page, 'Save packets').click();
  await page.getByRole('checkbox', { name: 'Ben' }).uncheck();
  await look(page, 'packets-save');
  const packet = await download(page, 'Save 1 packet');
  expect(packet).toMatch(/Test - Ana\.hppacket$/);

  const laptop = await startServer(join(home, 'laptop'));
  try {
    const context = await browser.newContext({
      viewport: SMALL,
      colorScheme: 'dark',
    });
    const ana = await context.newPage();
    const errors: Error[] = [];
    ana.on('pageerror', (error) => errors.push(error));
    await ana.goto(laptop.address);
    await expect(button(ana, /^Open a packet/)).toBeVisible();
    await look(ana, 'packets-welcome');
    await chooseFiles(ana, 'Open a packet', packet);
    await expect(button(ana, 'Ana (switch person)')).toBeVisible();
    await expect(ana.getByText('0 of 1 done')).toBeVisible();
    await press(ana, '3', 'Enter');
    await expect(ana.getByText('Clear.')).toBeVisible();
    await press(ana, 'Enter');
    await expect(ana.getByText('Blind read')).toBeVisible();
    await press(ana, 'h', '2', '.', 'Enter');
    await expect(ana.getByText('2 of 3 done')).toBeVisible();
    await expect(ana.getByText('Work on 2 essays is not in a file')).toBeVisible();
    await look(ana, 'packets-reader');
    const first = await download(ana, 'Send work back');
    await expect(ana.getByText('Nothing new since')).toBeVisible();

    await chooseFiles(page, 'Take in returns', first, packet);
    await expect(page.getByText('Adds 1 submitted essay and 1 practice essay.')).toBeVisible();
    await expect(page.getByRole('alert')).toContainText('is a packet of work to do');
    await expect(page.getByRole('row', { name: /^Ana Reader/ })).toContainText('0 of 2');
    await look(page, 'packets-preview');
    await button(page, 'Take in 1 return').click();
    await expect(page.getByRole('row', { name: /^Ana Reader/ })).toContainText('1 of 2');

    // Ana reads her last essay twice: on her laptop, and at the lead's machine.
    await press(ana, 't', '4', 'Enter');
    await expect(ana.getByText('You are all done')).toBeVisible();
    await look(ana, 'packets-done');
    const { reading } = await server.call('Ana', 'annotate.open');
    expect(live).toContain(reading.key);
    const scores = { [Object.keys(reading.scales)[0]]: 1.5 };
    const change = { scores, submitted: true, note: 'Read in the office.' };
    await server.call('Ana', 'annotate.save', { essay: reading.key, change });
    await chooseFiles(page, 'Take in returns', await download(ana, 'Send work back'));
    await expect(page.getByText('Differs from their work on another machine')).toBeVisible();
    await button(page, 'Take in 1 return').click();
    await button(page, /Compare Ana’s versions/).scrollIntoViewIfNeeded();
    await look(page, 'packets-team');
    await button(page, /Compare Ana’s versions/).click();
    await expect(page.getByRole('row', { name: 'Organization 1.5 4' })).toBeVisible();
    await expect(page.getByRole('row', { name: /^Sentence 1/ })).toBeVisible();
    await page.getByRole('radio', { name: 'Version 2' }).check();
    await look(page, 'packets-conflict');
    await button(page, 'Keep the chosen version').click();
    await expect(button(page, /Compare Ana’s versions/)).toBeHidden();
    const { text } = await server.call(LEAD, 'essays.export');
    expect(text.match(/"Ana":[\d.]+/g).sort()).toEqual(['"Ana":2.5', '"Ana":3', '"Ana":4']);

    const more = JSON.stringify({ id: 'late', text: 'A late essay.\n\nIt has two parts.' });
    const files = [{ name: 'late.jsonl', bytes: Buffer.from(more).toString('base64') }];
    await server.call(LEAD, 'essays.import', { files });
    await server.call(LEAD, 'team.assign', { readers: ['Ana', 'Ben'], reads: 2 });
    await expect(page.getByText('1 essay to send')).toBeVisible();
    await goTo(ana, 'Essays');
    await chooseFiles(
      ana,
      'Open a newer packet',
      await download(page, 'Save a new packet for Ana'),
    );
    await expect(ana.getByText('1 essay added')).toBeVisible();
    await expect(ana.getByText('3 of 4 done')).toBeVisible();
    await expect(ana.getByText('A late essay.')).toBeVisible();
    expect(errors).toEqual([]);
    await context.close();
  } finally {
    await laptop.stop();
  }
});
