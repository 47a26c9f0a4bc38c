import { madeUpEssays } from '../support/built';
import { asWork, taughtEssays, unlabelled } from '../support/taught';
import {
  button,
  expect,
  goTo,
  LEAD,
  openSample,
  openWith,
  press,
  region,
  switchTo,
  test,
} from './app';
import { look, shot, SMALL } from './look';

test.use({ viewport: SMALL });

test('corrections teach the labeller, which says how sure it is', async ({ page, server }) => {
  const essays = taughtEssays(16);
  await openWith(page, server, essays.map(unlabelled), ['Ana']);
  await goTo(page, 'Labeller');
  await expect(region(page, 'Sentences')).toContainText('From the rules');
  await shot(page, 'labeller-empty');

  const [{ key: trait }] = (await server.call(LEAD, 'project.overview')).traits;
  for (let done = 0; done < 12; done++) {
    if (done === 6) await server.call(LEAD, 'labeller.status');
    const { reading } = await server.call('Ana', 'annotate.open', { next: true });
    const { spans } = essays.find(({ text }) => text === reading.text)!;
    const change = { scores: { [trait]: 3 }, labels: { sentence: asWork(spans) }, submitted: true };
    await server.call('Ana', 'annotate.save', { essay: reading.key, change });
  }
  await expect(page.getByText('has learned from 12 essays')).toBeVisible();
  const chart = region(page, 'Corrections per essay');
  await expect(chart).toContainText('and 0.0 in the latest 4');
  await look(page, 'labeller-learning');
  await chart.getByRole('button', { name: /^Read 1:/ }).click();
  await expect(page.getByRole('button', { name: /^Essay \d+$/ })).toBeVisible();

  await switchTo(page, 'Ana');
  await expect(page.getByText(/\d+% sure, because of/)).toBeVisible();
  const { sentences } = (await server.call('Ana', 'annotate.open')).reading.suggestions;
  const doubts = [...sentences.keys()].sort(
    (a, b) => sentences[a].confidence - sentences[b].confidence,
  );
  const isAt = (rank: number) =>
    expect(page.getByRole('heading', { name: `Sentence ${doubts[rank] + 1}:` })).toBeVisible();
  await press(page, ';');
  await isAt(0);
  await shot(page, 'annotate-learned');
  await press(page, ';');
  await isAt(1);
  await press(page, 'Space', ';', 'Space', ';');
  await isAt(2);
});

test('a lead edits a rule with a preview, and readers get its clue', async ({ page, server }) => {
  await openWith(
    page,
    server,
    madeUpEssays(3, (at) => (at ? {} : { spans: [{ start: 30, end: 53, label: 'O' }] })),
  );
  await expect(page.getByRole('heading', { name: 'Sentence 1:' })).toBeVisible();
  await goTo(page, 'Labeller');
  await page.getByRole('button', { name: 'Rules against gold' }).click();
  await expect(
    page.getByRole('button', { name: /Main idea, gold: Solution: 1 time/ }),
  ).toBeVisible();
  await button(page, 'Rules').click();
  await page.getByRole('button', { name: 'Main idea' }).click();
  await expect(page.getByRole('row', { name: 'firstly' })).toContainText('1 of 1 (100%)');
  await button(page, 'Solution').click();
  await page.getByLabel('New cue words').fill('Saves Time; fix');
  await press(page, 'Enter');
  const preview = region(page, 'What would change');
  await expect(preview).toContainText('No label would change');
  await page.getByLabel('Points for “saves time”').fill('2');
  await expect(preview).toContainText('3 sentences from Main idea to Solution');
  await expect(preview).toContainText('puts 1 right and makes 0 wrong');
  await page.getByRole('button', { name: 'Save the rules' }).click();
  // The first essay was on the lead's desk, and keeps what it showed.
  await expect(page.getByText('2 unread essays got new suggestions')).toBeVisible();
  await goTo(page, 'Annotate');
  await expect(page.getByRole('heading', { name: 'Sentence 1:' })).toBeVisible();
  await press(page, 'Shift+ArrowRight', 'ArrowDown');
  await expect(page.getByText('Because of “saves time”.')).toBeVisible();
});

