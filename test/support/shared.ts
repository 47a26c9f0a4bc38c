/** A project in this process, shared on loopback. */
import { onTestFinished } from 'vitest';
import { share } from '../../electron/server/teamServer';
import { projectWith } from './core';
import { guestOf } from './guest';

export async function sharedProject(records: object[], readers: string[]) {
  const project = await projectWith(records, readers);
  await share(project.workspace, { host: '127.0.0.1', port: 0 });
  function enter(link: string) {
    const guest = guestOf(link);
    onTestFinished(guest.close);
    return guest;
  }
  const invite = async (name: string) =>
    enter((await project.lead('sharing.invite', { people: [name] }))[0].link);
  return { ...project, enter, invite };
}
