import type { exchangeMethods } from '#shared/api/exchange';
import type { Handlers } from '../context';

export const exchangeHandlers: Handlers<typeof exchangeMethods> = {
  'essays.export': async (context, input) =>
    (await import('../exporting')).exportEssays(context, input),

  'gradebook.columns': ({ workspace }, { file }) =>
    workspace.pool.run('export.gradebookColumns', file),

  'gradebook.fill': async (context, input) =>
    (await import('../exporting')).exportGradebook(context, input),

  'essays.label': async (context, input) =>
    (await import('../labeller/labelFiles')).labelFiles(context, input),
};
