import type { dutyMethods } from '#shared/api/duties';
import { requireTrait } from '#shared/domain/lookup';
import { put } from '#shared/log/event';
import { dutiesOf } from '#shared/workflow/modelDuties';
import type { Handlers } from '../context';

const views = () => import('../models/dutyViews');
const explanations = () => import('../models/explanations');

export const dutyHandlers: Handlers<typeof dutyMethods> = {
  'duties.get': async (context, { trait }) => (await views()).dutiesView(context, trait),

  async 'duties.set'({ state, commit, workspace, project }, input) {
    const [trait] = requireTrait(state, input.trait);
    await commit((now) => {
      const before = dutiesOf(now, trait);
      const { retrains = before.retrains, readsSecond = before.readsSecond } = input;
      const { farSteps = before.farSteps, ordersQueue = before.ordersQueue } = input;
      const lessons = ordersQueue ? before.lessons : undefined;
      const row = { retrains, readsSecond, farSteps: farSteps ?? undefined, ordersQueue, lessons };
      return [put('modelDuties', trait, row)];
    });
    await (await import('../models/duties')).catchUp(workspace, project, trait);
  },

  'duties.referrals': async (context, input) => (await views()).referrals(context, input),

  'duties.explain': async (context, input) => (await explanations()).explainEssay(context, input),

  'duties.explainFiles': async (context, input) =>
    (await explanations()).explainFiles(context, input),
};
