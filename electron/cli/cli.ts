#!/usr/bin/env node
/** The command line. Commands load the core only when they run, so that `--help` is instant. */
import { UserError } from '#shared/domain/errors';
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { agreementCommands } from './commands/agreement';
import { evaluateCommands } from './commands/evaluate';
import { exportCommand } from './commands/export';
import { importCommand } from './commands/import';
import { labelCommand } from './commands/label';
import { modelCommands } from './commands/models';
import { normsCommand } from './commands/norms';
import { packetCommands } from './commands/packets';
import { secondReaderCommand } from './commands/secondReader';
import { serveCommand } from './commands/serve';
import { suspectCommands } from './commands/suspects';
import { teamCommands } from './commands/team';
import { versionCommands } from './commands/versions';
import { note } from './output';

const program = new Command('halfpoint').description(description).version(version);

importCommand(program);
exportCommand(program);
labelCommand(program);
teamCommands(program);
packetCommands(program);
normsCommand(program);
agreementCommands(program);
evaluateCommands(program);
modelCommands(program);
secondReaderCommand(program);
suspectCommands(program);
versionCommands(program);
serveCommand(program);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error) => {
  if (error instanceof UserError) note(`halfpoint: ${error.message}`);
  else console.error(error);
  process.exitCode = 1;
});
