import type { essayMethods } from '#shared/api/essays';
import { UserError } from '#shared/domain/errors';
import { goldOf } from '#shared/domain/gold';
import { curatedOutline } from '#shared/domain/goldLabels';
import {
  askedTraits,
  columnOf,
  pairKey,
  readOf,
  readsOfEssay,
  requireEssay,
  requireTrait,
} from '#shared/domain/lookup';
import { put, remove, type Edit } from '#shared/log/event';
import { withholding } from '#shared/workflow/blindness';
import { surestEssays } from '#shared/workflow/calibration';
import { scoreDecision } from '#shared/workflow/disputes';
import { historyOf } from '#shared/workflow/history';
import { compact, uniq } from 'es-toolkit';
import type { Handlers } from '../context';
import { inSlices } from '../jobs/slices';
import { essayPage } from '../views/essayList';
import { judgmentsOf } from '../views/judgments';
import { readingText } from '../views/reading';
import { mayOpen } from './annotate';
import { recordSeen, requireVisible } from './seeing';

export const essayHandlers: Handlers<typeof essayMethods> = {
  async 'essays.list'(context, query) {
    const { state, role } = context;
    if (query.sort === 'outline' && role !== 'reader')
      await inSlices(
        state.essays.keys(),
        (essay) => state.essays.has(essay) && curatedOutline(state, essay),
      );
    const [page, seen] = essayPage(context, query);
    await recordSeen(context, seen);
    return page;
  },

  async 'essays.candidates'(context, { trait, perScore }) {
    const { state, person } = context;
    if (!state.traits.size) return [];
    const withheld = withholding(state, person);
    const keys = surestEssays(
      state,
      requireTrait(state, trait)[0],
      perScore,
      (key) => !withheld(key),
    );
    const order = { sort: 'score', descending: false, offset: 0, limit: keys.length } as const;
    const [{ rows }, seen] = essayPage(context, {
      trait,
      keys,
      search: '',
      reveal: false,
      ...order,
    });
    await recordSeen(context, seen);
    return rows;
  },

  async 'essays.get'(context, { essay: key, reveal }) {
    const { state, person, project } = context;
    const { id, use, set, student, columns } = requireEssay(state, key);
    const withheld = withholding(state, person, reveal)(key);
    const judgments = withheld ? undefined : judgmentsOf(state, key);
    if (judgments) await recordSeen(context, [key]);
    const facts: [string, string | undefined][] = [['set', set], ['student', student], ...columns];
    return {
      ...readingText(project, key),
      // Someone who has yet to read it gets it as a reader would.
      ...(withheld ? {} : { text: project.textOf(key) }),
      id,
      use,
      facts: facts.filter((fact): fact is [string, string] => !!fact[1]),
      judgments,
      withheld,
      canRead: mayOpen(state, person, key),
    };
  },

  async 'essays.history'(context, { essay }) {
    requireVisible(context, essay);
    const events = await context.project.store.findEvents(essay);
    await recordSeen(context, [essay]);
    return historyOf(context.state, essay, events);
  },

  'essays.columnValues': ({ state }, { column }) =>
    uniq(compact([...state.essays.values()].map((essay) => columnOf(essay, column)))).sort(),

  'essays.setUse': (context, { essay, use, reason }) =>
    context.commit((state) => {
      requireVisible(context, essay);
      const before = state.essays.get(essay)!;
      const edits: Edit[] = [put('essays', essay, { ...before, use })];
      if (use !== before.use)
        for (const { status, reader } of readsOfEssay(state, essay))
          if (status === 'assigned') edits.push(remove('reads', pairKey(essay, reader)));
      if (use === 'corpus') return edits;
      for (const [key, { name }] of askedTraits(state)) {
        const { score, code } = goldOf(state, essay, key);
        const value = score ?? code;
        if (value === undefined)
          throw new UserError(
            `Set a gold score for ${name} first, on the essay’s page under Essays: readers are compared with it.`,
          );
        const decision = state.decisions.get(pairKey(essay, key));
        // Readers will see the reason, so an adjudicator's private one is not carried over.
        edits.push(
          decision
            ? put('decisions', pairKey(essay, key), { ...decision, reason: reason || undefined })
            : scoreDecision(state, { essay, by: context.person, reason }, key, value),
        );
      }
      return edits;
    }),

  'essays.erase': async (context, { essay }) => (await import('../erasing')).erase(context, essay),

  'essays.handleFlag': ({ commit }, { essay, reader, handled }) =>
    commit((state) => {
      const read = readOf(state, essay, reader);
      if (!read?.flag) throw new UserError('That flag has been taken back.', 'notFound');
      const flag = { ...read.flag, handled: handled || undefined };
      return [put('reads', pairKey(essay, reader), { ...read, flag })];
    }),
};
