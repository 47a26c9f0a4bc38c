import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Where the first of these programs lies on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const chromiumPath = () =>
  process.env.HALFPOINT_CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
