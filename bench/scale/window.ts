/** Reading, and every screen of the navigation, in Chromium through `serve`. */
import { chromium, type Page } from '@playwright/test';
import { median } from 'es-toolkit';
import { dirname } from 'node:path';
import { startServer } from '../../test/support/built';
import { chromiumPath } from '../../test/support/programs';
import { LEAD, READERS } from '../support/largeProject';
import { duration, timed } from '../support/report';
import { cancelJobs, unlessCancelled, type Server } from './jobs';
import { GIVE_UP_MS, Results } from './results';

const ESSAYS_READ = 15;
/** Quicker than anyone reads. */
const PAUSE_MS = 300;
/** A screen has had its last reply when it asks nothing more for this long. */
const QUIET_MS = 400;

const CONDITIONS = [
  ['words', 'however, argu*'],
  ['words', '*ness'],
  ['label', 'H'],
  ['standing', 'changed'],
  ['standing', 'disputed'],
];

export const windowResults = new Results('In the window');

const noteSpread = (size: number, row: string, times: number[]) =>
  windowResults.note(
    size,
    `${row}: median (worst)`,
    `${duration(median(times))} (${duration(Math.max(...times))})`,
  );

/** Gives a function that times an action until the page waits for no reply. */
function watchCalls(page: Page) {
  const open = new Set<object>();
  let lastReply = 0;
  page.on('request', (request) => request.url().endsWith('/call') && open.add(request));
  page.on('requestfinished', (request) => open.delete(request) && (lastReply = performance.now()));
  return async (action: () => Promise<unknown>): Promise<number> => {
    const start = performance.now();
    await action();
    lastReply = Math.max(lastReply, performance.now());
    while (open.size || performance.now() - lastReply < QUIET_MS) await page.waitForTimeout(50);
    return lastReply - start;
  };
}

/** From a key's event until each element's text has changed and is laid out, measured in the page. */
const keyTimes = (page: Page, key: string, ...selectors: string[]): Promise<number[]> =>
  page.evaluate(
    `(() => {
      const start = performance.now();
      const times = ${JSON.stringify(selectors)}.map((selector) => new Promise((resolve, reject) => {
        setTimeout(reject, ${GIVE_UP_MS}, new Error(selector + ' did not change'));
        const text = () => document.querySelector(selector).textContent;
        const before = text();
        const observer = new MutationObserver(() => {
          if (text() === before) return;
          observer.disconnect();
          document.body.offsetHeight;
          resolve(performance.now() - start);
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }));
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: ${JSON.stringify(key)}, bubbles: true }));
      return Promise.all(times);
    })()`,
  );

async function readEssays(page: Page, size: number, when: string) {
  const [keys, essays, ready]: number[][] = [[], [], []];
  for (let essay = 0; essay < ESSAYS_READ; essay++) {
    keys.push(...(await keyTimes(page, 's', 'article .current')));
    await page.keyboard.press('3');
    await page.waitForTimeout(PAUSE_MS);
    const [shown, counted] = await keyTimes(page, 'Enter', 'h1', ':has(+ progress)');
    essays.push(shown);
    ready.push(counted);
    await page.waitForTimeout(PAUSE_MS);
  }
  noteSpread(size, `A key shows${when}`, keys);
  noteSpread(size, `The next essay${when}`, essays);
  noteSpread(size, `Both essays are on record, and keys count${when}`, ready);
}

/** Has one training follow another for as long as `work` takes. */
async function whileTraining(server: Server, work: () => Promise<void>) {
  let isDone = false;
  const training = (async () => {
    for (let seed = 1; !isDone; seed++)
      await server
        .call(LEAD, 'runs.evaluate', { systems: ['combined'], seed })
        .catch(unlessCancelled);
  })();
  await work();
  isDone = true;
  await cancelJobs(server);
  await training;
}

export async function timeWindow(folder: string, size: number): Promise<void> {
  const server = await startServer(dirname(folder), folder);
  await server.call(undefined, 'people.join', { name: LEAD });
  // A third read of every essay gives each reader a long queue.
  await server.call(LEAD, 'setup.settings', { queue: 'open', readsPerEssay: 3 });

  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(GIVE_UP_MS);
  const untilAnswered = watchCalls(page);
  const click = (name: string | RegExp) => page.getByRole('button', { name }).first().click();
  await page.goto(server.address);
  await untilAnswered(() => click(new RegExp(`^${READERS[0]} `)));
  await readEssays(page, size, '');
  await whileTraining(server, () => readEssays(page, size, ', while training'));
  // Retraining in the background would be timed in place of the screens.
  await server.call(LEAD, 'duties.set', { retrains: false });

  await click('switch person');
  await untilAnswered(() => click(new RegExp(`^${LEAD} `)));
  const screens = await page.getByRole('navigation').locator('section button').all();
  for (const screen of screens) {
    const name = (await screen.innerText()).replace(/[\d,\s]+$/, '');
    windowResults.time(size, `${name}, first visit`, await untilAnswered(() => screen.click()));
  }
  await browser.close();

  const searches: number[] = [];
  for (const search of ['zebra', 'school', 'because students', 'the', 'internet'])
    searches.push(await timed(() => server.call(LEAD, 'essays.list', { search })));
  noteSpread(size, 'Searching the essays', searches);
  const finds: number[] = [];
  for (const [test, value] of CONDITIONS) {
    const pattern = { target: 'sentence', conditions: [{ test, value }] };
    finds.push(await timed(() => server.call(LEAD, 'search.find', { pattern })));
  }
  noteSpread(size, 'Searching the sentences by words or labels', finds);
  await server.stop();
}
