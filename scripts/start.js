// Opens the desktop app, or the same app in a browser where Electron's binary cannot be had.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import open from 'open';

function electronBinary() {
  try {
    // The package downloads its binary the first time that it is asked for it.
    return createRequire(import.meta.url)('electron');
  } catch {
    return undefined;
  }
}

function run(command, args, stdout) {
  const child = spawn(command, args, { stdio: ['inherit', stdout, 'inherit'] });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => (process.exitCode = code ?? 0));
  return child;
}

const electron = electronBinary();
if (electron) {
  // Chromium refuses to start as root with its sandbox on.
  run(electron, ['.', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])], 'inherit');
} else {
  console.error('\nElectron could not be downloaded, so Halfpoint opens in your browser instead.');
  const server = run(
    process.execPath,
    ['out/node/cli.cjs', 'serve', ...process.argv.slice(2)],
    'pipe',
  );
  createInterface(server.stdout).once('line', (address) => {
    console.log(address);
    // Without a browser to start, the printed address is enough.
    open(address).catch(() => {});
  });
}
