/** Where the built files lie, and where this machine keeps what is the user's. */
import envPaths from 'env-paths';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Host } from './workspace';

export const rendererFolder = join(__dirname, '../renderer');

/** `HALFPOINT_HOME` keeps both projects and settings in one place, as for a portable copy. */
export function installedHost(documents = join(homedir(), 'Documents')): Host {
  const home = process.env.HALFPOINT_HOME;
  return {
    workerFile: join(__dirname, 'worker.cjs'),
    staysOpen: true,
    projectsFolder: home ? join(home, 'projects') : join(documents, 'Halfpoint'),
    settingsFolder: home ?? envPaths('Halfpoint', { suffix: '' }).config,
  };
}
