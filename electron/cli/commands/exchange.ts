import type { InputOf } from '#shared/api/table';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption } from '../options';
import { printJsonLines } from '../output';
import { importCommand } from './import';

export function exchangeCommands(program: Command): void {
  importCommand(program);

  program
    .command('export')
    .description('write the essays with their scores and labels')
    .argument('<project>')
    .addOption(new Option('--format <format>').choices(['jsonl', 'csv']).default('jsonl'))
    .option('--out <file>', 'write here, not to standard output')
    .action(
      async (project: string, { out, ...input }: InputOf<'essays.export'> & { out?: string }) => {
        const { withProject, deliver } = await core();
        await deliver(await withProject(project, (call) => call('essays.export', input)), out);
      },
    );

  program
    .command('label')
    .description('suggest paragraph and sentence labels for the essays of a file')
    .argument('<project>')
    .argument('<files...>')
    .addOption(new Option('--labeller <name>').choices(['rules']))
    .addOption(jsonOption().hideHelp())
    .action(async (project: string, paths: string[], { labeller }: { labeller?: 'rules' }) => {
      const { withProject, readFiles } = await core();
      const files = await readFiles(paths);
      printJsonLines(
        await withProject(project, (call) => call('essays.label', { files, labeller })),
      );
    });
}
