import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { halfpoint, jsonLines, madeUpEssays } from '../../support/built';
import { press } from '../app';
import { expect, menu, PROGRAM, test } from './desktop';

test('a packet opens from the command line, the menu and the system', async ({ launch, home }) => {
  const project = join(home, 'Autumn');
  writeFileSync(join(home, 'essays.jsonl'), jsonLines(madeUpEssays(2)));
  halfpoint('import', project, join(home, 'essays.jsonl'));
  halfpoint('assign', project, '--raters', 'Ana,Ben,Cy', '--reads', '3');
  const [ana, ben, cy] = ['Ana', 'Ben', 'Cy'].map((name) => {
    const path = join(home, `${name}.hppacket`);
    halfpoint('packet', project, '--rater', name, '--out', path);
    return path;
  });

  const { app, page } = await launch('Ana.hppacket');
  const person = (name: string) => page.getByRole('button', { name: `${name} (switch person)` });
  await expect(person('Ana')).toBeVisible();
  await expect(page.getByText('Blind read')).toBeVisible();
  await press(page, '3', 'Enter');
  await expect(page.getByText('1 of 2 done')).toBeVisible();
  const back = join(home, 'back.hpreturn');
  await app.evaluate(({ session }, path) => {
    session.defaultSession.on('will-download', (_, item) => item.setSavePath(path));
  }, back);
  await page.getByRole('button', { name: 'Send work back' }).click();
  await expect.poll(() => existsSync(back)).toBe(true);
  expect(halfpoint('merge', project, back).stdout).toContain('Adds 1 submitted essay.');

  await app.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = (async () => ({ canceled: false, filePaths: [path] })) as any;
  }, ben);
  await menu(app, 'packet');
  await expect(person('Ben')).toBeVisible();

  await app.evaluate(
    ({ app }, path) => void app.emit('open-file', { preventDefault() {} }, path),
    cy,
  );
  await expect(person('Cy')).toBeVisible();

  const env = { ...process.env, HALFPOINT_HOME: home };
  await once(spawn(PROGRAM, ['--no-sandbox', ana], { env, stdio: 'ignore' }), 'exit');
  await expect(person('Ana')).toBeVisible();
  await expect(page.getByText('1 of 2 done')).toBeVisible();
});
