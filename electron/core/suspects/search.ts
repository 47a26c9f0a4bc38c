import { UserError } from '#shared/domain/errors';
import { goldLabels } from '#shared/domain/goldLabels';
import { UNIT_KINDS } from '#shared/domain/layout';
import { requireTrait } from '#shared/domain/lookup';
import { count } from '#shared/domain/words';
import { goldData, groupsOf, trainableIn } from '#shared/learning/goldData';
import type { State } from '#shared/log/state';
import { DEFAULT_SEED } from '#shared/math/random';
import { labelSearch, scoreSearch } from '#shared/suspects/gather';
import {
  FEWEST_ESSAYS,
  SUSPECT_KINDS,
  type Suspect,
  type SuspectKind,
} from '#shared/suspects/suspect';
import { sumBy } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { version } from '../../../package.json';
import type { ProjectContext } from '../context';
import type { JobControl } from '../jobs/board';
import { projectNorms } from '../norms';
import type { Project } from '../project';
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
    if (UNIT_KINDS.some((kind) => goldLabels(state, essay, kind).some(({ label }) => label)))
      if (++found === enough) break;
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

/** An essay's key stands for its text. Another release may weigh the same evidence differently. */
const stampOf = (...inputs: unknown[]): string =>
  createHash('sha256')
    .update(
      JSON.stringify([version, inputs], (name, value) => (name === 'text' ? undefined : value)),
    )
    .digest('base64url');

async function scorePlan({ project, workspace }: Searcher, trait: string, seed: number) {
  const norms = await projectNorms(project);
  const { state } = project;
  const [search, { aboutOrder }] = [scoreSearch(project, trait), state.traits.get(trait)!];
  const searched = new Set(search.parts.flatMap(({ essays }) => essays.map(({ key }) => key)));
  // Essays of a set too small for a model of its own come last.
  const rest = goldData(state, trait)
    .scored.filter(({ key }) => !searched.has(key))
    .map(({ key, gold }): Suspect => {
      const evidence = [{ type: 'unchecked' as const }];
      return { subject: { essay: key, trait }, given: gold, expected: gold, doubt: 0, evidence };
    });
  const choices = { seed, aboutOrder, norms };
  return {
    stamp: stampOf(search, rest, seed, aboutOrder, [...state.norms]),
    checked: searched.size,
    run: async (job: JobControl) => [
      ...(await workspace.pool.run('models.suspects', { search, choices }, job)),
      ...rest,
    ],
  };
}

function labelPlan({ project, workspace }: Searcher, seed: number) {
  const search = labelSearch(project);
  return {
    stamp: stampOf(search, seed),
    checked: sumBy(search.essays, ({ gold }) => Object.values(gold).flat().filter(Boolean).length),
    run: (job: JobControl) => workspace.pool.run('suspects.labels', { search, seed }, job),
  };
}

const underWay = new WeakMap<Project, Map<string, Promise<void>>>();

export async function search(context: Searcher, which: Which, seed = DEFAULT_SEED): Promise<void> {
  const { project, workspace } = context;
  const topic = topicOf(project.state, which);
  const needs = needsOf(project.state, topic);
  if (needs) throw new UserError(needs);
  const { stamp, checked, run } =
    topic === LABELS ? labelPlan(context, seed) : await scorePlan(context, topic, seed);
  if ((await lastSearch(project, topic))?.stamp === stamp || workspace.project !== project) return;

  const find = async () => {
    const suspects = await workspace.jobs.run('suspects', `Checking the ${which.kind}`, run);
    await keepSearch(project, topic, { stamp, time: Date.now(), checked, suspects });
    workspace.notify({ type: 'changed' });
  };
  const running = underWay.get(project) ?? new Map<string, Promise<void>>();
  underWay.set(project, running);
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
