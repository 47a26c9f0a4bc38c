/** Gathers from the project what an export is made of. */
import { scopeFor } from '#shared/agreement/scope';
import type { Exported, exchangeMethods } from '#shared/api/exchange';
import { UserError } from '#shared/domain/errors';
import { goldOf } from '#shared/domain/gold';
import { columnOf, requireTrait, settingsOf, traitsOf } from '#shared/domain/lookup';
import { schemesOf } from '#shared/domain/scheme';
import { finalScale } from '#shared/domain/traitScales';
import { nameKey } from '#shared/domain/words';
import type { ExportFormat } from '#shared/exports/formats';
import type { ReleaseFacts } from '#shared/exports/release';
import type { RsmInput } from '#shared/exports/rsmtool';
import { STUDENT_ID } from '#shared/formats/record';
import { jsonLine } from '#shared/formats/write';
import type { State } from '#shared/log/state';
import { bareRecord, fullRecord } from '#shared/records/exportRecord';
import { withholding } from '#shared/workflow/blindness';
import { groupBy, maxBy, minBy } from 'es-toolkit';
import type { z } from 'zod';
import { OWNER, type PersonContext } from './context';
import { recordSaved } from './handlers/seeing';
import { inSlices } from './jobs/slices';

type Input<Name extends keyof typeof exchangeMethods> = z.output<
  (typeof exchangeMethods)[Name]['input']
>;

/** So few are written sooner than a thread starts. */
const FEW_ESSAYS = 200;
const SCORES_ONLY: ExportFormat[] = ['csv', 'xlsx', 'rsmtool'];

function essaysIn(state: State, set: string | undefined): string[] {
  const keys = [...state.essays].flatMap(([key, essay]) =>
    set === undefined || nameKey(essay.set ?? '') === nameKey(set) ? key : [],
  );
  if (set !== undefined && !keys.length)
    throw new UserError(`No essay is in the set “${set}”.`, 'notFound');
  return keys;
}

/** Decided once, so that the file, the counts and the record agree whatever is saved meanwhile. */
function byBlindness({ state, person }: PersonContext, keys: string[], reveal: boolean) {
  const reasonFor = withholding(state, person, reveal);
  const { open = [], queued = [] } = groupBy(keys, (key) => reasonFor(key) ?? 'open');
  return {
    open: new Set(open),
    counts: { withheld: keys.length - open.length, revealable: queued.length },
  };
}

async function releaseFacts(
  context: PersonContext,
  keys: string[],
  set?: string,
): Promise<ReleaseFacts> {
  const { state } = context;
  const { measureLabels, measureScores } = await import('./agreement/measure');
  const scope = scopeFor(context, { set });
  const scores = [];
  for (const [trait] of traitsOf(state)) scores.push(await measureScores(context, scope, trait));
  return {
    fingerprints: keys.map((key) => state.essays.get(key)!.fingerprint),
    guidelines: [...state.guidelines.values()].sort((a, b) => a.version - b.version),
    scores,
    labels: await measureLabels(context, scope),
  };
}

async function rsmInput(
  { state, project }: PersonContext,
  keys: string[],
  input: Input<'essays.export'>,
): Promise<RsmInput> {
  const [trait, { name }] = requireTrait(state, input.trait);
  const has = ({ system }: { system: string }) => !input.system || system === input.system;
  const runs = [...state.runs].filter(([, run]) => run.trait === trait && run.systems.some(has));
  const latest = maxBy(runs, ([, { time }]) => time);
  if (!latest)
    throw new UserError(
      `RSMTool needs a model’s scores. Evaluate ${input.system ?? 'a system'} on ${name} first.`,
    );
  const { system } = minBy(latest[1].systems.filter(has), ({ s3 }) => s3)!;
  const { predictions } = await (
    await import('./models/runs')
  ).outcomeOf(project, latest[0], system);
  return {
    trait: name,
    system,
    predictions,
    ids: new Map(keys.map((key) => [key, state.essays.get(key)!.id])),
  };
}

export async function exportEssays(
  context: PersonContext,
  input: Input<'essays.export'>,
): Promise<Exported> {
  const { state, project, person, workspace } = context;
  const { format, set } = input;
  const chosen = essaysIn(state, set);
  const { open, counts } = byBlindness(context, chosen, input.reveal);
  const keys: string[] = [];
  const lines: string[] = [];
  const withLabels = !SCORES_ONLY.includes(format);
  await inSlices(chosen, (key) => {
    if (!state.essays.has(key)) return;
    const text = project.textOf(key);
    keys.push(key);
    lines.push(
      jsonLine(
        open.has(key) ? fullRecord(state, key, text, withLabels) : bareRecord(state, key, text),
      ),
    );
  });
  const judged = keys.filter((key) => open.has(key));
  const { name, notice } = settingsOf(state);
  const task = {
    ...input,
    lines,
    corpus: {
      name: set ? `${name} ${set}` : name,
      notice,
      schemes: schemesOf(state),
      traits: traitsOf(state).map(([, trait]) => trait),
    },
    release: format === 'release' ? await releaseFacts(context, keys, set) : undefined,
    rsmtool: format === 'rsmtool' ? await rsmInput(context, judged, input) : undefined,
  };
  // The command line has no window to keep waiting, and JSON Lines are written already.
  const file =
    person === OWNER || format === 'jsonl' || keys.length <= FEW_ESSAYS
      ? await (await import('./files/writeExport')).writeExport(task)
      : await workspace.jobs.run('export', 'Writing the file', (job) =>
          workspace.pool.run('export.write', task, job),
        );
  await recordSaved(context, judged);
  return { ...file, ...counts };
}

export async function exportGradebook(
  context: PersonContext,
  { trait, set, reveal, ...input }: Input<'gradebook.fill'>,
): Promise<Exported> {
  const { state, workspace } = context;
  const [traitKey, row] = requireTrait(state, trait);
  const keys = essaysIn(state, set);
  const { open, counts } = byBlindness(context, keys, reveal);
  const grades = keys.map((key) => {
    const essay = state.essays.get(key)!;
    return {
      essay: essay.id,
      student: essay.student,
      studentId: columnOf(essay, STUDENT_ID),
      score: open.has(key) ? goldOf(state, key, traitKey).score : undefined,
      top: finalScale(row, essay.set).max,
    };
  });
  const file = await workspace.pool.run('export.gradebook', { ...input, grades });
  await recordSaved(context, [...open]);
  return { ...file, ...counts };
}
