/** The next essay shows before the core has confirmed it. */
import type { Page } from '@playwright/test';
import { madeUpEssays } from '../support/built';
import { expect, LEAD, openWith, press, test } from './app';

const title = (page: Page) => page.getByRole('heading', { level: 1 });

async function scores(server: any) {
  const { rows } = await server.call(LEAD, 'essays.list');
  return rows.map(({ value }: any) => value);
}

/** Scores the first essay and submits it while no call gets through, until `release`. */
async function submitWhileHeldUp(page: Page, server: any) {
  await openWith(page, server, madeUpEssays(3), ['Ana']);
  await expect(title(page)).toHaveText('Essay 0001');
  const fetched = page.waitForResponse((reply) => !!reply.request().postData()?.includes('ahead'));
  await press(page, '2');
  await (await fetched).finished();
  await expect(page.getByText('✓ Saved')).toBeVisible();
  let release!: (passes: boolean) => void;
  const released = new Promise<boolean>((resolve) => (release = resolve));
  await page.route('**/api/call', async (route) =>
    (await released) ? route.continue() : route.abort(),
  );
  await press(page, 'Enter');
  await expect(title(page)).toHaveText('Essay 0002');
  await press(page, '4', 'Enter');
  return release;
}

test('keys pressed on it count once it is confirmed', async ({ page, server }) => {
  (await submitWhileHeldUp(page, server))(true);
  await expect(title(page)).toHaveText('Essay 0003');
  await expect.poll(() => scores(server)).toEqual([2, 4, undefined]);
});

test('keys meant for it never land on another essay', async ({ page, server }) => {
  const release = await submitWhileHeldUp(page, server);
  const { rows } = await server.call(LEAD, 'essays.list');
  await server.call(LEAD, 'essays.erase', { essay: rows[1].key });
  release(true);
  await expect(title(page)).toHaveText('Essay 0003');
  await expect(page.getByText('your last keys were not used')).toBeVisible();
  expect(await scores(server)).toEqual([2, undefined]);
});

test('if the submission is refused, its essay comes back with the reason', async ({
  page,
  server,
}) => {
  const release = await submitWhileHeldUp(page, server);
  await server.call(LEAD, 'setup.trait', { name: 'style' });
  release(true);
  await expect(page.getByText('Not saved: Score style before you submit.')).toBeVisible();
  await expect(title(page)).toHaveText('Essay 0001');
  await expect(page.getByRole('button', { name: '2', exact: true, pressed: true })).toBeVisible();
});

test('if the submission cannot be sent, its essay comes back with the work on it', async ({
  page,
  server,
}) => {
  (await submitWhileHeldUp(page, server))(false);
  await expect(title(page)).toHaveText('Essay 0001');
  await expect(page.getByRole('button', { name: '2', exact: true, pressed: true })).toBeVisible();
  await page.unroute('**/api/call');
  await expect(title(page)).toHaveText('Essay 0002');
  await expect.poll(() => scores(server)).toEqual([2, undefined, undefined]);
});
