import type { InputOf } from '#shared/api/table';
import type { Scale } from '#shared/domain/scale';
import { count } from '#shared/domain/words';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption, scaleOption } from '../options';
import { note, print, printJson, printJsonLines } from '../output';

export function exchangeCommands(program: Command): void {
  program
    .command('import')
    .description('add essays and their scores to a project, creating it if need be')
    .argument('<project>')
    .argument('<files...>')
    .addOption(scaleOption('scale of traits and sets without scores so far (default 1:4:0.5)'))
    .option('--replace', 'let the files win where they differ from the project')
    .addOption(jsonOption())
    .action(
      async (
        project: string,
        paths: string[],
        options: { scale?: Scale; replace?: boolean; json?: boolean },
      ) => {
        const { withNewOrOldProject, readFiles } = await core();
        const { json, ...choices } = options;
        const files = await readFiles(paths);
        const summary = await withNewOrOldProject(project, (call) =>
          call('essays.import', { files, ...choices }),
        );
        if (json) printJson(summary);
        else
          print(
            `Added ${count(summary.added, 'essay')}; ${summary.updated} updated, ${summary.unchanged} already there.`,
          );
        if (summary.differing && !options.replace)
          note(
            `The project keeps its own for ${count(summary.differing, 'value')} that the files give otherwise. Use --replace to take theirs.`,
          );
        if (summary.unbroken)
          note(
            `No paragraph breaks in ${count(summary.unbroken, 'essay')}, so outline models have little to go on there.`,
          );
      },
    );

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
