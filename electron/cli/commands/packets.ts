import { UserError } from '#shared/domain/errors';
import { count, listOf } from '#shared/domain/words';
import { describeReturn } from '#shared/workflow/returnWords';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption } from '../options';
import { note, print, printJson, printTable } from '../output';

interface PacketOptions {
  rater?: string;
  all?: boolean;
  out: string;
  json?: boolean;
}

export function packetCommands(program: Command): void {
  program
    .command('packet')
    .description('save a reader’s work to do, for a machine that cannot reach the project')
    .argument('<project>')
    .option('--rater <name>', 'the reader')
    .addOption(new Option('--all', 'a zip of every reader’s packet').conflicts('rater'))
    .requiredOption('--out <file>', 'where to save it, such as Ana.hppacket')
    .addOption(jsonOption())
    .action(async (project: string, { rater, all, out, json }: PacketOptions) => {
      if (!rater && !all) throw new UserError('Name a reader with --rater, or give --all.');
      const { withProject, deliver } = await core();
      const { file, ...saved } = await withProject(project, async (call) => {
        const readers = rater
          ? [rater]
          : (await call('packets.board', {})).readers.map(({ key }) => key);
        return call('packets.save', { readers });
      });
      await deliver(file, out);
      if (json) return printJson(saved);
      printTable([['Reader', 'To read'], ...saved.readers.map(({ name, left }) => [name, left])]);
      if (saved.without.length) note(`There is nothing for ${listOf(saved.without)} to read.`);
    });

  program
    .command('merge')
    .description('take in the work that readers have sent back')
    .argument('<project>')
    .argument('<files...>')
    .option('--preview', 'say what they would add and change nothing')
    .addOption(jsonOption())
    .action(
      async (project: string, paths: string[], options: { preview?: boolean; json?: boolean }) => {
        const { withProject, readFiles } = await core();
        const files = await readFiles(paths);
        const { merge, conflicts } = await withProject(project, async (call) => ({
          merge: await call('packets.merge', { files, preview: options.preview }),
          conflicts: (await call('packets.board', {})).conflicts,
        }));
        if (options.json) printJson({ ...merge, conflicts });
        else
          for (const one of merge.returns)
            print(`${one.file}, from ${one.reader}: ${describeReturn(one)}`);
        if (conflicts.length)
          note(
            `${count(conflicts.length, 'read has', 'reads have')} two versions. Choose between them on the Team screen.`,
          );
        if (merge.refused.length)
          throw new UserError(merge.refused.map(({ reason }) => reason).join('\n'));
      },
    );
}