test('search, relabel and undo', async ({ page, server }) => {
  await openWith(page, server, madeUpEssays(3));
  await goTo(page, 'Search');
  await shot(page, 'search-empty');
  await page.getByRole('button', { name: 'No Thesis' }).click();
  await expect(page.getByRole('heading', { name: 'No essay fits' })).toBeVisible();
  await page.getByRole('combobox', { name: 'Find' }).selectOption('sentences');
  await page.getByRole('button', { name: 'Add a condition' }).click();
  await page.getByLabel('Condition 1', { exact: true }).selectOption('contain the words');
  await page.getByLabel('Value of condition 1').fill('cost*');
  await page.getByRole('button', { name: 'Add a condition' }).click();
  await page.getByLabel('Condition 2', { exact: true }).selectOption('come straight after');
  await page.getByLabel('Value of condition 2').selectOption('Main idea');
  await page.getByLabel('Label 2 of condition 2').selectOption('Elaboration');
  await expect(page.getByRole('heading', { name: '3 sentences in 3 essays' })).toBeVisible();
  await page.getByLabel('Include Essay 0002').uncheck();
  await page.getByRole('button', { name: 'Relabel 2 sentences' }).click();
  await page.getByLabel('New label').selectOption('Elaboration');
  await expect(
    page.getByRole('dialog').getByRole('row', { name: 'Conclusion Elaboration 2' }),
  ).toBeVisible();
  await shot(page, 'search-relabel');
  await button(page, 'Relabel').click();
  const changed = page.getByRole('img', { name: 'Elaboration, changed' });
  await expect(changed).toHaveCount(2);
  await shot(page, 'search-done');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(changed).toHaveCount(0);
  await page.getByRole('button', { name: 'Essay 0003' }).click();
  await expect(page.locator('.sentence.current')).toContainText('However, it costs money.');
});

test('a lead fixes a flagged split by mouse and by keyboard', async ({ page, server }) => {
  await openWith(
    page,
    server,
    madeUpEssays(1, () => ({ spans: [{ start: 30, end: 53, label: 'O' }] })),
    ['Ana'],
  );
  const { reading } = await server.call('Ana', 'annotate.open');
  await server.call('Ana', 'annotate.save', {
    essay: reading.key,
    change: { flag: { kind: 'badSplit' } },
  });
  await goTo(page, 'Essays');
  await page.getByRole('button', { name: 'Essay 0001' }).click();
  await page.getByRole('button', { name: 'Mend the split' }).click();
  const gap = (name: string) => page.getByRole('button', { name });
  const solutions = page.getByRole('img', { name: 'Solution', exact: true });
  await gap('No break between Firstly, and it').click();
  await expect(solutions).toHaveCount(2);
  await shot(page, 'boundaries');
  await press(page, 'j');
  await expect(solutions).toHaveCount(1);
  await press(page, 'ArrowDown', 'p');
  await expect(gap('Paragraph break between time. and For')).toBeFocused();
  await press(page, 'Control+z');
  await expect(gap('Sentence break between time. and For')).toBeVisible();
  await press(page, 'Escape');
  await expect(page.locator('.sentence')).toHaveCount(5);
});

test('the sample shows the labeller, the rules and search at work', async ({ page, server }) => {
  await openSample(page, server);
  await goTo(page, 'Labeller');
  await expect(region(page, 'Sentences')).toContainText('Macro F1', {
    timeout: 40_000,
  });
  await shot(page, 'labeller-sample');
  await button(page, 'Rules').click();
  await page.getByLabel('Points for “think”').fill('3');
  await expect(page.getByText('would get another label')).toBeVisible();
  await shot(page, 'labeller-rules');
  await page.getByRole('button', { name: 'Paragraph labels' }).click();
  await shot(page, 'labeller-votes');
  await page.getByRole('button', { name: 'Discard changes' }).click();
  await page.getByRole('button', { name: 'Rules against gold' }).click();
  await expect(page.getByText(/\d+ checked sentences right/)).toBeVisible();
  await shot(page, 'labeller-confusion');
  await goTo(page, 'Search');
  await page.getByRole('button', { name: 'Main idea without Support' }).click();
  await expect(page.getByRole('table', { name: 'Results' })).toBeVisible();
  await shot(page, 'search-sample');
});
