import type { backupMethods } from '#shared/api/backups';
import { settingsOf } from '#shared/domain/lookup';
import { put } from '#shared/log/event';
import { basename } from 'node:path';
import { deleteMirror, listMirrors } from '../backups/mirrors';
import { restore } from '../backups/points';
import { OWNER, type Handlers } from '../context';
import { freeFolder, openFolder } from '../projectFolder';

export const backupHandlers: Handlers<typeof backupMethods> = {
  'backups.list': async ({ workspace: { backups } }) => ({
    problem: backups.problem,
    folder: backups.folder,
    projects: (await listMirrors(backups.folder)).map(({ project, name, folder, points }) => ({
      project,
      name,
      folder,
      points: points.map(({ time, essays, reads }) => ({ time, essays, reads })),
    })),
  }),

  'backups.make': ({ workspace }) => workspace.backups.now(),

  async 'backups.restore'({ workspace }, { project, time }) {
    const { backups, host } = workspace;
    const folderFor = (name: string) => freeFolder(host.projectsFolder, `${name} restored`);
    const folder = await backups.alone(() => restore(backups.folder, project, time, folderFor));
    const copy = await openFolder(folder);
    // Under the same name, work could go on in the wrong one unnoticed.
    await copy.commit(OWNER, 'backups.restore', (state) => [
      put('settings', 'project', { ...settingsOf(state), name: basename(folder) }),
    ]);
    await workspace.use(copy);
    return { folder };
  },

  'backups.delete': ({ workspace: { backups } }, { project }) =>
    backups.alone(() => deleteMirror(backups.folder, project)),
};
