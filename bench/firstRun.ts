/**
 * From a machine that has never run Halfpoint to a first score on disk, by the sample and with
 * one's own files. The machine's time is measured; a person's is estimated from their actions.
 */
import { chromium, type Page } from '@playwright/test';
import { median, sumBy } from 'es-toolkit';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT, startServer } from '../test/support/built';
import { docx } from '../test/support/office';
import { chromiumPath } from '../test/support/programs';
import { duration, printTable, timed } from './support/report';

/** Seconds, from the keystroke-level model, but for `FILES`, which is our own allowance. */
const [THINK, POINT, CLICK, KEY, CHANGE_HAND, FILES] = [1.35, 1.1, 0.2, 0.28, 0.4, 10];
const RUNS = 5;

interface Action {
  seconds: number;
  run(page: Page): Promise<unknown>;
}

const click = (name: string | RegExp): Action => ({
  seconds: THINK + CHANGE_HAND + POINT + CLICK,
  run: (page) => page.getByRole('button', { name }).click(),
});

/** Once `cue` is on the screen. */
const type = (cue: string, ...keys: string[]): Action => ({
  seconds: THINK + CHANGE_HAND + KEY * keys.length,
  async run(page) {
    await page.getByText(cue).waitFor();
    for (const key of keys) await page.keyboard.press(key);
  },
});

const documents = readFileSync(join(ROOT, 'resources/sample/essays.jsonl'), 'utf8')
  .split('\n')
  .slice(0, 30)
  .map((line, at) => ({
    name: `essay ${at + 1}.docx`,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(docx(JSON.parse(line).text.split(/\n+/))),
  }));

const pickFiles: Action = {
  seconds: FILES,
  run: (page) => page.locator('input[type=file]').first().setInputFiles(documents),
};

const score = [type('Blind read', '3'), type('Submit and next', 'Enter')];
const WAYS: Record<string, Action[]> = {
  'The sample': [click('Open the sample'), ...score],
  '30 Word files': [
    click('New project'),
    type('Your name', ...'Maria Ruiz'),
    type('Create project', 'Enter'),
    click('Choose files'),
    pickFiles,
    click('Import 30 essays'),
    click('Start reading'),
    ...score,
  ],
};

const browser = await chromium.launch({ executablePath: chromiumPath() });

async function walk(actions: Action[]): Promise<number> {
  const home = mkdtempSync(join(tmpdir(), 'halfpoint-'));
  const page = await browser.newPage();
  // A listener keeps the system's file dialog from opening.
  page.on('filechooser', () => {});
  const starting = startServer(home);
  try {
    return await timed(async () => {
      await page.goto((await starting).address);
      for (const { run } of actions) await run(page);
      await page.getByText(/^1 of \d+ done/).waitFor();
      await page.getByText('✓ Saved').waitFor();
    });
  } finally {
    await page.close();
    await (await starting).stop();
    rmSync(home, { recursive: true });
  }
}

const rows: (string | number)[][] = [
  ['With', 'Actions', 'Machine', 'Person, estimated', 'Together'],
];
for (const [name, actions] of Object.entries(WAYS)) {
  const times: number[] = [];
  while (times.length < RUNS) times.push(await walk(actions));
  const [machine, person] = [median(times), sumBy(actions, ({ seconds }) => seconds)];
  const together = Math.round(person + machine / 1000);
  rows.push([name, actions.length, duration(machine), `${Math.round(person)} s`, `${together} s`]);
}
await browser.close();
printTable('From nothing to a first score on disk', rows);
