import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption } from '../options';
import { printJsonLines } from '../output';
import { exportCommand } from './export';
import { importCommand } from './import';

export function exchangeCommands(program: Command): void {
  importCommand(program);
  exportCommand(program);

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
