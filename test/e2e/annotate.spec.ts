import type { Page } from '@playwright/test';
import { madeUpEssays } from '../support/built';
import {
  button,
  expect,
  goTo,
  LEAD,
  openSample,
  openWith,
  press,
  switchTo,
  test,
  title,
} from './app';
import { look, shot, SMALL } from './look';

const saved = (page: Page) => expect(page.getByText('✓ Saved')).toBeVisible();
const chosenScore = (page: Page) =>
  page.getByRole('complementary').getByRole('button', { pressed: true });

async function exported(server: any) {
  const { text } = await server.call(LEAD, 'essays.export');
  return text
    .trim()
    .split('\n')
    .map((line: string) => JSON.parse(line));
}
const letters = (spans: any[] = []) => spans.map(({ label }) => label).join('');

test('a reader labels, scores and submits by keyboard', async ({ page, server }) => {
  await openWith(page, server, madeUpEssays(3), ['Ana']);
  await switchTo(page, 'Ana');
  await expect(page.getByText('Sentence 1: suggested Thesis')).toBeVisible();
  await expect(page.getByText('Because of “think”')).toBeVisible();
  await expect(page.getByText('Gives the position that the writer is arguing for.')).toBeVisible();

  await press(page, 'Space', 'e', 'ArrowDown', 'o');
  await expect(page.getByText('3 of 5 sentences checked, 2 changed')).toBeVisible();
  await press(page, 'ArrowUp', 'ArrowLeft', 'r', 'Enter');
  await expect(page.getByRole('alert')).toContainText('Score organization first');
  await press(page, '3', ',');
  await expect(chosenScore(page)).toHaveText('3.5');
  await press(page, '/');
  await page.keyboard.type('Thin <b>ending</b>');
  await press(page, 'Escape', 'Enter');
  await expect(title(page)).toHaveText('Essay 0002');
  await saved(page);

  const [first] = await exported(server);
  expect(first.scores.organization.Ana).toBe(3.5);
  // The sentences that she passed over are still only suggestions.
  expect(letters(first.reads.Ana.spans)).toBe('HEO');
  expect(letters(first.reads.Ana.paragraphSpans)).toBe('R');
  expect(first.reads.Ana.spans[1].suggested).toBe('M');
  expect(first.reads.Ana.note).toBe('Thin <b>ending</b>');
  expect(first.reads.Ana.activeMs).toBeGreaterThan(0);
});

