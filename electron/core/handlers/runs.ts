import type { runMethods } from '#shared/api/runs';
import { requireTrait } from '#shared/domain/lookup';
import { put, remove } from '#shared/log/event';
import type { Handlers } from '../context';

const runs = () => import('../models/runs');
const views = () => import('../models/runViews');

export const runHandlers: Handlers<typeof runMethods> = {
  'runs.evaluate': async (context, input) => (await runs()).evaluateAndKeep(context, input),

  async 'runs.list'({ project, state }, input) {
    const { listingOf } = await runs();
    const [trait] = requireTrait(state, input.trait);
    const keys = [...state.runs].filter(([, run]) => run.trait === trait).map(([key]) => key);
    return Promise.all(keys.reverse().map((key) => listingOf(project, key)));
  },

  'runs.get': async ({ project }, { run }) => (await runs()).runView(project, run),

  async 'runs.rename'({ project, commit }, { run, name }) {
    const { requireRun } = await runs();
    await commit(() => [put('runs', run, { ...requireRun(project, run), name })]);
  },

  async 'runs.remove'({ project, commit }, { run }) {
    const { requireRun, runDocument } = await runs();
    await commit((state) => {
      const { trait } = requireRun(project, run);
      const model = state.models.get(trait);
      const unlinked =
        model?.run === run ? [put('models', trait, { ...model, run: undefined })] : [];
      return [remove('runs', run), ...unlinked];
    });
    await project.store.removeDocument(runDocument(run));
  },

  'runs.plots': async (context, input) => (await views()).runPlots(context, input),

  'runs.fitness': async (context, input) => (await views()).runFitness(context, input),

  'runs.essays': async (context, input) => (await views()).runEssays(context, input),

  'runs.compare': async (context, { a, b }) => (await views()).compareRuns(context, a, b),

  'runs.export': async (context, input) => (await views()).exportRun(context, input),
};
