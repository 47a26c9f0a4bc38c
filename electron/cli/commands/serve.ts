import type { Command } from 'commander';
import { wholeNumber } from '../options';

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('show the app in a browser on this machine')
    .argument('[project]')
    .option('--port <n>', 'port to listen on (default: any free one)', wholeNumber)
    .action(async (project: string | undefined, options: { port?: number }) => {
      const { serveUntilStopped } = await import('../serving');
      await serveUntilStopped(project, options);
    });
}
