import type { modelMethods } from '#shared/api/models';
import { requireTrait } from '#shared/domain/lookup';
import type { Handlers } from '../context';
import { recordSaved, recordSeen } from './seeing';

const training = () => import('../models/training');
const views = () => import('../models/views');

export const modelHandlers: Handlers<typeof modelMethods> = {
  'models.overview': async (context, { trait }) => (await views()).modelsOverview(context, trait),

  'models.train': async (context, input) => (await training()).trainCurrent(context, input),

  'models.trainFile': async (context, input) => (await training()).trainFile(context, input),

  async 'models.save'({ project, state }, { trait }) {
    const { currentModel } = await import('../models/current');
    const { file } = await currentModel(project, requireTrait(state, trait)[0]);
    return (await training()).fileOf(file);
  },

  'models.load': async (context, { trait, file }) =>
    (await training()).loadCurrent(context, trait, file),

  async 'models.scores'(context, { offset, limit, ...input }) {
    const all = await (await views()).unscoredEssays(context, input);
    const rows = all.rows.slice(offset, offset + limit);
    await recordSeen(
      context,
      rows.map(({ key }) => key),
      'advice',
    );
    return { ...all, rows };
  },

  async 'models.exportScores'(context, { trait, reveal }) {
    const { csvFile } = await import('#shared/formats/write');
    const { rows } = await (
      await views()
    ).unscoredEssays(context, { trait, reveal, order: 'number' });
    await recordSaved(
      context,
      rows.map(({ key }) => key),
      'advice',
    );
    const lines = rows.map(({ id, score, raw, low, high, flags }) => [
      id,
      score,
      raw,
      low,
      high,
      flags.join(' '),
    ]);
    return {
      name: `${requireTrait(context.state, trait)[1].name} model scores.csv`,
      text: csvFile([['id', 'model score', 'raw', 'low', 'high', 'flags'], ...lines]),
    };
  },

  'models.essay': async (context, input) => (await views()).essayInModels(context, input),

  'models.scoreFiles': ({ workspace }, input) =>
    workspace.jobs.run('score', 'Scoring essays', (job) =>
      workspace.pool.run('models.scoreFiles', input, job),
    ),
};
