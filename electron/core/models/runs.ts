/** Evaluations, kept as a row that lists them and a document that never changes. */
import type { InputOf } from '#shared/api/table';
import type { RunListing, RunView } from '#shared/api/runs';
import { UserError } from '#shared/domain/errors';
import type { Provenance, Run } from '#shared/domain/modelRows';
import { nameKey } from '#shared/domain/words';
import { DEFAULT_SYSTEM, LINEUPS, systemNamed, SYSTEMS } from '#shared/learning/catalogue';
import type { Experiment } from '#shared/learning/evaluation/evaluate';
import type { Predictions, Results } from '#shared/learning/evaluation/results';
import { defaultSplit } from '#shared/learning/evaluation/splits';
import { GROUP_CHOICES, linearSystemName } from '#shared/learning/organization/variants';
import { put } from '#shared/log/event';
import { uniq } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { ProjectContext } from '../context';
import { keepDerived } from '../derived';
import { newKey } from '../keys';
import type { Project } from '../project';
import { isStale, learningData, type DataChoices } from './data';

export interface Outcome {
  results: Results;
  predictions: Predictions;
}

export const runDocument = (key: string): string => `runs/${key}`;

const recent = new LRUCache<string, Outcome>({ max: 4 });

export function requireRun({ state }: Project, key: string): Run {
  const run = state.runs.get(key);
  if (!run) throw new UserError('That run is not in this project.', 'notFound');
  return run;
}

/** With `system`, also makes sure that the run has it. */
export async function outcomeOf(project: Project, key: string, system?: string): Promise<Outcome> {
  requireRun(project, key);
  const outcome = recent.get(key) ?? (await project.store.readDocument<Outcome>(runDocument(key)));
  if (!outcome)
    throw new UserError(
      'This run’s file is missing from the project. Remove it and run it again.',
      'storage',
    );
  recent.set(key, outcome);
  if (system !== undefined && !Object.hasOwn(outcome.predictions.systems, system))
    throw new UserError(`That run did not include “${system}”.`, 'notFound');
  return outcome;
}

export async function listingOf(project: Project, key: string): Promise<RunListing> {
  const run = requireRun(project, key);
  return { ...run, key, stale: await isStale(project, run) };
}

export async function runView(project: Project, key: string): Promise<RunView> {
  const { results, predictions } = await outcomeOf(project, key);
  return { ...(await listingOf(project, key)), results, parts: predictions.parts };
}

/** Writes the document. The run exists once the returned edit is committed. */
export async function storeRun(
  project: Project,
  about: Provenance & { name?: string },
  { split, systems }: Experiment,
  outcome: Outcome,
) {
  const key = newKey();
  await keepDerived(project, runDocument(key), outcome);
  recent.set(key, outcome);
  const headlines = outcome.results.systems
    .filter(({ system }) => systems.includes(system))
    .map(({ system, s3, qwk }) => ({ system, s3, qwk: qwk ?? undefined }));
  return { key, edit: put('runs', key, { ...about, split, systems: headlines }) };
}

const expanded = (name: string): string[] =>
  Object.hasOwn(LINEUPS, nameKey(name)) ? LINEUPS[nameKey(name)] : [systemNamed(name).name];

export async function evaluateAndKeep(
  { project, workspace, commit }: ProjectContext,
  input: InputOf<'runs.evaluate'> & DataChoices,
): Promise<RunView> {
  const systems = uniq((input.systems ?? [DEFAULT_SYSTEM]).flatMap(expanded));
  const families = SYSTEMS.filter(
    ({ family, variantOf }) => family === 'style' && variantOf && systems.includes(variantOf),
  );
  const extras = [
    ...(input.featureGroups ? GROUP_CHOICES.map(linearSystemName) : []),
    ...(input.families ? families.map(({ name }) => name) : []),
  ];
  const { parts, provenance, choices } = await learningData(project, input, [
    ...systems,
    ...extras,
  ]);
  const split = input.split ?? defaultSplit(parts.map(({ essays }) => essays));
  const experiment = { systems, extras, split, curve: input.curve, telling: input.subsequences };
  const outcome = await workspace.jobs.run('evaluate', 'Evaluating', (job) =>
    workspace.pool.run('models.evaluate', { parts, experiment, choices }, job),
  );
  const { key, edit } = await storeRun(
    project,
    { ...provenance, name: input.name },
    experiment,
    outcome,
  );
  await commit(() => [edit]);
  return runView(project, key);
}
