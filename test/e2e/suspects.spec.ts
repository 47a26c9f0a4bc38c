import type { Page } from '@playwright/test';
import { plannedEssays, spoil } from '../support/planned';
import {
  button,
  downloadText,
  expect,
  goTo,
  LEAD,
  openSample,
  openWith,
  press,
  region,
  switchTo,
  test,
  title,
} from './app';
import { look, SMALL } from './look';

const TRAINING = { timeout: 60_000 };
test.describe.configure({ timeout: 180_000 });

const inNavigation = (page: Page) =>
  page.getByRole('navigation').getByRole('button', { name: 'Suspects' });
const panel = (page: Page) => page.getByRole('complementary', { name: 'Your review' });

const exported = (page: Page) => downloadText(page, 'Save as CSV');

/** Waits for the suspect in this place, and answers its essay's id. */
async function suspect(page: Page, place: number) {
  await expect(page.getByText(`Suspect ${place} of`)).toBeVisible();
  await expect(panel(page)).toBeVisible();
  return `e${Number((await title(page).innerText()).slice(-4))}`;
}

test('the researcher goes from suspects to the before-and-after table', async ({
  page,
  server,
}) => {
  const records = plannedEssays(120);
  const truth = spoil(records, 12);
  records[20].spans[2].label = 'R';
  await openWith(page, server, records, ['Ana']);
  await page.setViewportSize(SMALL);
  await goTo(page, 'Suspects');
  const table = page.getByRole('table', { name: 'Suspect scores' });
  await expect(table).toContainText('A model that never saw this score', TRAINING);
  const open = (await table.getByRole('row').count()) - 1;
  await expect(inNavigation(page)).toHaveText(`Suspects ${open}`);

  await test.step('a batch is read again blind', async () => {
    await button(page, 'Send for blind re-reading').click();
    await page.getByRole('spinbutton', { name: 'Suspects' }).fill('4');
    await page.getByLabel('Random controls').fill('4');
    await page.getByLabel('Ana').check();

    await button(page, 'Send').click();
    await expect(page.getByText('Still to be read: 8 essays.')).toBeVisible();
    await switchTo(page, 'Ana');
    await expect(inNavigation(page)).toHaveCount(0);
    const read: string[] = [];
    while (read.length < 8) {
      const heading = page.getByRole('heading', { level: 1, name: /^Essay/ });
      await expect(heading).not.toHaveText(read.at(-1) ?? '');
      await expect(page.getByRole('main')).not.toContainText(/suspect|control|re-?read/i);
      read.push(await heading.innerText());
      const { id, scores } = records[Number(read.at(-1)!.slice(-4)) - 1];
      await press(page, ...String(truth.get(id) ?? scores.organization.final), 'Enter');
    }
    await expect.poll(async () => (await server.call('Ana', 'annotate.open')).done).toBe(8);
    await switchTo(page, LEAD);
    await goTo(page, 'Suspects');
    await button(page, 'Blind re-reading').click();
    await expect(page.getByRole('row', { name: /^Suspects/ })).toContainText('100% (51% to 100%)');
    await expect(page.getByRole('row', { name: /^Random controls/ })).toContainText(
      '0% (0% to 49%)',
    );
    await look(page, 'suspects-rereading');
  });

  let changed = 0;
  await test.step('scores are reviewed by keyboard', async () => {
    await button(page, 'Scores').click();
    await button(page, 'See the rest').click();
    await expect(table.getByRole('row')).toHaveCount(51);
    await button(page, 'Review').click();
    const first = await suspect(page, 1);
    await press(page, 'Space');
    await suspect(page, 2);
    await press(page, 'Control+z');
    expect(await suspect(page, 1)).toBe(first);
    for (let place = 1; place <= 18; place++) {
      const sound = truth.get(await suspect(page, place));
      if (sound !== undefined) await press(page, ...String(sound));
      if (place === 1) {
        await press(page, '/', ...'too harsh');
        await expect(page.getByLabel('Reason', { exact: true })).toHaveValue('too harsh');
        await press(page, 'Escape');
        await look(page, 'suspects-review');
      }
      await press(page, sound === undefined ? 'Space' : 'Enter');
      if (sound !== undefined) changed++;
    }
    expect(changed).toBeGreaterThanOrEqual(10);
    await suspect(page, 19);
    await press(page, '=');
    await suspect(page, 20);
    await press(page, '!');
    await suspect(page, 21);
    await press(page, 'Escape');
    await page.getByLabel('Show').selectOption('Reviewed (20)');
    await expect(table.getByText('Changed', { exact: true })).toHaveCount(changed);
    await expect(table).toContainText('Ambiguous');
    await expect(table).toContainText('Bad sentence split');
    expect((await exported(page)).match(/,Changed,/g)).toHaveLength(changed);
  });

  await test.step('so is a label', async () => {
    await page.getByLabel('Show').selectOption('doubtful');
    await button(page, 'Labels').click();
    await button(page, 'Review').click(TRAINING);
    expect(await suspect(page, 1)).toBe('e21');
    await press(page, 's');
    await expect(page.getByText('Suspect 1 of')).toHaveCount(0);
    await press(page, 'Escape');
    expect(await exported(page)).toMatch(/e21,sentence,3,.*Changed,Support/);
  });

  await test.step('the table sets the advised scores apart', async () => {
    await button(page, 'See what the changes did').click();
    const changes = region(page, 'What changed');
    await expect(changes).toContainText(
      `${changed} scores changed, ${changed} of them on a model’s advice`,
    );
    await expect(changes).toContainText('Rebuttal → Support');
    await button(page, 'Retrain on both').click();
    const study = page.getByRole('region', { name: 'From “Before the first review” to now' });
    await expect(study.getByRole('rowheader')).toHaveText(
      [
        new RegExp(`not changed on advice\\s*${120 - changed} essays`),
        new RegExp(`on a model’s advice\\s*${changed} essays`),
        /All essays\s*120/,
      ],
      TRAINING,
    );
    await expect(study).toContainText(/mean squared error falls from .* more than chance/);
    await study.scrollIntoViewIfNeeded();
    await look(page, 'versions-table');
    expect(await exported(page)).toContain('All essays,120,QWK,');

    await button(page, 'What the labels gained').click();
    await button(page, 'Train all three').click();
    await expect(page.getByRole('rowheader')).toHaveText(
      [/^Rules/, /^Curated/, /^Learned/],
      TRAINING,
    );

    await look(page, 'versions-arms');
  });
});

test('the sample has suspects of both kinds', async ({ page, server }) => {
  await openSample(page, server);
  await page.setViewportSize(SMALL);
  await expect(inNavigation(page)).toHaveText(/Suspects \d+/, TRAINING);
  await goTo(page, 'Suspects');
  for (const kind of ['Scores', 'Labels']) {
    await button(page, kind).click();
    await expect(page.getByRole('table', { name: `Suspect ${kind}` })).toBeVisible(TRAINING);
    expect(await page.getByRole('rowheader').count()).toBeGreaterThanOrEqual(5);
  }
  await button(page, 'Review').click();
  await suspect(page, 1);
});

test('with too little, it says what it needs', async ({ page, server }) => {
  await openWith(page, server, plannedEssays(7));
  await goTo(page, 'Suspects');
  await expect(page.getByText('This project has 7, so it needs 3 more.')).toBeVisible();
  await look(page, 'suspects-empty');
  await goTo(page, 'Before and after');
  await page.getByLabel('Name of the version').fill('Round 1');
  await look(page, 'versions-empty');
  await press(page, 'Enter');
  await expect(page.getByText('No gold score or label differs.')).toBeVisible();
});
