import type { labellerMethods } from '#shared/api/labeller';
import { rulesOf } from '#shared/domain/lookup';
import type { Handlers } from '../context';

const rules = () => import('../labeller/rules');

export const labellerHandlers: Handlers<typeof labellerMethods> = {
  'labeller.status': async (context, { wait }) =>
    (await import('../labeller/status')).statusOf(context, wait),
  'labeller.suggestAll': async (context) =>
    (await import('../labeller/resuggest')).suggestAll(context),
  'rules.get': ({ state }) => rulesOf(state),
  'rules.audit': async (context) => (await rules()).audit(context),
  'rules.preview': async (context, input) => (await rules()).preview(context, input.rules),
  'rules.save': async (context, input) => (await rules()).save(context, input.rules),
};
