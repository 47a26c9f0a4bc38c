import { SUSPECT_KINDS, type SuspectKind } from '#shared/suspects/suspect';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption, list, seedOption, wholeNumber } from '../options';

const output = () => import('../suspectOutput');

interface Options {
  kind: SuspectKind;
  trait?: string;
  seed?: number;
  json?: boolean;
}

const withKind = (command: Command): Command =>
  command
    .argument('<project>')
    .option('--trait <name>', 'whose scores to check (default: the first)')
    .addOption(new Option('--kind <kind>').choices(SUSPECT_KINDS).default('scores'))
    .addOption(seedOption())
    .addOption(jsonOption());

export function suspectCommands(program: Command): void {
  withKind(program.command('suspects'))
    .description('rank scores or labels by how likely they are to be wrong')
    .option(
      '--top <n>',
      'only this many (default: the most doubtful; with --json, all)',
      wholeNumber,
    )
    .addOption(new Option('--out <file>', 'save all of them as CSV').conflicts(['json', 'top']))
    .action(async (project: string, options: Options & { top?: number; out?: string }) => {
      const { kind, trait, seed, json, top, out } = options;
      const { withProject, deliver } = await core();
      await withProject(
        project,
        async (call) => {
          if (out) return deliver(await call('suspects.export', { kind, trait, seed }), out);
          await call('suspects.search', { kind, trait, seed });
          const show = json || top !== undefined ? 'all' : 'doubtful';
          const found = await call('suspects.list', { kind, trait, show, limit: top });
          const { schemes } = await call('project.overview', {});
          (await output()).showSuspects(found, schemes, options);
        },
        kind === 'scores' ? 'models.suspects' : 'suspects.labels',
      );
    });

  withKind(program.command('reread'))
    .description('send suspects and random controls to be read blind, or show what came of it')
    .option('--raters <a,b>', 'who is to read a new batch', list)
    .option('--size <n>', 'how many suspects', wholeNumber, 20)
    .option('--controls <n>', 'how many controls (default: one for each suspect)', wholeNumber)
    .action(
      async (
        project: string,
        {
          raters,
          json,
          ...input
        }: Options & { raters?: string[]; size: number; controls?: number },
      ) => {
        const { withProject } = await core();
        await withProject(project, async (call) => {
          if (raters) await call('rereads.send', { ...input, readers: raters });
          (await output()).showBatches(await call('rereads.list', {}), json);
        });
      },
    );
}
