import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { EVALUATION_ARMS } from '#shared/learning/evaluation/dataset';
import { SPLITS } from '#shared/learning/evaluation/splits';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption, list } from '../options';
import type { ShowOptions } from '../runOutput';
import { withDataOptions } from './models';

const output = () => import('../runOutput');

const withShowOptions = (command: Command): Command =>
  command
    .option('--fitness', 'add each system’s flags and PRMSE')
    .option('--subgroup <column>', 'add fitness, with differences by this column')
    .option('--predictions <file>', 'save each essay’s out-of-fold predictions as CSV')
    .addOption(
      new Option('--format <table>').choices(['csv', 'markdown', 'latex']).conflicts('json'),
    )
    .addOption(jsonOption());

type EvaluateOptions = ShowOptions &
  Omit<InputOf<'runs.evaluate'>, 'systems'> & { system?: string[] };

export function evaluateCommands(program: Command): void {
  const evaluate = withDataOptions(program.command('evaluate'), EVALUATION_ARMS)
    .description('cross-validate scoring systems, and keep the run')
    .option('--system <a,b>', 'systems, or table6, style or all', list)
    .addOption(
      new Option('--split <split>', 'default: the given folds, or else five').choices(SPLITS),
    )
    .option('--curve', 'add learning curves')
    .option('--feature-groups', 'add backward elimination of Rl’s feature groups')
    .option('--families', 'add each style learner on each family of features')
    .option('--subsequences', 'add the most telling label subsequences')
    .option('--name <name>', 'what to call the run');
  withShowOptions(evaluate).action(async (project: string, options: EvaluateOptions) => {
    const { json, format, fitness, subgroup, predictions, system, ...input } = options;
    const { withProject } = await core();
    await withProject(
      project,
      async (call) => {
        const { requireColumn, showRun } = await output();
        await requireColumn(call, subgroup);
        const run = await call('runs.evaluate', { ...input, systems: system });
        try {
          await showRun(call, run, { json, format, fitness, subgroup, predictions });
        } catch (error) {
          await call('runs.remove', { run: run.key });
          throw error;
        }
      },
      'models.evaluate',
    );
  });

  const runs = program
    .command('runs')
    .description('list the kept runs, show one again, or compare two systems given as RUN:SYSTEM')
    .argument('<project>')
    .argument('[run]', 'its number in the list')
    .argument('[other]')
    .option('--trait <name>', 'whose runs (default: the first trait)');
  withShowOptions(runs).action(
    async (
      project: string,
      first: string | undefined,
      second: string | undefined,
      options: ShowOptions & { trait?: string },
    ) => {
      const { withProject } = await core();
      const { systemNamed } = await import('#shared/learning/catalogue');
      const { requireColumn, showDifference, showList, showRun } = await output();
      await withProject(project, async (call) => {
        const kept = (await call('runs.list', { trait: options.trait })).reverse();
        const named = (text: string) => {
          const [number, system] = text.split(':');
          const run = kept[Number(number) - 1];
          if (!run) throw new UserError(`There is no run ${number}. “runs ${project}” lists them.`);
          return {
            run: run.key,
            system: systemNamed(system ?? run.systems[run.systems.length - 1].system).name,
          };
        };
        if (!first) return showList(kept, options);
        if (second) {
          const difference = await call('runs.compare', { a: named(first), b: named(second) });
          return showDifference([first, second], difference, options);
        }
        await requireColumn(call, options.subgroup);
        await showRun(call, await call('runs.get', { run: named(first).run }), options);
      });
    },
  );
}
