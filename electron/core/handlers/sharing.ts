import { linkText } from '#shared/api/link';
import type { sharingMethods } from '#shared/api/sharing';
import { UserError } from '#shared/domain/errors';
import { personName, requirePerson, settingsOf } from '#shared/domain/lookup';
import { put, remove } from '#shared/log/event';
import { activePeople } from '#shared/workflow/people';
import { uniqBy } from 'es-toolkit';
import type { Handlers } from '../context';
import { hashOf, newSecret } from '../invitations';
import type { Workspace } from '../workspace';

function serverOf({ host }: Workspace) {
  if (!host.teamServer) throw new UserError('Share a project from the app, or with serve --host.');
  return host.teamServer();
}

function teamsOf({ host }: Workspace) {
  if (!host.teams) throw new UserError('In a browser, open the link itself.');
  return host.teams;
}

export const sharingHandlers: Handlers<typeof sharingMethods> = {
  'sharing.choices': async ({ workspace }) => (await serverOf(workspace)).choices(workspace),

  'sharing.start': async ({ workspace }, input) =>
    (await serverOf(workspace)).share(workspace, input),

  'sharing.stop': ({ workspace }) => workspace.setSharing(undefined),

  'sharing.status': ({ workspace: { sharing }, state }) => ({
    address: sharing?.address,
    people: activePeople(state).map((person) => ({
      ...person,
      invitedAt: state.invitations.get(person.key)?.time,
      isConnected: !!sharing?.isConnected(person.key),
    })),
  }),

  async 'sharing.invite'({ workspace: { sharing }, state, commit }, { people }) {
    if (!sharing) throw new UserError('Start sharing first: a link holds its address.', 'conflict');
    const found = people.map((person) => requirePerson(state, person));
    const invited = uniqBy(found, ([key]) => key).map(([key, { name, active }]) => {
      if (!active) throw new UserError(`${name} has left the project.`);
      return { key, name, secret: newSecret() };
    });
    await commit(() =>
      invited.map(({ key, secret }) =>
        put('invitations', key, { hash: hashOf(secret), time: Date.now() }),
      ),
    );
    return invited.map(({ name, secret }) => ({
      name,
      link: linkText({ ...sharing.address, secret }),
    }));
  },

  'sharing.revoke': ({ commit }, { person }) =>
    commit((state) => [remove('invitations', requirePerson(state, person)[0])]),

  'sharing.welcome': ({ project, state, person }) => ({
    project: { id: project.id, name: settingsOf(state).name },
    person,
    name: personName(state, person),
  }),

  'teams.list': ({ workspace }) => workspace.host.teams?.list(),
  'teams.join': ({ workspace }, { link }) => teamsOf(workspace).join(link),
  'teams.open': ({ workspace }, { id }) => teamsOf(workspace).open(id),
  'teams.forget': ({ workspace }, { id }) => teamsOf(workspace).forget(id),
};
