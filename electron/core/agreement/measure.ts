/** Reads are gathered here, a slice at a time, and measured on worker threads. */
import { fairScoresFile } from '#shared/agreement/fairScores';
import { checksOf, labelCandidate, scoreCandidate, waitOf } from '#shared/agreement/gather';
import { waitingFindings } from '#shared/agreement/findings';
import type { LabelInput } from '#shared/agreement/labels';
import { idOf, type Scope } from '#shared/agreement/scope';
import type { TraitInput } from '#shared/agreement/trait';
import {
  countedReads,
  essayTitle,
  requireTrait,
  settingsOf,
  traitsOf,
} from '#shared/domain/lookup';
import { activeLabels, schemeOf } from '#shared/domain/scheme';
import { isEqual, pull, sortBy } from 'es-toolkit';
import type { PersonContext } from '../context';
import { perProject } from '../derived';
import { recordSeen } from '../handlers/seeing';
import { fromEssays } from '../jobs/slices';
import type { TaskInput, TaskName, TaskOutput } from '../jobs/tasks';

const RESULTS_KEPT = 6;
const MOST_MOVED = 30;

const recentOf = perProject((): { question: unknown; answer: Promise<unknown> }[] => []);

/** Essays that have not changed give the very same objects, so a repeat is quick to recognise. */
function measured<Name extends TaskName>(
  { project, workspace }: PersonContext,
  task: Name,
  input: TaskInput<Name>,
): Promise<TaskOutput<Name>> {
  const [recent, question] = [recentOf(project), [task, input]];
  let entry = recent.find((each) => isEqual(each.question, question));
  if (!entry) {
    const fresh = (entry = { question, answer: workspace.pool.run(task, input) });
    fresh.answer.catch(() => pull(recent, [fresh]));
    recent.unshift(fresh);
    recent.splice(RESULTS_KEPT);
  }
  return entry.answer as Promise<TaskOutput<Name>>;
}

export async function traitInput(
  context: PersonContext,
  scope: Scope,
  trait?: string,
): Promise<TraitInput> {
  const [key, { name, scale }] = requireTrait(context.state, trait);
  const essays = await fromEssays(
    context,
    (state, essay) => scoreCandidate(state, scope, key, essay),
    scope.essays,
  );
  return { trait: name, scale, essays, checks: checksOf(context.state, key) };
}

type Options = Pick<LabelInput, 'seed' | 'brief'>;

export async function labelInputs(context: PersonContext, scope: Scope, options?: Options) {
  const inputs = [];
  for (const kind of settingsOf(context.state).labelling
    ? (['paragraph', 'sentence'] as const)
    : []) {
    const labels = activeLabels(schemeOf(context.state, kind));
    const essays = await fromEssays(
      context,
      (state, essay) => labelCandidate(state, scope, kind, essay),
      scope.essays,
    );
    inputs.push({ kind, labels, essays, ...options });
  }
  return inputs;
}

export async function measureScores(
  context: PersonContext,
  scope: Scope,
  trait?: string,
  { seed, brief = false }: Options = {},
) {
  context.workspace.pool.warm('agreement.scores');
  const input = { ...(await traitInput(context, scope, trait)), seed, brief };
  const [key] = requireTrait(context.state, trait);
  const [figures, waiting] = await Promise.all([
    measured(context, 'agreement.scores', input),
    fromEssays(
      context,
      (state, essay) => {
        const need = waitOf(state, essay, key);
        return need && { need, id: idOf(scope, essay) };
      },
      scope.essays,
    ),
  ]);
  return { ...figures, waiting: waitingFindings(waiting) };
}

export async function measureLabels(
  context: PersonContext,
  scope: Scope,
  { seed, brief = false }: Options = {},
) {
  if (!settingsOf(context.state).labelling) return [];
  context.workspace.pool.warm('labels.agreement');
  return measured(context, 'labels.agreement', await labelInputs(context, scope, { seed, brief }));
}

/** Only those of essays that the caller may see. */
async function fairScoresIn(context: PersonContext, scope: Scope, trait?: string) {
  const input = await traitInput(context, scope, trait);
  const rows = await measured(context, 'agreement.fairScores', input);
  return rows.filter(({ id }) => context.state.essays.has(id));
}

export async function mostMoved(context: PersonContext, scope: Scope, trait?: string) {
  const known = (await fairScoresIn(context, scope, trait)).filter(
    ({ fair }) => fair !== undefined,
  );
  const moved = sortBy(known, [({ fair, mean }) => -Math.abs(fair! - mean)])
    .slice(0, MOST_MOVED)
    .map((row) => ({ ...row, title: essayTitle(context.state.essays.get(row.id)!) }));
  await recordSeen(
    context,
    moved.map(({ id }) => id),
  );
  return moved;
}

export async function exportFairScores(context: PersonContext, scope: Scope, trait?: string) {
  const rows = await fairScoresIn(context, scope, trait);
  return fairScoresFile(rows.map((row) => ({ ...row, id: context.state.essays.get(row.id)!.id })));
}

/** Without a trait, it covers every one that readers have scored. */
export async function report(
  context: PersonContext,
  scope: Scope,
  { trait, set, seed }: { trait?: string; set?: string; seed?: number },
) {
  const { state } = context;
  const isScored = (key: string) =>
    scope.essays.some((essay) => countedReads(state, essay).some((read) => key in read.scores));
  const scored = trait ? [] : traitsOf(state).flatMap(([key]) => (isScored(key) ? key : []));
  const keys = scored.length ? scored : [requireTrait(state, trait)[0]];
  const [{ reportHtml }, traits, labels] = await Promise.all([
    import('#shared/agreement/report'),
    Promise.all(keys.map((key) => measureScores(context, scope, key, { seed }))),
    measureLabels(context, scope, { seed }),
  ]);
  const { name, notice } = settingsOf(state);
  const only = [set && `set ${set}`, ...(scope.readers ?? [])].filter(Boolean).join(', ');
  const project = only ? `${name} (${only})` : name;
  const text = reportHtml({ project, notice, time: Date.now(), traits, labels });
  return { name: `${name} agreement.html`, text };
}
