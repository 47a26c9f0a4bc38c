import type { InputOf } from '#shared/api/table';
import { UserError } from '#shared/domain/errors';
import { EXPORT_FORMATS, type ExportFormat } from '#shared/exports/formats';
import { numberIn } from '#shared/formats/tables/cells';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { core } from '../load';
import { note } from '../output';

interface Options extends Omit<InputOf<'essays.export'>, 'format'> {
  format: ExportFormat | 'gradebook';
  out?: string;
  gradebook?: string;
  column?: string;
  outOf?: number;
}

function points(text: string): number {
  const value = numberIn(text);
  if (!value || value < 0) throw new InvalidArgumentError('Give a number above zero.');
  return value;
}

async function run(project: string, { format, out, gradebook, column, outOf, ...input }: Options) {
  const { withProject, readFiles, deliver } = await core();
  if (format === 'gradebook' && !gradebook)
    throw new UserError('Give the gradebook to fill in: --gradebook FILE.');
  if (!out && process.stdout.isTTY && !['jsonl', 'csv'].includes(format))
    throw new UserError('This format is a file to keep. Say where with --out FILE.');
  const [file] = await readFiles(gradebook ? [gradebook] : []);
  const result = await withProject(project, (call) =>
    format === 'gradebook'
      ? call('gradebook.fill', { file, column, outOf, trait: input.trait, set: input.set })
      : call('essays.export', { format, ...input }),
  );
  // A byte order mark helps Excel open a file, and only hinders a pipe.
  if (!out && 'text' in result) result.text = result.text.replace(/^\ufeff/, '');
  await deliver(result, out);
  result.notes.forEach((line) => note(line));
}

export function exportCommand(program: Command): void {
  program
    .command('export')
    .description('write the essays, scores and labels, a gradebook, feedback pages or a data set')
    .argument('<project>')
    .addOption(
      new Option('--format <format>').choices([...EXPORT_FORMATS, 'gradebook']).default('jsonl'),
    )
    .option('--out <file>', 'write here, not to standard output')
    .option('--set <name>', 'only the essays of this set')
    .addOption(new Option('--per <row>', 'csv, xlsx: what a row is').choices(['essay', 'read']))
    .option('--no-text', 'csv, xlsx: leave the essays’ texts out')
    .option('--readers-notes', 'feedback: include the notes that readers wrote')
    .option('--trait <name>', 'gradebook, rsmtool: the trait')
    .option('--system <name>', 'rsmtool: the system (default: the best of the latest evaluation)')
    .addOption(
      new Option(
        '--gradebook <file>',
        'your gradebook, to get back with one column filled',
      ).implies({ format: 'gradebook' }),
    )
    .option('--column <name>', 'gradebook: the column to fill or add')
    .option('--out-of <points>', 'gradebook: what the top score is worth', points)
    .action(run);
}
