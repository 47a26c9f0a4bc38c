import { OWNER } from '#core/context';
import { dispatch } from '#core/dispatch';
import { installedHost } from '#core/install';
import { openPlace } from '#core/place';
import { Workspace } from '#core/workspace';
import { TEAM_PORT } from '#shared/api/sharing';
import { UserError } from '#shared/domain/errors';
import { findNamed } from '#shared/domain/lookup';
import { once } from 'node:events';
import { serve } from '../server/server';
import type { ShareOptions } from '../server/teamServer';
import { note, print } from './output';

export interface ServeOptions extends Partial<ShareOptions> {
  database?: string;
  invite?: string;
}

const teamServer = () => import('../server/teamServer');

async function linkFor(workspace: Workspace, name: string): Promise<string> {
  if (!findNamed(workspace.project!.state.people, name))
    await dispatch(workspace, OWNER, 'team.add', { names: [name], role: 'lead' });
  return (await dispatch(workspace, OWNER, 'sharing.invite', { people: [name] }))[0].link;
}

function checkOptions(folder: string | undefined, { database, host, port, ...team }: ServeOptions) {
  if (folder && database)
    throw new UserError('Give a folder or a database, not both. “halfpoint move” moves a project.');
  if (host !== undefined && !folder && !database)
    throw new UserError('Name the project that you want to share.');
  if (host === undefined && Object.keys(team).length)
    throw new UserError('Those options are for sharing. Add --host with the address to share on.');
  if (port && port > 65535) throw new UserError('A port is a whole number up to 65535.');
}

/** Prints this machine's own address; when sharing, then the team's address or the invited link. */
export async function serveUntilStopped(folder: string | undefined, options: ServeOptions) {
  checkOptions(folder, options);
  const { database, host, port, invite } = options;
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const workspace = new Workspace({ ...installedHost(), teamServer });
  try {
    const place = folder ?? database;
    if (place) await workspace.use(await openPlace(place));
    if (host !== undefined)
      await (await teamServer()).share(workspace, { ...options, host, port: port ?? TEAM_PORT });
    const link = invite && (await linkFor(workspace, invite));
    const server = await serve(workspace, host === undefined ? (port ?? 0) : 0);
    note('Halfpoint is running. Open this address in a browser, and press Ctrl+C here to stop.');
    print(server.address);
    if (workspace.sharing) {
      note(
        link ? `This link lets ${invite} in from another machine:` : 'Invitation links lead to:',
      );
      print(link || workspace.sharing.address.url);
    }
    await stopped;
    server.close();
  } finally {
    await workspace.close();
  }
}
