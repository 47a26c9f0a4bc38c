import { put } from '#shared/log/event';
import { isStale } from '#core/models/data';
import { expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { projectWith } from '../support/core';

test('a model goes out of date when a gold label changes, not when a suggestion does', async () => {
  const essays = madeUpEssays(20, (index) => ({
    scores: { organization: { final: 1 + (index % 4) } },
  }));
  const { owner, workspace, keyOf, state } = await projectWith(essays);
  const project = workspace.project!;
  const trained = await owner('models.train', { system: 'Rlsa' });
  const key = keyOf('e1');
  const essay = state().essays.get(key)!;
  const suggested = { ...essay.suggested, outline: 'RRR' };
  await project.commit('owner', 'test', () => [put('essays', key, { ...essay, suggested })]);
  expect(await isStale(project, trained)).toBe(false);
  await owner('adjudicate.decide', {
    essay: key,
    labels: { sentence: { [essay.layout[0][0].join('-')]: 'T' } },
  });
  expect(await isStale(project, trained)).toBe(true);
});
