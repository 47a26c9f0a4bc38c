import { UserError } from '#shared/domain/errors';
import { goldIds, hasGoldLabels, hasHumanLabels } from '#shared/domain/goldLabels';
import { requireTrait, traitsOf } from '#shared/domain/lookup';
import { count } from '#shared/domain/words';
import { groundworkOf } from '#shared/labelling/project';
import { systemNamed } from '#shared/learning/catalogue';
import { goldData, groupsOf, trainableIn } from '#shared/learning/goldData';
import type { State } from '#shared/log/state';
import { DEFAULT_SEED } from '#shared/math/random';
import { circumstancesOf, labelCase } from '#shared/suspects/gather';
import type { ScoreSearch } from '#shared/suspects/scores';
import {
  FEWEST_ESSAYS,
  SCORER,
  SUSPECT_KINDS,
  type Suspect,
  type SuspectKind,
} from '#shared/suspects/suspect';
import { sumBy } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { version } from '../../../package.json';
import type { ProjectContext } from '../context';
import { perProject } from '../derived';
import type { JobControl } from '../jobs/board';
import { byKey, fromEssays, fromItems, inSlices } from '../jobs/slices';
import { partsOf } from '../models/data';
import { projectNorms } from '../norms';
import { keepSearch, LABELS, lastSearch } from './kept';

export interface Which {
  kind: SuspectKind;
  trait?: string;
}

type Searcher = Pick<ProjectContext, 'project' | 'workspace'>;

export const topicOf = (state: State, { kind, trait }: Which): string =>
  kind === 'labels' ? LABELS : requireTrait(state, trait)[0];

function labelledEssays(state: State, enough: number): number {
  let found = 0;
  for (const essay of state.essays.keys())
    if (hasHumanLabels(state, essay) && hasGoldLabels(state, essay) && ++found === enough) break;
  return found;
}

/** What the project lacks for a search, if anything. */
export function needsOf(state: State, topic: string): string | undefined {
  const [found, what, which] =
    topic === LABELS
      ? [labelledEssays(state, FEWEST_ESSAYS), 'labels', 'with labels that people have checked']
      : [trainableIn(groupsOf(state, topic, false)), 'scores', 'with a gold score on one scale'];
  return found < FEWEST_ESSAYS
    ? `Finding suspect ${what} takes ${FEWEST_ESSAYS} essays ${which}. This project has ${found}, so it needs ${count(FEWEST_ESSAYS - found, 'more', 'more')}.`
    : undefined;
}

/** Another release may weigh the same evidence differently. */
async function stampOf(choices: unknown, ...lists: (readonly unknown[])[]): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify([version, choices]));
  for (const list of lists) await inSlices(list, (item) => hash.update(JSON.stringify(item)));
  return hash.digest('base64url');
}

/** An essay's key stands for its text. */
const textless = (essay: { text: string }) => ({ toJSON: () => ({ ...essay, text: undefined }) });

async function scorePlan({ project, workspace }: Searcher, trait: string, seed: number) {
  const norms = await projectNorms(project);
  const { state } = project;
  const { aboutOrder } = state.traits.get(trait)!;
  const otherTraits = traitsOf(state).flatMap(([key]) => (key === trait ? [] : key));
  const { scored } = goldData(state, trait);
  const data = await partsOf(
    project,
    { trait, arm: 'curated', perSet: false },
    systemNamed(SCORER),
  );
  const search: ScoreSearch = { trait, otherTraits, parts: [] };
  for (const { set, scale, essays } of data.parts) {
    const cases = await fromItems(project, essays, byKey, (now, essay) => ({
      essay,
      about: circumstancesOf(now, essay.key, trait, otherTraits),
    }));
    const circumstances = cases.map(({ about }) => about);
    search.parts.push({ set, scale, essays: cases.map(({ essay }) => essay), circumstances });
  }
  const searched = new Set(search.parts.flatMap(({ essays }) => essays.map(byKey)));
  // Essays of a set too small for a model of its own come last.
  const rest = scored
    .filter(({ key }) => !searched.has(key))
    .map(({ key, gold }): Suspect => {
      const evidence = [{ type: 'unchecked' as const }];
      return { subject: { essay: key, trait }, given: gold, expected: gold, doubt: 0, evidence };
    });
  const choices = { seed, aboutOrder, norms };
  return {
    stamp: await stampOf(
      [trait, otherTraits, seed, aboutOrder, [...state.norms]],
      rest,
      ...search.parts.flatMap(({ scale, essays, circumstances }) => [
        [scale],
        essays.map(textless),
        circumstances,
      ]),
    ),
    checked: searched.size,
    run: async (job: JobControl) => [
      ...(await workspace.pool.run('models.suspects', { search, choices }, job)),
      ...rest,
    ],
  };
}

async function labelPlan({ project, workspace }: Searcher, seed: number) {
  let checked = 0;
  const essays = await fromEssays(project, (state, key) => {
    const labels = sumBy(Object.values(goldIds(state, key)), (ids) => ids.filter(Boolean).length);
    checked += labels;
    return labels ? labelCase(project, key) : undefined;
  });
  essays.sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
  const search = { ground: groundworkOf(project.state), essays };
  return {
    stamp: await stampOf([search.ground, seed], essays.map(textless)),
    checked,
    run: (job: JobControl) => workspace.pool.run('suspects.labels', { search, seed }, job),
  };
}

/** By stamp. */
const underWay = perProject(() => new Map<string, Promise<void>>());

export async function search(context: Searcher, which: Which, seed = DEFAULT_SEED): Promise<void> {
  const { project, workspace } = context;
  const topic = topicOf(project.state, which);
  const needs = needsOf(project.state, topic);
  if (needs) throw new UserError(needs);
  const { stamp, checked, run } = await (topic === LABELS
    ? labelPlan(context, seed)
    : scorePlan(context, topic, seed));
  if ((await lastSearch(project, topic))?.stamp === stamp || workspace.project !== project) return;

  const find = async () => {
    const suspects = await workspace.jobs.run('suspects', `Checking the ${which.kind}`, run);
    await keepSearch(project, topic, { stamp, time: Date.now(), checked, suspects });
    workspace.notify({ type: 'changed' });
  };
  const running = underWay(project);
  if (!running.has(stamp))
    running.set(
      stamp,
      find().finally(() => running.delete(stamp)),
    );
  await running.get(stamp);
}

/** The first trait's scores, and then the labels. */
export async function searchAll(context: Searcher): Promise<void> {
  for (const kind of SUSPECT_KINDS) await search(context, { kind });
}
