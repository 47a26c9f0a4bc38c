import type { packetMethods } from '#shared/api/packets';
import { requirePerson } from '#shared/domain/lookup';
import type { Handlers } from '../context';
import { recordSeen, requireVisible } from './seeing';

const copy = () => import('../packets/copy');
const conflicts = () => import('../packets/conflicts');

export const packetHandlers: Handlers<typeof packetMethods> = {
  'packets.board': async (context) => (await conflicts()).packetBoard(context),

  'packets.save': async (context, { readers }) =>
    (await import('../packets/pack')).savePackets(context, readers),

  'packets.merge': async (context, { files, preview }) =>
    (await import('../packets/merge')).mergeReturns(context, files, preview),

  async 'packets.conflict'(context, { essay, reader }) {
    const { conflictOf } = await conflicts();
    requireVisible(context, essay);
    const conflict = conflictOf(context, essay, reader);
    // A lead's own two versions show them nobody else's judgment.
    if (requirePerson(context.state, reader)[0] !== context.person)
      await recordSeen(context, [essay]);
    return conflict;
  },

  async 'packets.choose'(context, choice) {
    const { choiceEdits } = await conflicts();
    await context.commit((state) => {
      requireVisible(context, choice.essay);
      return choiceEdits(state, choice);
    });
  },

  'packets.open': async ({ workspace }, { file }) => (await copy()).openPacket(workspace, file),

  'packets.copyStatus': async (context) => (await copy()).copyStatus(context.state),

  'packets.return': async (context) => (await copy()).saveReturn(context),
};
