import { count } from '#shared/domain/words';
import { Option, type Command } from 'commander';
import { wholeNumber } from '../options';
import { note } from '../output';
import type { ServeOptions } from '../serving';

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('show the app in a browser on this machine or, with --host, to a team')
    .argument('[project]')
    .option(
      '--port <n>',
      'port to listen on (default: any free one; with --host, 8743)',
      wholeNumber,
    )
    .option('--host <address>', 'share the project on this address of the machine, over HTTPS')
    .option('--url <address>', 'the address for invitation links, if the team uses another')
    .option('--cert <file>', 'your own certificate, with its chain, in PEM')
    .option('--key <file>', 'its private key')
    .option('--behind-proxy', 'speak plain HTTP to a proxy on this machine that serves --url')
    .option('--allow-clear-text', 'let that proxy be on another machine')
    .option('--invite <name>', 'print a new link for this person, who is added as a lead if new')
    .addOption(
      new Option('--database <address>', 'serve the project in this postgres:// database').env(
        'HALFPOINT_DATABASE',
      ),
    )
    .action(async (project: string | undefined, options: ServeOptions) => {
      const { serveUntilStopped } = await import('../serving');
      await serveUntilStopped(project, options);
    });

  program
    .command('move')
    .description('move a project from its folder into PostgreSQL, or back')
    .argument('<from>', 'a folder, or postgres://USER@HOST/NAME')
    .argument('<to>', 'an empty database, or a new folder')
    .option('--copy', 'leave the old place open for work too')
    .action(async (from: string, to: string, { copy }: { copy?: boolean }) => {
      const { moveProject } = await import('#core/move');
      const moved = await moveProject(from, to, { keepOpen: copy });
      const what = `${count(moved.events, 'event')} and ${count(moved.documents, 'document')}`;
      note(`${copy ? 'Copied' : 'Moved'} ${what} to ${moved.to}, and read them back.`);
      if (!copy) note(`${moved.from} keeps the old copy, which no longer opens.`);
    });
}
