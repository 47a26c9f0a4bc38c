/** A run on the terminal. */
import type { RunListing, RunView, TABLE_FORMATS } from '#shared/api/runs';
import { UserError } from '#shared/domain/errors';
import { count, decimal, listOf, nameKey } from '#shared/domain/words';
import type { Difference } from '#shared/learning/evaluation/compare';
import { backwardElimination } from '#shared/learning/evaluation/elimination';
import { ERRORS, MEASURES } from '#shared/learning/evaluation/figures';
import type { Fitness } from '#shared/learning/evaluation/fitness';
import {
  CHECK_NAMES,
  describeLeftOut,
  describeMarks,
  figure,
  limitText,
  MEASURE_NAMES,
  pText,
  referenceOf,
  tableRows,
  tableText,
} from '#shared/learning/evaluation/report';
import type { Results } from '#shared/learning/evaluation/results';
import { SPLIT_NAMES } from '#shared/learning/evaluation/splits';
import { FEATURE_GROUPS } from '#shared/learning/organization/variants';
import {
  FEATURE_SET_NAMES,
  FEATURE_SETS,
  LEARNER_IDS,
  LEARNER_NAMES,
  styleSystemName,
} from '#shared/learning/style/variants';
import { partition } from 'es-toolkit';
import { note, print, printJson, printTable } from './output';
import { deliver, type Call } from './session';

export interface ShowOptions {
  json?: boolean;
  format?: (typeof TABLE_FORMATS)[number];
  fitness?: boolean;
  subgroup?: string;
  predictions?: string;
}

export async function requireColumn(call: Call, column?: string): Promise<void> {
  if (!column || nameKey(column) === 'prompt') return;
  if (!(await call('essays.columnValues', { column })).length)
    throw new UserError(`No essay has a value in a column “${column}”.`);
}

function section(title: string, rows: (string | number)[][]): void {
  if (rows.length < 2) return;
  print(`\n${title}`);
  printTable(rows);
}

function printExtras({ systems, telling }: Results): void {
  const curves = systems.filter(({ curve }) => curve);
  section('S3 by the number of training essays', [
    ['System', ...(curves[0]?.curve ?? []).map(({ size }) => size)],
    ...curves.map(({ system, curve }) => [system, ...curve!.map(({ s3 }) => figure(s3))]),
  ]);
  section('Backward elimination of Rl’s feature groups', [
    ['Step', 'Error'],
    ...ERRORS.flatMap((error) =>
      (backwardElimination(systems, error) ?? []).map((step) => [
        `${MEASURE_NAMES[error]}: ${step.removed ? `then without ${FEATURE_GROUPS[step.removed]}` : 'all three'}`,
        figure(step.error),
      ]),
    ),
  ]);
  const named = (name: string) => systems.find(({ system }) => system === name);
  const learners = LEARNER_IDS.filter((learner) => named(styleSystemName(learner, 'all')));
  if (learners.length)
    section('QWK by style family and learner', [
      ['Features', ...learners.map((learner) => LEARNER_NAMES[learner])],
      ...FEATURE_SETS.map((set) => [
        FEATURE_SET_NAMES[set],
        ...learners.map((learner) => figure(named(styleSystemName(learner, set))?.qwk)),
      ]),
    ]);
  section('The most telling subsequences', [
    ['Labels', 'Bits', 'Essays', 'Mean with', 'Mean without'],
    ...(telling?.subsequences ?? []).map(({ kind, labels, gain, count, meanWith, meanWithout }) => [
      ...[`${kind} ${labels}`, figure(gain), count, decimal(meanWith), decimal(meanWithout)],
    ]),
  ]);
}

function printFitness(system: string, { set, checks, prmse, subgroups }: Fitness): void {
  const subject = set === undefined ? system : `${system} in set ${set}`;
  const flag = (flagged: boolean) => (flagged ? 'flagged' : '');
  section(`Fitness of ${subject}`, [
    ['Check', 'Value', 'Should be', ''],
    ...checks.map((check) => [
      CHECK_NAMES[check.name],
      figure(check.value),
      limitText(check),
      flag(check.flagged),
    ]),
    ['PRMSE', figure(prmse)],
  ]);
  section(`Subgroups for ${subject}`, [
    ['Group', 'n', 'QWK', 'Difference', ''],
    ...subgroups.map(({ value, n, qwk, difference, flagged }) => [
      value,
      n,
      figure(qwk),
      figure(difference),
      flag(flagged),
    ]),
  ]);
}

export async function showRun(call: Call, run: RunView, options: ShowOptions): Promise<void> {
  const { key, results, split, arm, seed, leftOut } = run;
  const names = run.systems.map(({ system }) => system);
  if (options.predictions)
    await deliver(
      await call('runs.export', { run: key, format: 'predictions' }),
      options.predictions,
    );
  const fitness = new Map<string, Fitness[]>();
  if (options.fitness || options.subgroup)
    for (const system of names)
      fitness.set(
        system,
        await call('runs.fitness', { run: key, system, column: options.subgroup }),
      );

  if (options.json) {
    const [systems, variants] = partition(results.systems, ({ system }) => names.includes(system));
    const steps = ERRORS.map((error) => [error, backwardElimination(results.systems, error)]);
    printJson({
      ...results,
      systems: systems.map((result) => ({ ...result, fitness: fitness.get(result.system) })),
      variants: variants.length ? variants : undefined,
      elimination: steps[0][1] && Object.fromEntries(steps),
      ...{ split, arm, seed, leftOut },
    });
  } else if (options.format)
    await deliver(await call('runs.export', { run: key, format: options.format }));
  else {
    printTable(tableText(tableRows(results, names, referenceOf(names))));
    if (names.length > 1) print(describeMarks(referenceOf(names)));
    printExtras(results);
    for (const [system, parts] of fitness) for (const part of parts) printFitness(system, part);
  }
  note(
    `${SPLIT_NAMES[split]}, on ${count(run.essays, 'essay')} with ${arm} labels. ${describeLeftOut(leftOut)}`,
  );
}

export function showList(runs: RunListing[], { json }: ShowOptions): void {
  if (json) return printJson({ runs });
  if (!runs.length) return note('No runs yet. “evaluate” makes one.');
  printTable([
    ['Run', 'Essays', 'Split', 'Labels', 'Data'],
    ...runs.map(({ name, systems, essays, split, arm, stale }, at) => [
      `${at + 1}  ${name ?? listOf(systems.map(({ system }) => system))}`,
      ...[essays, split, arm, stale ? 'changed since' : 'current'],
    ]),
  ]);
}

export function showDifference(
  names: string[],
  difference: Difference,
  { json }: ShowOptions,
): void {
  if (json) return printJson(difference);
  const { a, b, tests, leftOut } = difference;
  printTable([
    ['', ...names, 'Paired t-test'],
    ...MEASURES.map((measure) => [
      ...[MEASURE_NAMES[measure], figure(a[measure]), figure(b[measure])],
      measure === 'qwk' ? '' : pText(tests[measure].p),
    ]),
  ]);
  note(`On the ${count(a.n, 'essay')} that both were tested on; ${leftOut} left out.`);
}
