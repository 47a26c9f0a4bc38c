/** Takes the manual's pictures from the sample project: `npm run pictures`. */
import { chromium } from '@playwright/test';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { button, chooseFiles, goTo, openSample, press, upload, type Server } from '../test/e2e/app';
import { startServer } from '../test/support/built';
import { docx } from '../test/support/office';
import { chromiumPath } from '../test/support/programs';

const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });

async function take(name: string, cue: string | RegExp) {
  await page.getByText(cue).first().waitFor();
  await page.getByText(/^(Saving…|Cancel)$/).waitFor({ state: 'hidden' });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `docs/images/${name}.png` });
}

async function inNewSample(work: (server: Server) => Promise<void>) {
  const home = mkdtempSync(join(tmpdir(), 'halfpoint-'));
  const server = await startServer(home);
  try {
    await openSample(page, server);
    await page.getByRole('button', { name: /^Suspects \d/ }).waitFor();
    await work(server);
  } finally {
    await server.stop();
    rmSync(home, { recursive: true });
  }
}

await inNewSample(async () => {
  await press(page, ...Array(2).fill('Shift+ArrowRight'), 'Shift+Space', 'm', 's', '3', '.');
  await take('annotate', /checked, \d changed/);
});

await inNewSample(async (server) => {
  for (const [screen, cue] of [
    ['Adjudicate', 'Gold score'],
    ['Agreement', 'Agreement on sentence labels'],
    ['Models', 'Likely range'],
    ['Team', 'For readers on their own machines'],
    ['Suspects', 'A model that never saw'],
  ]) {
    await goTo(page, screen);
    await take(screen.toLowerCase(), cue);
  }
  await goTo(page, 'Search');
  await button(page, 'Main idea without Support').click();
  await take('search', 'List the essays');

  await server.call(undefined, 'projects.create', { name: 'Autumn placement', lead: 'Lead' });
  const documents = readFileSync('resources/sample/essays.jsonl', 'utf8')
    .split('\n')
    .slice(1, 13)
    .map((line) => JSON.parse(line))
    .map(({ id, text }) => upload(`${id}.docx`, docx(text.split(/\n+/))));
  await chooseFiles(page, 'Choose files', ...documents, upload('late.pages', 'x'));
  await take('import', '¶ 1');
});

await browser.close();
