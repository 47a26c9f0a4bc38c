import { formatScore } from '#shared/domain/scale';
import { count } from '#shared/domain/words';
import type { Command } from 'commander';
import { core } from '../load';
import { jsonOption, wholeNumber } from '../options';
import { note, printJson, printTable } from '../output';

interface Options {
  trait?: string;
  off?: boolean;
  steps?: number;
  reads?: number;
  json?: boolean;
}

export function secondReaderCommand(program: Command): void {
  program
    .command('second-reader')
    .description(
      'have the model check essays with one read, and send those far from it to another person',
    )
    .argument('<project>')
    .option('--trait <name>', 'the trait to check (default: the first)')
    .option(
      '--steps <n>',
      'far is more than this many steps (default: outside its 90% interval)',
      wholeNumber,
    )
    .option('--reads <n>', 'also set how many people read each essay in an open queue', wholeNumber)
    .option('--off', 'stop, and take back what is waiting')
    .addOption(jsonOption())
    .action(async (project: string, { trait, off, steps, reads, json }: Options) => {
      const { withProject } = await core();
      const { obstacle, read, sent, rows } = await withProject(project, async (call) => {
        if (reads !== undefined) await call('setup.settings', { readsPerEssay: reads });
        await call('duties.set', { trait, readsSecond: !off, farSteps: steps ?? null });
        const referrals = await call('duties.referrals', { trait, limit: Number.MAX_SAFE_INTEGER });
        return { ...referrals, ...(await call('duties.get', { trait })) };
      });
      if (off) return note('The model no longer reads second.');
      note(
        obstacle ??
          `The model has read ${count(read, 'essay')} and sent ${sent} to another person.`,
      );
      const referrals = rows.map(({ id, human, score, low, high, flags, second, isWaiting }) => ({
        id,
        first: human,
        model: score,
        low,
        high,
        flags,
        second,
        waiting: isWaiting,
      }));
      if (json) return printJson({ read, referrals });
      if (!sent) return;
      printTable([
        ['Essay', 'First reader', 'Model', 'Second reader', 'Flags'],
        ...referrals.map(({ id, first, model, second, waiting, flags }) => [
          id,
          formatScore(first),
          formatScore(model),
          second === undefined ? (waiting ? 'waiting' : '') : formatScore(second),
          flags.join(', '),
        ]),
      ]);
    });
}
