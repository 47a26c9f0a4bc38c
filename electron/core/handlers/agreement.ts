import { scopeFor } from '#shared/agreement/scope';
import type { agreementMethods } from '#shared/api/agreement';
import { DEFAULT_SCALE } from '#shared/domain/scale';
import type { Handlers } from '../context';

const measure = () => import('../agreement/measure');

export const agreementHandlers: Handlers<typeof agreementMethods> = {
  'agreement.scores': async (context, input) =>
    (await measure()).measureScores(context, scopeFor(context, input), input.trait, input),

  'agreement.labels': async (context, input) =>
    (await measure()).measureLabels(context, scopeFor(context, input), input),

  'agreement.mostMoved': async (context, { trait, ...choice }) =>
    (await measure()).mostMoved(context, scopeFor(context, choice), trait),

  'agreement.fairScores': async (context, { trait, ...choice }) =>
    (await measure()).exportFairScores(context, scopeFor(context, choice), trait),

  'agreement.report': async (context, input) =>
    (await measure()).report(context, scopeFor(context, input), input),

  'agreement.table': ({ workspace }, { file, scale = DEFAULT_SCALE, readers, ...options }) =>
    workspace.pool.run('agreement.table', {
      file,
      options: { ...options, scale, raters: readers },
    }),

  'agreement.feedback': async (context, { trait }) =>
    (await import('../agreement/feedback')).feedbackFor(context, trait),
};
