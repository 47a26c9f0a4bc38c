import type { searchMethods } from '#shared/api/search';
import { UserError } from '#shared/domain/errors';
import { requireEssay } from '#shared/domain/lookup';
import { lastBatch, undone } from '#shared/search/relabel';
import type { Handlers } from '../context';

const search = () => import('../labeller/search');

export const searchHandlers: Handlers<typeof searchMethods> = {
  'search.options': ({ state, person }) => ({
    people: [...state.people].map(([key, { name }]) => ({ key, name })),
    undo: lastBatch(state, person),
  }),
  'search.find': async (context, input) => (await search()).find(context, input),
  'search.preview': async (context, input) => (await search()).preview(context, input),
  'search.relabel': async (context, input) => (await search()).relabel(context, input),

  'search.undo': ({ commit, person }, { time }) =>
    commit((state) => {
      const edits = undone(state, person, time);
      if (!edits.length) throw new UserError('Nothing is left of that relabelling.', 'notFound');
      return edits;
    }),

  async 'essays.setBreak'({ commit, project }, { essay, at, kind }) {
    const { relaid, withBreak } = await import('#shared/workflow/boundaries');
    await commit((state) => {
      const { layout } = requireEssay(state, essay);
      return relaid(project, essay, withBreak(project.textOf(essay), layout, at, kind));
    });
  },
};
