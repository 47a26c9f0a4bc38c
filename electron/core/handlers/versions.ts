import type { versionMethods } from '#shared/api/versions';
import { requireTrait } from '#shared/domain/lookup';
import { remove } from '#shared/log/event';
import type { Handlers } from '../context';

const frozen = () => import('../versions/frozen');
const studies = () => import('../versions/studies');

const byTime = <Row extends { time: number }>(rows: Map<string, Row>) =>
  [...rows].map(([key, row]) => ({ key, ...row })).sort((a, b) => a.time - b.time);

export const versionHandlers: Handlers<typeof versionMethods> = {
  'versions.list': ({ state }) => byTime(state.versions),

  'versions.freeze': async (context, { name }) => (await frozen()).freeze(context, name),

  'versions.remove': async (context, { version }) =>
    (await frozen()).removeVersion(context, version),

  'versions.compare': async (context, input) => (await frozen()).compareVersions(context, input),

  'studies.retrain': async (context, input) => (await studies()).retrain(context, input),

  'studies.arms': async (context, input) => (await studies()).compareArms(context, input),

  'studies.list'({ state }, input) {
    const [wanted] = requireTrait(state, input.trait);
    return byTime(state.studies)
      .filter(({ trait }) => trait === wanted)
      .reverse();
  },

  'studies.remove': ({ commit }, { study }) => commit(() => [remove('studies', study)]),

  'studies.export': async (context, { study }) => (await studies()).exportStudy(context, study),
};
