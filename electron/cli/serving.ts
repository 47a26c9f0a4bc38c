import { OWNER } from '#core/context';
import { dispatch } from '#core/dispatch';
import { installedHost } from '#core/install';
import { Workspace } from '#core/workspace';
import { once } from 'node:events';
import { serve } from '../server/server';
import { note, print } from './output';

export async function serveUntilStopped(folder: string | undefined, { port = 0 }): Promise<void> {
  const workspace = new Workspace(installedHost());
  try {
    if (folder) await dispatch(workspace, OWNER, 'projects.open', { folder });
    const server = await serve(workspace, port);
    note('Halfpoint is running. Open this address in a browser, and press Ctrl+C here to stop.');
    print(server.address);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    server.close();
  } finally {
    await workspace.close();
  }
}
