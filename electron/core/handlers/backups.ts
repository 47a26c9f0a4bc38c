import type { backupMethods } from '#shared/api/backups';
import { deleteBackups, listBackups, restore } from '../backups/mirror';
import type { Handlers } from '../context';
import { freeFolder, openFolder } from '../projectFolder';

export const backupHandlers: Handlers<typeof backupMethods> = {
  'backups.list': async ({ workspace: { backups } }) => ({
    problem: backups.problem,
    folder: backups.folder,
    projects: (await listBackups(backups.folder)).map((index) => ({
      ...index,
      points: index.points.map(({ time, essays, reads }) => ({ time, essays, reads })),
    })),
  }),

  'backups.make': ({ workspace }) => workspace.backups.now(),

  async 'backups.restore'({ workspace }, { project, time }) {
    const { backups, host } = workspace;
    const folderFor = (name: string) => freeFolder(host.projectsFolder, `${name} restored`);
    const folder = await backups.alone(() => restore(backups.folder, project, time, folderFor));
    await workspace.use(await openFolder(folder));
    return { folder };
  },

  'backups.delete': ({ workspace: { backups } }, { project }) =>
    backups.alone(() => deleteBackups(backups.folder, project)),
};
