/** The packaged app, which `npm test` builds into dist/ before these tests. */
import { _electron, type ElectronApplication } from '@playwright/test';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { ROOT } from '../../support/built';
import { test as base } from '../app';

export { expect } from '../app';

export const PROGRAM =
  process.env.HALFPOINT_PROGRAM ?? resolve(ROOT, 'dist/linux-unpacked/halfpoint');

async function startApp(home: string, ...args: string[]) {
  const app = await _electron.launch({
    executablePath: PROGRAM,
    args,
    cwd: home,
    env: { ...process.env, HALFPOINT_HOME: home },
  });
  return { app, page: await app.firstWindow() };
}

export async function kill(app: ElectronApplication) {
  const exited = once(app.process(), 'exit');
  process.kill(await app.evaluate(() => process.pid), 'SIGKILL');
  await exited;
}

/** Picks an item of the native menu, by its command's name. */
export const menu = (app: ElectronApplication, id: string) =>
  app.evaluate(({ Menu }, id) => void Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id);

/** `launch` starts a copy of the app in the test's home; all copies are ended afterwards. */
export const test = base.extend<{ launch: (...args: string[]) => ReturnType<typeof startApp> }>({
  launch: async ({ home }, use) => {
    const started: ElectronApplication[] = [];
    await use(async (...args) => {
      const running = await startApp(home, ...args);
      started.push(running.app);
      return running;
    });
    for (const app of started) await app.close().catch(() => {});
  },
});
