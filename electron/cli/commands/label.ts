import type { InputOf } from '#shared/api/table';
import { UNIT_KINDS } from '#shared/domain/layout';
import { describeTrial } from '#shared/labelling/learned/verdict';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption } from '../options';
import { note, printJsonLines } from '../output';

export function labelCommand(program: Command): void {
  program
    .command('label')
    .description('suggest paragraph and sentence labels for the essays of a file')
    .argument('<project>')
    .argument('<files...>')
    .addOption(new Option('--labeller <name>').choices(['rules', 'learned']).default('rules'))
    .addOption(jsonOption().hideHelp())
    .action(
      async (
        project: string,
        paths: string[],
        { labeller }: Pick<InputOf<'essays.label'>, 'labeller'>,
      ) => {
        const { withProject, readFiles } = await core();
        const files = await readFiles(paths);
        const labelled = await withProject(project, async (call) => {
          const essays = await call('essays.label', { files, labeller });
          if (labeller === 'learned') {
            const { trials } = await call('labeller.status', {});
            for (const kind of UNIT_KINDS) note(describeTrial(kind, trials![kind]));
          }
          return essays;
        });
        printJsonLines(labelled);
      },
    );
}
