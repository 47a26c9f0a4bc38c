/** Opening, every screen with the methods that it calls, and the commands, in small and large projects. */
import { chromium, type Page } from '@playwright/test';
import { median, range } from 'es-toolkit';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../test/support/built';
import { lacks } from '../test/support/data';
import { chromiumPath } from '../test/support/programs';
import { makeLargeProject, READERS } from './support/largeProject';
import { command, scratch } from './support/processes';
import { duration, printTable, timed } from './support/report';

const SIZES = (process.env.HALFPOINT_SIZES ?? '1000,20000').split(',').map(Number);
const LEAD = 'Lead';
const SCREENS = [
  'Essays',
  'Adjudicate',
  'Team',
  'Search',
  'Agreement',
  'Models',
  'Before and after',
  'Sharing',
  'Rubric and labels',
  'Import and export',
  'Labeller',
];

const tables = { project: new Map(), window: new Map(), methods: new Map(), commands: new Map() };
function record(table: keyof typeof tables, size: number, name: string, value: string) {
  tables[table].set(name, { ...tables[table].get(name), [size]: value });
}

const peakMemory = (pid: number) =>
  `${Math.round(Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)![1]) / 1024)} MB`;

/** Notes the slowest reply of each method, and tells when the page is waiting for none. */
function watchCalls(page: Page) {
  const slowest = new Map<string, number>();
  const open = new Map<object, number>();
  let lastReply = 0;
  page.on(
    'request',
    (request) => request.url().endsWith('/call') && open.set(request, performance.now()),
  );
  page.on('requestfinished', (request) => {
    if (!open.has(request)) return;
    const { method } = request.postDataJSON();
    slowest.set(method, Math.max(slowest.get(method) ?? 0, request.timing().responseEnd));
    open.delete(request);
    lastReply = performance.now();
  });
  async function untilAnswered(action: () => Promise<unknown>): Promise<number> {
    const start = performance.now();
    await action();
    lastReply = Math.max(lastReply, performance.now());
    while (open.size || performance.now() - lastReply < 400) await page.waitForTimeout(50);
    return lastReply - start;
  }
  return { slowest, untilAnswered };
}

/** From a key's event until the page holds what it caused, measured in the page. */
const keyTime = (page: Page, key: string, selector: string): Promise<number> =>
  page.evaluate(
    `new Promise((resolve) => {
      const text = () => document.querySelector(${JSON.stringify(selector)})?.textContent;
      const [before, start] = [text(), performance.now()];
      const observer = new MutationObserver(() => {
        if (text() === before) return;
        observer.disconnect();
        document.body.offsetHeight;
        resolve(performance.now() - start);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: ${JSON.stringify(key)}, bubbles: true }));
    })`,
  );

async function readEssays(page: Page, size: number, when: string) {
  const [keys, essays]: number[][] = [[], []];
  for (let essay = 0; essay < 7; essay++) {
    keys.push(await keyTime(page, 's', 'aside h2[aria-live]'));
    await page.keyboard.press('3');
    await page.waitForTimeout(300);
    essays.push(await keyTime(page, 'Enter', 'h1'));
    await page.waitForTimeout(300);
  }
  const spread = (times: number[]) =>
    `${duration(median(times))} (${duration(Math.max(...times))})`;
  record('window', size, `A key shows${when}: median (worst)`, spread(keys));
  record('window', size, `The next essay${when}: median (worst)`, spread(essays));
}

async function measure(size: number) {
  const home = scratch();
  mkdirSync(home);
  const folder = join(home, 'project');
  record(
    'project',
    size,
    'Judgments',
    (await makeLargeProject(folder, size)).toLocaleString('en-US'),
  );
  const rebuilt = command('versions', folder).seconds;
  record('project', size, 'Opening with `cache/` deleted', duration(rebuilt * 1000));

  let server!: Awaited<ReturnType<typeof startServer>>;
  const opening = await timed(async () => {
    server = await startServer(home, folder);
    await server.call(READERS[0], 'project.overview');
  });
  record('project', size, 'Starting `serve`, opening and the first reply', duration(opening));
  record('project', size, 'Peak memory by then', peakMemory(server.pid));
  await server.call(undefined, 'people.join', { name: LEAD });
  // Readers at 1,000 essays have only a few left.
  await server.call(LEAD, 'setup.settings', { queue: 'open', readsPerEssay: 3 });

  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(120_000);
  const { slowest, untilAnswered } = watchCalls(page);
  const click = (name: string | RegExp) => page.getByRole('button', { name }).first().click();
  await page.goto(server.address);
  await untilAnswered(() => click(/^Reader 1 /));
  await readEssays(page, size, '');
  const training = server.call(LEAD, 'runs.evaluate', { systems: ['Rlsa'] }).catch(() => {});
  await page.waitForTimeout(size > 5000 ? 8000 : 0);
  await readEssays(page, size, ', while training');
  for (const { id } of await server.call(LEAD, 'jobs.list'))
    await server.call(LEAD, 'jobs.cancel', { id });
  await training;
  // Background retraining would be timed in place of the screens.
  await server.call(LEAD, 'duties.set', { retrains: false });

  await click('switch person');
  await untilAnswered(() => click(/^Lead /));
  for (const screen of SCREENS) {
    const open = () => page.getByRole('navigation').getByRole('button', { name: screen }).click();
    record('window', size, `${screen}, first visit`, duration(await untilAnswered(open)));
  }
  await browser.close();
  const searches: number[] = [];
  for (const search of ['zebra', 'school', 'because students', 'the', 'internet'])
    searches.push(await timed(() => server.call(LEAD, 'essays.list', { search })));
  record(
    'window',
    size,
    'Searching the essays: median (worst)',
    `${duration(median(searches))} (${duration(Math.max(...searches))})`,
  );
  for (const [method, time] of [...slowest].sort())
    record('methods', size, `\`${method}\``, duration(time));
  await server.stop();

  const out = join(home, 'out');
  const commands = {
    '`import`, into a new project': ['import', join(home, 'again'), `${folder}.jsonl`],
    '`export`': ['export', folder, '--out', out],
    '`assign`, a third read of all': [
      'assign',
      folder,
      '--raters',
      READERS.join(),
      '--reads',
      '3',
      '--preview',
    ],
    '`agreement`': ['agreement', folder],
    '`report`': ['report', folder, '--out', out],
  };
  for (const [name, args] of Object.entries(commands))
    record('commands', size, name, duration(command(...args).seconds * 1000));
}

if (!lacks('ellipse-train.jsonl')) {
  console.log(
    `\`--help\`: ${duration(1000 * median(range(9).map(() => command('--help').seconds)))}\n`,
  );
  for (const size of SIZES) await measure(size);
  const titles = {
    project: 'Project',
    window: 'In the window',
    methods: 'Slowest reply over HTTP',
    commands: 'Command',
  };
  for (const [name, table] of Object.entries(tables))
    printTable('', [
      [titles[name], ...SIZES.map((size) => `${size.toLocaleString('en-US')} essays`)],
      ...[...table].map(([row, values]) => [row, ...SIZES.map((size) => values[size] ?? '')]),
    ]);
}
