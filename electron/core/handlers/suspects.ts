import type { suspectMethods } from '#shared/api/suspects';
import { UserError } from '#shared/domain/errors';
import { pairKey, readOf } from '#shared/domain/lookup';
import { put, remove } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { reviewEdits, undoEdits } from '#shared/suspects/review';
import type { Handlers } from '../context';
import { requireVisible } from './seeing';

const searching = () => import('../suspects/search');
const views = () => import('../suspects/views');
const batches = () => import('../suspects/batches');

export const suspectHandlers: Handlers<typeof suspectMethods> = {
  'suspects.search': async (context, input) =>
    (await searching()).search(context, input, input.seed),

  'suspects.list': async (context, input) => (await views()).listSuspects(context, input),

  async 'suspects.review'(context, finding) {
    function plan(state: State) {
      requireVisible(context, finding.subject.essay);
      return reviewEdits(state, finding, context.person, Date.now());
    }
    if (finding.verdict === 'change') {
      // A review that will be refused freezes nothing.
      plan(context.state);
      await (await import('../versions/frozen')).ensureFirstVersion(context);
    }
    await context.commit(plan);
  },

  'suspects.undo': (context, { subject }) =>
    context.commit((state) => {
      requireVisible(context, subject.essay);
      return undoEdits(state, subject);
    }),

  async 'suspects.export'(context, input) {
    await (await searching()).search(context, input, input.seed);
    return (await views()).exportSuspects(context, input);
  },

  'rereads.send': async (context, input) => (await batches()).sendBatch(context, input),

  'rereads.list': async (context) => (await batches()).listBatches(context),

  'rereads.withdraw': ({ commit }, input) =>
    commit((state) => {
      const batch = state.batches.get(input.batch);
      if (!batch) throw new UserError('That batch is not in this project.', 'notFound');
      const unbegun = batch.items.filter(({ subject, reader }) => {
        const read = readOf(state, subject.essay, reader);
        return read?.kind === 'reread' && read.status === 'assigned';
      });
      // They leave the batch too, so that a later batch's read of the essay is not taken for theirs.
      const items = batch.items.filter((item) => !unbegun.includes(item));
      return [
        items.length
          ? put('batches', input.batch, { ...batch, items })
          : remove('batches', input.batch),
        ...unbegun.map(({ subject, reader }) => remove('reads', pairKey(subject.essay, reader))),
      ];
    }),
};
