import type { Command } from 'commander';
import { core } from '../load';
import { jsonOption, seedOption } from '../options';

const output = () => import('../versionOutput');

interface Options {
  trait?: string;
  system?: string;
  seed?: number;
  json?: boolean;
}

export function versionCommands(program: Command): void {
  program
    .command('versions')
    .description('list the frozen versions of the gold data, or freeze another')
    .argument('<project>')
    .option('--freeze <name>', 'first freeze the gold data as it is now')
    .addOption(jsonOption())
    .action(async (project: string, { freeze, json }: Options & { freeze?: string }) => {
      const { withProject } = await core();
      await withProject(project, async (call) => {
        if (freeze !== undefined) await call('versions.freeze', { name: freeze });
        (await output()).showVersions(await call('versions.list', {}), json);
      });
    });

  program
    .command('compare')
    .description('what changed between two versions of the gold data, and what a model gains by it')
    .argument('<project>')
    .argument('<before>', 'a version’s name')
    .argument('[after]', 'default: the gold data as it is now')
    .option('--trait <name>')
    .option('--retrain', 'also train on both versions, on the same folds')
    .option('--system <name>', 'the system to retrain')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(
      async (
        project: string,
        before: string,
        after: string | undefined,
        { trait, system, seed, json, retrain }: Options & { retrain?: boolean },
      ) => {
        const { withProject } = await core();
        await withProject(project, async (call) => {
          const pair = { before, after, trait };
          const differences = await call('versions.compare', pair);
          const study =
            retrain || system
              ? await call('studies.retrain', { ...pair, system, seed })
              : undefined;
          const { schemes } = await call('project.overview', {});
          (await output()).showComparison(differences, study, schemes, json);
        });
      },
    );

  program
    .command('arms')
    .description('train on the rules’, on people’s and on learned labels, side by side')
    .argument('<project>')
    .option('--trait <name>')
    .option('--system <name>', 'default: Rlsa')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(async (project: string, { json, ...input }: Options) => {
      const { withProject } = await core();
      await withProject(
        project,
        async (call) => (await output()).showStudy(await call('studies.arms', input), json),
        'models.arms',
      );
    });
}
