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
import { shot } from './look';

const inDialog = (page: Page, name: string) => button(page.getByRole('dialog'), name);

async function choose(page: Page, use: string, essay: string) {
  await button(page, `Choose ${use} essays`).click();
  await button(page, `Add ${essay}`).click();
  await expect(button(page, `Remove ${essay}`)).toBeVisible();
  await shot(page, `choose-${use}`);
  await inDialog(page, 'Close').click();
}

/** Scores whatever comes until the queue is empty. */
async function readAll(page: Page, scoreOf: (essay: number) => string) {
  const read: number[] = [];
  for (let shown; (shown = await title(page).innerText()) !== 'Annotate';) {
    read.push(Number(shown.split(' ')[1]));
    await press(page, ...scoreOf(read.at(-1)!), 'Enter');
    await expect(title(page)).not.toHaveText(shown);
  }
  return read;
}

test('a coordinator runs a round from set-up to final scores', async ({ page, server }) => {
  const essays = madeUpEssays(9, (index) =>
    index < 3
      ? { scores: { organization: { final: index + 2 } } }
      : { columns: { class: index === 3 ? '9A' : '9B' } },
  );
  await openWith(page, server, essays);

  await goTo(page, 'Rubric and labels');
  await page.getByLabel('Description of 4').fill('Every part is where it should be.');
  await button(page, 'Labels').click();
  await expect(page.getByText('Save or discard your changes to “Rubric” first.')).toBeVisible();
  await button(page, 'Save').click();
  await expect(button(page, 'Save')).toBeHidden();
  await page.getByLabel('When they are apart').selectOption('thirdRead');
  await button(page, 'Save').click();
  await choose(page, 'anchor', 'Essay 0003');
  await shot(page, 'setup');
  await button(page, 'Labels').click();
  await button(page, 'Remove Solution').click();
  await page.getByLabel('What was labelled Solution').selectOption({ label: 'Rebuttal' });
  await shot(page, 'setup-labels');
  await button(page, 'Save').click();
  await expect(page.getByText('Solution reads as Rebuttal')).toBeVisible();
  await button(page, 'Guidelines').click();
  await page.getByLabel('Text of the guidelines').fill('Ignore spelling.');
  await button(page, 'Publish as version 2').click();
  await expect(page.getByText(/^Version 2/)).toBeVisible();

  await goTo(page, 'Team');
  await button(page, 'Add people').click();
  await page.getByLabel('Names').fill('Ana\nBen\nCy\nDee\n');
  await inDialog(page, 'Add').click();
  await choose(page, 'practice', 'Essay 0001');
  await choose(page, 'check', 'Essay 0002');
  await button(page, 'Edit Ana').click();
  await button(page, 'Add an exclusion').click();
  await page.getByLabel('Value').fill('9A');
  await shot(page, 'person');
  await inDialog(page, 'Save').click();
  await button(page, 'Assign essays').click();
  await expect(page.getByText('12 reads to share out')).toBeVisible();
  await expect(page.getByText('Shared essays link all these readers')).toBeVisible();
  await shot(page, 'assign');
  await inDialog(page, 'Assign').click();
  await expect(page.getByRole('row', { name: /^Dee/ })).toContainText('0 of 3');

  // Dee fails the practice round and leaves.
  await switchTo(page, 'Dee');
  await expect(page.getByText('Every part is where it should be.')).toBeVisible();
  await press(page, '4', 'Enter');
  await expect(page.getByText('You gave 4 for organization; the known score is 2.')).toBeVisible();
  await shot(page, 'practice');
  await press(page, 'Enter');
  await expect(page.getByText('Talk to your lead')).toBeVisible();
  await switchTo(page, LEAD);
  await goTo(page, 'Team');
  await expect(page.getByRole('row', { name: /^Dee/ })).toContainText('Not passed');
  await button(page, 'Edit Dee').click();
  await page.getByLabel('Has left the project').check();
  await inDialog(page, 'Save').click();
  await expect(page.getByText('3 reads went to other readers.')).toBeVisible();

  // Only on essay 9 do the readers differ, and there no two of them are close.
  for (const [name, onNine] of [
    ['Ana', '1'],
    ['Ben', '2.'],
    ['Cy', '4'],
  ]) {
    await switchTo(page, name);
    await expect(page.getByText('Practice', { exact: true })).toBeVisible();
    await press(page, '=');
    await expect(page.getByText('I think that plan 3 is wise.')).toBeVisible();
    await shot(page, 'anchors');
    await press(page, '=', '2', 'Enter');
    await expect(page.getByText('You have passed the practice round.')).toBeVisible();
    await press(page, 'Enter');
    await expect(page.getByText('Blind read')).toBeVisible();
    const read = await readAll(page, (essay) => (essay === 9 ? onNine : '3'));
    expect(read).toContain(2);
    if (name === 'Ana') expect(read).not.toContain(4);
  }
  for (const [name, onNine] of [
    ['Ana', '1'],
    ['Ben', '2.'],
  ]) {
    await switchTo(page, name);
    await expect(page.getByText(/\d+ of \d+ done/)).toBeVisible();
    await readAll(page, () => onNine);
  }

  await switchTo(page, LEAD);
  await goTo(page, 'Team');
  await expect(page.getByText('5 of 6 essays finished')).toBeVisible();
  await shot(page, 'team');
  await button(page, '1 waiting for a decision').click();
  await expect(page.getByText('Reader 3').first()).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/Ana|Ben|Cy/);
  await press(page, '2', '.', 'Enter');
  await expect(page.getByLabel('Reason')).toBeFocused();
  await page.keyboard.type('The ending is thin.');
  await press(page, 'Enter');
  await expect(page.getByText('Nothing to settle')).toBeVisible();

  await goTo(page, 'Essays');
  await button(page, 'Essay 0009').click();
  await button(page, 'History').click();
  await expect(
    page.getByText('Cy submitted organization 4, under guidelines version 2.'),
  ).toBeVisible();
  await expect(
    page.getByText('Decided organization 2.5. Reason: “The ending is thin.”'),
  ).toBeVisible();
  await shot(page, 'history');
  await press(page, 'Escape');
  await goTo(page, 'Team');
  await expect(page.getByText('6 of 6 essays finished')).toBeVisible();
  await goTo(page, 'Agreement');
  await expect(page.getByRole('main')).toContainText('6 shared essays');
});

test('labels in doubt are settled by keyboard, and a decision can be undone', async ({
  page,
  server,
}) => {
  await openSample(page, server);
  await goTo(page, 'Adjudicate');
  await expect(page.getByText('7 essays with scores to settle')).toBeVisible();
  await expect(page.getByText('Readers’ names are hidden')).toBeVisible();
  const first = await title(page).innerText();
  await shot(page, 'adjudicate');
  await press(page, '3');
  while (await page.getByText(/\d+ labels? left to decide/).isVisible()) await press(page, 'c');
  await press(page, '/', 'x', 'Enter');
  await expect(page.getByText('6 essays with scores to settle')).toBeVisible();
  await expect(title(page)).not.toHaveText(first);
  await press(page, 'Control+z');
  await expect(title(page)).toHaveText(first);
  await expect(page.getByText('7 essays with scores to settle')).toBeVisible();
});