test('keys pressed faster than saving land once each, on the right essay', async ({
  page,
  server,
}) => {
  await openWith(page, server, madeUpEssays(4));
  await expect(title(page)).toHaveText('Essay 0001');
  await page.evaluate(() => {
    for (const key of ['s', '2', 'Enter', 'u', '3', '.', 'Enter', 't', '1', 'Enter'])
      document.activeElement!.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expect(title(page)).toHaveText('Essay 0004');
  await saved(page);
  const essays = (await exported(server)).slice(0, 3);
  expect(essays.map((essay: any) => essay.scores.organization[LEAD])).toEqual([2, 3.5, 1]);
  expect(essays.map((essay: any) => letters(essay.reads[LEAD].spans))).toEqual(['S', 'U', 'T']);
});

test('undo and redo cross essays; skip, go back, codes and flags work', async ({
  page,
  server,
}) => {
  await openWith(page, server, madeUpEssays(3));
  await expect(title(page)).toHaveText('Essay 0001');
  await press(page, '2', '.', 'Enter', '4', 'Control+z', 'Control+z');
  await expect(title(page)).toHaveText('Essay 0001');
  await expect(chosenScore(page)).toHaveText('2.5');
  await expect(page.getByText('0 of 3 done')).toBeVisible();
  await press(page, 'Control+z');
  await expect(chosenScore(page)).toHaveCount(0);
  await press(page, 'Control+Shift+z', 'Control+Shift+z');
  await expect(title(page)).toHaveText('Essay 0002');

  await press(page, 'Shift+ArrowRight');
  await expect(title(page)).toHaveText('Essay 0003');
  await press(page, '-');
  await page.getByLabel('Off topic').check();
  await press(page, 'Enter');
  await page.getByRole('button', { name: 'Flag' }).click();
  await page.getByLabel('Worrying essay').check();
  await page.getByLabel('What should they look at?').fill('The last line');
  await press(page, 'Enter');
  await expect(page.getByText('Flagged: worrying essay')).toBeVisible();
  await press(page, 'Enter');
  await expect(title(page)).toHaveText('Essay 0002');
  await press(page, 'Shift+ArrowLeft');
  await expect(title(page)).toHaveText('Essay 0003');

  const [first, , third] = await exported(server);
  expect(first.scores.organization.final).toBe(2.5);
  expect(third.scores).toBeUndefined();
  expect(third.reads[LEAD]).toMatchObject({
    code: 'offTopic',
    flag: { kind: 'worrying', note: 'The last line' },
  });
});

test('the mouse does all that keys do, and the place outlasts a reload', async ({
  page,
  server,
}) => {
  await openWith(page, server, madeUpEssays(2));
  await page.getByText('For example, my bus is late.').click();
  await page.getByRole('button', { name: 'Main idea' }).click();
  await page.getByRole('button', { name: '1.5' }).click();
  // Space goes to the essay, not to the button that was clicked last.
  await press(page, 'Space');
  await saved(page);
  await page.reload();
  await expect(page.getByText('Sentence 5: suggested Conclusion')).toBeVisible();
  await expect(page.getByText('2 of 5 sentences checked, 1 changed')).toBeVisible();
  await expect(chosenScore(page)).toHaveText('1.5');
});

test('work is kept and says so while it cannot be saved', async ({ page, server }) => {
  await openWith(page, server, madeUpEssays(2));
  await expect(title(page)).toHaveText('Essay 0001');
  await page.route('**/api/call', (route) => route.abort());
  await press(page, '3', 'Enter');
  await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
  await expect(title(page)).toHaveText('Essay 0001');
  await page.unroute('**/api/call');
  await saved(page);
  expect((await exported(server))[0].scores.organization[LEAD]).toBe(3);
});

test('Tab moves between traits, and long scales take typed numbers', async ({ page, server }) => {
  const essays = madeUpEssays(2, () => ({ traits: { ideas: {}, style: {} } }));
  await openWith(page, server, essays, [], { scale: { min: 0, max: 60, step: 1 } });
  await expect(title(page)).toHaveText('Essay 0001');
  await press(page, '4', '2', 'Tab', '7', 'Enter');
  await expect(title(page)).toHaveText('Essay 0002');
  await saved(page);
  const { scores } = (await exported(server))[0];
  expect([scores.ideas[LEAD], scores.style[LEAD]]).toEqual([42, 7]);
});

test('no wrong number is stored, Tab leaves a note, and a new scale arrives at once', async ({
  page,
  server,
}) => {
  const essays = madeUpEssays(2, () => ({ traits: { ideas: {}, style: {} } }));
  await openWith(page, server, essays, [], { scale: { min: 0, max: 20, step: 1 } });
  await expect(title(page)).toHaveText('Essay 0001');
  await press(page, '4', '/', ...'good', 'Tab', '2', '3');
  await expect(page.getByRole('alert')).toContainText('23 is not a score');
  await press(page, 'Enter');
  await expect(page.getByRole('alert')).toContainText('Score style first');

  await server.call(LEAD, 'setup.trait', { trait: 'style', scale: { min: 0, max: 25, step: 1 } });
  await expect(page.getByRole('alert')).toHaveCount(0);
  // Sooner, the digits would go on with the refused number.
  await page.waitForTimeout(1300);
  await press(page, '2', '3', 'Enter');
  await expect(title(page)).toHaveText('Essay 0002');
  await saved(page);
  const { scores, reads } = (await exported(server))[0];
  expect([scores.ideas[LEAD], scores.style[LEAD], reads[LEAD].note]).toEqual([4, 23, 'good']);
});

test('six traits leave room for the labels, and take a click each', async ({ page, server }) => {
  const names = ['cohesion', 'syntax', 'vocabulary', 'phraseology', 'grammar', 'conventions'];
  const traits = Object.fromEntries(names.map((name) => [name, {}]));
  await page.setViewportSize(SMALL);
  await openWith(
    page,
    server,
    madeUpEssays(2, () => ({ traits })),
  );
  await expect(button(page, 'Suggestion')).toBeInViewport({ ratio: 1 });
  await button(page, '1').dblclick();
  for (const score of ['1.5', '2', '2.5', '3', '4']) await button(page, score).click();
  await look(page, 'six-traits');
  await press(page, 'Enter');
  await expect(title(page)).toHaveText('Essay 0002');
  const { scores } = (await exported(server))[0];
  expect(names.map((name) => scores[name][LEAD])).toEqual([1, 1.5, 2, 2.5, 3, 4]);
});

test('the sample can be read, searched, sorted and filtered', async ({ page, server }) => {
  await openSample(page, server);
  await expect(page.getByText('Blind read')).toBeVisible();
  await press(page, 'Shift+Space', 'm', 'Space', '3', '.');
  await shot(page, 'annotate');

  await goTo(page, 'Essays');
  await expect(page.getByText(/Scores are hidden for 13 essays/)).toBeVisible();
  await shot(page, 'essays');
  await page.getByLabel('Status').selectOption('Needs a decision');
  await expect(page.getByRole('row')).toHaveCount(1 + 7);
  await page.getByLabel('Status').selectOption('Any status');
  await page.getByRole('button', { name: 'Gold' }).click();
  await page.getByRole('button', { name: 'Gold' }).click();
  await expect(page.getByRole('row').nth(1).getByRole('cell').last()).toHaveText('4');
  await page.getByLabel('Search').fill('SERVICE-09');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('row').nth(1).click();
  await expect(page.getByText('Bad sentence split')).toBeVisible();
  await shot(page, 'essay');
  await page.getByRole('button', { name: '← Back' }).click();
  await expect(page.getByLabel('Search')).toHaveValue('SERVICE-09');
});
