import { UserError } from '#shared/domain/errors';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { errorCode, onDisk } from './diskErrors';

/** How long a holder on another machine may be silent before its lock is taken over. */
const STALE_MS = 30_000;

/** A killed holder on this machine need not be waited for. */
async function holderIsDead(holderFile: string): Promise<boolean> {
  const [pid, ...host] = (await readFile(holderFile, 'utf8').catch(() => '')).split(' ');
  if (host.join(' ') !== hostname()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Takes the folder for this process, and returns the way to give it back. */
export function lockFolder(folder: string, onLost: () => void): Promise<() => Promise<void>> {
  const [lockfilePath, holderFile] = [join(folder, '.lock'), join(folder, '.lock-holder')];
  return onDisk(`open ${folder}`, async () => {
    if (await holderIsDead(holderFile)) await rm(lockfilePath, { recursive: true, force: true });
    const options = { lockfilePath, stale: STALE_MS, onCompromised: onLost };
    const release = await lock(folder, options).catch((error) => {
      if (errorCode(error) !== 'ELOCKED') throw error;
      throw new UserError(
        `${folder} is open in another copy of Halfpoint. Close it there and try again.`,
        'conflict',
      );
    });
    // Without this note a crash only means a short wait, so a full disk need not stop the opening.
    await writeFile(holderFile, `${process.pid} ${hostname()}`).catch(() => {});
    return async () => {
      await rm(holderFile, { force: true });
      await release();
    };
  });
}
