/** What can be asked of a stored run. Essays that the caller must not see are in no list. */
import type { FileReply } from '#shared/api/fields';
import type { TABLE_FORMATS } from '#shared/api/runs';
import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { columnOf, promptOf } from '#shared/domain/lookup';
import { nameKey } from '#shared/domain/words';
import { csvFile } from '#shared/formats/write';
import { differenceBetween } from '#shared/learning/evaluation/compare';
import { exportTable } from '#shared/learning/evaluation/export';
import { DEFAULT_LIMITS, fitnessOf, type Limits } from '#shared/learning/evaluation/fitness';
import { plotsOf } from '#shared/learning/evaluation/plots';
import { labelsFor } from '#shared/learning/goldData';
import { sequencesOf } from '#shared/learning/organization/sequences';
import { hasSubsequence } from '#shared/learning/organization/subsequences';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import type { PersonContext } from '../context';
import { byKey, fromItems } from '../jobs/slices';
import { recordSaved } from '../handlers/seeing';
import { outcomeOf, requireRun } from './runs';

interface OfRun {
  run: string;
  system: string;
}

function listable({ state, person }: PersonContext, reveal = false) {
  const withheld = withholding(state, person, reveal);
  return (key: string) => state.essays.has(key) && !withheld(key);
}

function valueIn(state: State, key: string, column: string): string | undefined {
  const essay = state.essays.get(key);
  return essay && (nameKey(column) === 'prompt' ? promptOf(state, essay) : columnOf(essay, column));
}

export async function runPlots(
  context: PersonContext,
  { run, system, part }: OfRun & { part: number },
) {
  const { predictions } = await outcomeOf(context.project, run, system);
  if (!predictions.parts[part]) throw new UserError('That run has no such set.', 'notFound');
  return plotsOf(predictions, system, part, listable(context));
}

export async function runFitness(
  { project, state }: PersonContext,
  { run, system, column, limits }: OfRun & { column?: string; limits: Partial<Limits> },
) {
  const { predictions } = await outcomeOf(project, run, system);
  const groupOf = column ? (key: string) => valueIn(state, key, column) : undefined;
  return fitnessOf(predictions, system, { ...DEFAULT_LIMITS, ...limits }, groupOf);
}

export async function runEssays(
  context: PersonContext,
  { run, part, having }: InputOf<'runs.essays'>,
) {
  const { project } = context;
  const { predictions } = await outcomeOf(project, run);
  const { arm } = requireRun(project, run);
  const mayList = listable(context);
  const fits = (state: State, key: string) =>
    'column' in having
      ? valueIn(state, key, having.column) === having.value
      : sequencesOf(labelsFor(project, key, arm), having.kind).some((labels) =>
          hasSubsequence(labels, having.labels),
        );
  const tested = predictions.essays.filter((essay) => part === undefined || essay.part === part);
  return fromItems(context, tested, byKey, (state, { key }) =>
    mayList(key) && fits(state, key) ? key : undefined,
  );
}

export async function compareRuns({ project }: PersonContext, a: OfRun, b: OfRun) {
  const sideOf = async ({ run, system }: OfRun) => ({
    ...(await outcomeOf(project, run, system)),
    system,
  });
  return differenceBetween(await sideOf(a), await sideOf(b));
}

const EXTENSIONS = { csv: 'csv', markdown: 'md', latex: 'tex' };

export async function exportRun(
  context: PersonContext,
  {
    run,
    format,
    reveal,
  }: { run: string; format: (typeof TABLE_FORMATS)[number] | 'predictions'; reveal: boolean },
): Promise<FileReply & { revealable?: number }> {
  const { project, state } = context;
  const { results, predictions } = await outcomeOf(project, run);
  const { name, trait } = requireRun(project, run);
  const title = name ?? state.traits.get(trait)?.name;
  if (format !== 'predictions')
    return { name: `${title} results.${EXTENSIONS[format]}`, text: exportTable(results, format) };

  const mayList = listable(context, reveal);
  const keys = predictions.essays.map(byKey);
  const listed = keys.filter(mayList);
  const revealable = keys.filter(listable(context, true)).length - listed.length;
  const systems = Object.entries(predictions.systems);
  const rows = [...predictions.essays.entries()]
    .filter(([, { key }]) => mayList(key))
    .map(([at, tested]) => ({ at, ...tested, essay: state.essays.get(tested.key)! }))
    .sort((a, b) => a.essay.number - b.essay.number)
    .map(({ at, essay, set, fold, gold }) => [
      ...[essay.id, set, fold, gold],
      ...systems.flatMap(([, { raw, score }]) => [raw[at], score[at]]),
    ]);
  const heading = [
    'id',
    'set',
    'fold',
    'gold',
    ...systems.flatMap(([system]) => [`${system} raw`, `${system} score`]),
  ];
  await recordSaved(context, listed);
  await recordSaved(context, listed, 'advice');
  return { name: `${title} predictions.csv`, text: csvFile([heading, ...rows]), revealable };
}
