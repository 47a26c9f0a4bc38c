import type { projectMethods } from '#shared/api/projects';
import { newProject } from '#shared/domain/defaults';
import { UserError } from '#shared/domain/errors';
import { findNamed, originOf, requirePerson, settingsOf } from '#shared/domain/lookup';
import { put } from '#shared/log/event';
import { activeLeads, activePeople, newPerson, requireUsableName } from '#shared/workflow/people';
import { join, resolve } from 'node:path';
import type { Handlers } from '../context';
import { newKey } from '../keys';
import { createFolder, freeFolder, isProjectFolder, openFolder } from '../projectFolder';
import { overviewOf } from '../views/overview';
import type { Workspace } from '../workspace';

const SAMPLE_NAME = 'Sample project';

async function open(workspace: Workspace, path: string): Promise<void> {
  const folder = resolve(path);
  if (workspace.project?.store.location !== folder) await workspace.use(await openFolder(folder));
}

export const projectHandlers: Handlers<typeof projectMethods> = {
  async 'app.status'({ workspace: { project, recent, host } }) {
    const list = (await recent?.list()) ?? [];
    const folder = project?.store.location;
    const origin = project && originOf(project.state);
    return {
      project: project && {
        id: project.id,
        folder: folder!,
        name: settingsOf(project.state).name,
        person: origin?.reader ?? list.find((entry) => entry.folder === folder)?.person,
        isCopy: !!origin,
      },
      recent: list,
      projectsFolder: host.projectsFolder,
      hasDialogs: !!host.chooseFolder,
    };
  },

  'app.chooseFolder': async ({ workspace }, { purpose }) => ({
    folder: await workspace.host.chooseFolder?.(purpose),
  }),

  async 'projects.create'({ workspace }, { name, lead, parent }) {
    requireUsableName(lead);
    const folder = freeFolder(resolve(parent ?? workspace.host.projectsFolder), name);
    const key = newKey();
    const edits = [...newProject(name, Date.now()), put('people', key, newPerson(lead, 'lead'))];
    await workspace.use((await createFolder(folder, key, edits)).project, key);
  },

  'projects.open': ({ workspace }, { folder }) => open(workspace, folder),

  async 'projects.openSample'({ workspace }) {
    const { projectsFolder } = workspace.host;
    const usual = join(projectsFolder, SAMPLE_NAME);
    if (isProjectFolder(usual)) return open(workspace, usual);
    const { openNewSample } = await import('../sample');
    await openNewSample(workspace, freeFolder(projectsFolder, SAMPLE_NAME), SAMPLE_NAME);
  },

  'projects.close': ({ workspace }) => workspace.use(undefined),

  'people.choices': ({ state }) => activePeople(state),
  'people.list': ({ state }) => activePeople(state),

  async 'people.join'({ project, commit }, { name }) {
    requireUsableName(name);
    await commit((state) => {
      if (originOf(state))
        throw new UserError('This is one reader’s packet. Ask the lead for one of your own.');
      const [key, person] = findNamed(state.people, name) ?? [newKey(), newPerson(name)];
      if (!person.active)
        throw new UserError(`${person.name} has left this project. Ask its lead.`);
      return [put('people', key, activeLeads(state).length ? person : { ...person, role: 'lead' })];
    });
    const [key, person] = requirePerson(project.state, name);
    return { key, name: person.name, role: person.role };
  },

  'people.choose': ({ workspace, state }, { person }) =>
    workspace.remember(requirePerson(state, person)[0]),

  'project.overview': overviewOf,
};
