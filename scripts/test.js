// Builds, then runs every test that this machine can, and names what it had to leave out.
// With CI set, leaving anything out is a failure.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromiumPath, findProgram } from '../test/support/programs.ts';
import { DATA } from '../test/support/data.ts';

const skipped = [];

function run(...command) {
  const { status } = spawnSync(command[0], command.slice(1), {
    stdio: 'inherit',
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}

function canDownloadElectron() {
  try {
    return !!createRequire(import.meta.url)('electron');
  } catch {
    return false;
  }
}

function testDesktop() {
  const needsDisplay = process.platform === 'linux' && !process.env.DISPLAY;
  const { HALFPOINT_ELECTRON: runtime, HALFPOINT_ELECTRON_VERSION: version } = process.env;
  if (process.platform !== 'linux')
    return skipped.push('the packaged app: its tests are written for Linux');
  if (needsDisplay && !findProgram('xvfb-run'))
    return skipped.push('the packaged app: no display and no xvfb-run');
  if (!runtime && !canDownloadElectron())
    return skipped.push('the packaged app: Electron could not be downloaded');
  const ownRuntime = runtime ? [`-c.electronDist=${runtime}`, `-c.electronVersion=${version}`] : [];
  rmSync('dist', { recursive: true, force: true });
  run(
    'npx',
    'electron-builder',
    '--linux',
    'tar.gz',
    '-c.compression=store',
    '--publish',
    'never',
    ...ownRuntime,
  );
  // The tests run the archive that users get, unpacked away from the checkout.
  const unpacked = mkdtempSync(join(tmpdir(), 'halfpoint-app-'));
  process.on('exit', () => rmSync(unpacked, { recursive: true }));
  const archive = readdirSync('dist').find((name) => name.endsWith('.tar.gz'));
  run('tar', '-xzf', join('dist', archive), '-C', unpacked, '--strip-components=1');
  process.env.HALFPOINT_PROGRAM = join(unpacked, 'halfpoint');
  run(
    ...(needsDisplay ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24'] : []),
    'npx',
    'playwright',
    'test',
    '--project',
    'desktop',
  );
}

run('npx', 'vite', 'build');
run('npx', 'vitest', 'run');
if (chromiumPath()) run('npx', 'playwright', 'test', '--project', 'browser');
else
  skipped.push(
    'the screens in a browser: no Chromium or Chrome on the PATH or in HALFPOINT_CHROMIUM',
  );
testDesktop();
if (!existsSync(DATA)) skipped.push(`real essays: no corpora in ${DATA} (or set HALFPOINT_DATA)`);

for (const what of skipped) console.log(`Skipped the tests of ${what}.`);
if (skipped.length && process.env.CI) process.exit(1);
