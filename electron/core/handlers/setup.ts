import type { setupMethods } from '#shared/api/setup';
import { newTrait, nextPosition } from '#shared/domain/defaults';
import { UserError } from '#shared/domain/errors';
import { askedTraits, guidelineOf, requireTrait, settingsOf } from '#shared/domain/lookup';
import { schemeOf } from '#shared/domain/scheme';
import { put, remove } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { requireFreeName } from '#shared/workflow/people';
import { changedScheme, hasScores, traitEdits } from '#shared/workflow/setup';
import { countBy, isUndefined, omitBy, sortBy } from 'es-toolkit';
import type { Handlers } from '../context';
import { newKey } from '../keys';

function requireAnotherAsked(state: State, trait: string): void {
  if (askedTraits(state).every(([key]) => key === trait))
    throw new UserError('Readers need at least one trait to score.');
}

export const setupHandlers: Handlers<typeof setupMethods> = {
  async 'setup.settings'({ commit, workspace }, changes) {
    await commit((state) => [
      put('settings', 'project', { ...settingsOf(state), ...omitBy(changes, isUndefined) }),
    ]);
    if (changes.name) await workspace.remember();
  },

  async 'setup.trait'({ commit, state }, { trait, ...changes }) {
    const key = trait ? requireTrait(state, trait)[0] : newKey();
    await commit((state) => {
      if (!trait && !changes.name) throw new UserError('Give the trait a name.');
      const before =
        state.traits.get(key) ?? newTrait(changes.name!, nextPosition(state), changes.scale);
      const after = { ...before, ...omitBy(changes, isUndefined) };
      requireFreeName(state.traits, after.name, key);
      if (!after.asked) requireAnotherAsked(state, key);
      const rubric = sortBy(
        after.rubric.filter(({ text }) => text.trim()),
        ['score'],
      );
      return traitEdits(state, key, { ...after, rubric });
    });
    return { trait: key };
  },

  'setup.removeTrait': ({ commit }, { trait }) =>
    commit((state) => {
      const [key, { name }] = requireTrait(state, trait);
      if (hasScores(state, key))
        throw new UserError(`${name} has scores, so it stays. You can stop asking readers for it.`);
      requireAnotherAsked(state, key);
      return [remove('traits', key)];
    }),

  'setup.scheme': ({ commit }, { kind, labels, remap }) =>
    commit((state) => [put('schemes', kind, changedScheme(schemeOf(state, kind), labels, remap))]),

  'setup.guidelines'({ state }) {
    const submitted = [...state.reads.values()].filter((read) => read.status === 'submitted');
    const reads = countBy(submitted, (read) => read.guideline ?? 0);
    return [...state.guidelines.values()].map((one) => ({
      ...one,
      reads: reads[one.version] ?? 0,
    }));
  },

  'setup.publishGuidelines': ({ commit }, { text }) =>
    commit((state) => {
      const current = guidelineOf(state);
      const version = current.version + 1;
      if (text === current.text) return [];
      return [put('guidelines', String(version), { version, text, time: Date.now() })];
    }),
};
