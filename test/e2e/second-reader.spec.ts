import { gardenEssay, gradedEssays } from '../support/graded';
import { button, expect, goTo, LEAD, openWith, press, region, switchTo, test } from './app';
import { look, shot } from './look';

const strong = { id: 'strong', text: gardenEssay(0.97, 1) };
const BACKGROUND = { timeout: 60_000 };

test('the model trains itself on the fiftieth score, and explains its scores', async ({
  page,
  server,
}) => {
  const stub = { id: 'stub', text: 'Gardens are good.' };
  const fair = { id: 'fair', text: gardenEssay(0.6, 7) };
  await openWith(page, server, [strong, fair, stub, ...gradedEssays(49)], ['Ana']);
  await switchTo(page, 'Ana');
  await expect(page.getByText('Have you ever seen a school garden?')).toBeVisible();
  await press(page, '4', 'Enter');
  await switchTo(page, LEAD);
  await goTo(page, 'Models');
  const current = region(page, 'Current model');
  await expect(current).toContainText('Trained on 50 essays', BACKGROUND);
  await expect(current).toContainText('Up to date');

  const scores = region(page, 'The model’s scores');
  await expect(scores.getByRole('row', { name: /stub/ })).toContainText('very short');
  await scores.getByRole('row', { name: /fair/ }).getByRole('button').click();
  const reasons = region(page, 'Reasons');
  await expect(reasons).toContainText('Everything else');
  const raw = /best guess of (\d+\.\d+)/.exec(
    await region(page, 'The model’s score').innerText(),
  )![1];
  await expect(reasons.getByRole('row').last()).toContainText(raw);
  await look(page, 'reasons');
  await reasons.getByRole('button', { name: 'Show every reason' }).click();
  await expect(reasons).not.toContainText('Everything else');
  await expect(region(page, 'Most similar scored essays').getByRole('button')).toHaveCount(5);

  await goTo(page, 'Models');
  await scores.getByRole('row', { name: /stub/ }).getByRole('button').click();
  await expect(page.getByText('Do not rely on this score.')).toBeVisible();

  await expect(reasons).toBeVisible();
  await shot(page, 'reasons-flagged');
});

test('an essay far from the model’s score goes to a second person, who reads it blind', async ({
  page,
  server,
}) => {
  await openWith(page, server, [strong, ...gradedEssays(80)], ['Ana', 'Ben']);
  await goTo(page, 'Models');
  await page.getByRole('button', { name: 'Second reader' }).click();
  await shot(page, 'second-reader-off');
  await page.getByLabel('Be the second reader').check();
  await button(page, 'Save').click();
  await expect(page.getByText('Every essay already gets 2 reads')).toBeVisible();

  await switchTo(page, 'Ana');
  await expect(page.getByText('Have you ever seen a school garden?')).toBeVisible();
  await press(page, '1', 'Enter');
  await expect.poll(async () => (await server.call('Ana', 'annotate.open')).done).toBe(1);
  await server.call(LEAD, 'setup.settings', { queue: 'assigned' });
  await expect
    .poll(async () => (await server.call('Ben', 'annotate.open')).left, BACKGROUND)
    .toBe(1);

  await switchTo(page, 'Ben');
  await expect(page.getByText('Have you ever seen a school garden?')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/model|Ana/i);
  await press(page, '4', 'Enter');

  await switchTo(page, LEAD);
  await goTo(page, 'Models');
  await page.getByRole('button', { name: 'Second reader' }).click();
  const sent = region(page, 'Sent on by the model');
  await expect(sent).toContainText('Of 1 second score so far, 1 moved the model’s way');
  await expect(sent.getByRole('cell')).toHaveText(['1', /^(3\.5|4)$/, /to 4\.0/, '4']);
  await shot(page, 'second-reader');
});

test('the queue can start with what would teach the model most', async ({ page, server }) => {
  const weak = Array.from({ length: 25 }, (_, at) => ({
    text: gardenEssay(0, at),
    ...(at > 4 && { scores: { organization: { final: 1 } } }),
  }));
  await openWith(page, server, [...weak, strong, { text: gardenEssay(1, 2) }], ['Ana']);
  await goTo(page, 'Models');
  await page.getByRole('button', { name: 'Second reader' }).click();
  await page.getByLabel('Put the essays that would teach it most').check();
  await button(page, 'Save').click();
  await expect
    .poll(
      async () => (await server.call('Ana', 'annotate.open', { next: true })).reading.text,
      BACKGROUND,
    )
    .not.toContain('Many');
  await switchTo(page, 'Ana');
  await expect(page.getByRole('main')).toContainText(/However|Therefore|For example/);
});
