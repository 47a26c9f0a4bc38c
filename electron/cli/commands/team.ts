import type { InputOf } from '#shared/api/table';
import { count } from '#shared/domain/words';
import type { Command } from 'commander';
import { core } from '../load';
import { jsonOption, list, seedOption, share, wholeNumber } from '../options';
import { note, printJson, printTable } from '../output';

type Options = Omit<InputOf<'team.assign'>, 'readers'> & { raters: string[]; json?: boolean };

export function teamCommands(program: Command): void {
  program
    .command('assign')
    .description('share out blind reads, evenly and so that pairs link all readers')
    .argument('<project>')
    .requiredOption('--raters <names>', 'the readers, such as A,B,C', list)
    .option('--reads <n>', 'reads of each essay', wholeNumber, 2)
    .option('--extra-share <share>', 'share of essays that get one read more', share)
    .option('--unaided-share <share>', 'share of essays shown without label suggestions', share)
    .option('--set <name>', 'only the essays of this set')
    .option('--preview', 'say what would happen and change nothing')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(async (project: string, { raters, json, ...input }: Options) => {
      const { withProject } = await core();
      const result = await withProject(project, (call) =>
        call('team.assign', { readers: raters, ...input }),
      );
      if (json) printJson(result);
      else
        printTable([
          ['Reader', 'Added', 'In all'],
          ...result.readers.map(({ name, added, total }) => [name, added, total]),
        ]);
      if (result.unfilled)
        note(`Nobody among these readers may take ${count(result.unfilled, 'read')}.`);
      if (!result.linked)
        note('Shared essays do not link all these readers, so their severity cannot be compared.');
    });
}
