import type { InputOf } from '#shared/api/table';
import { formatScore } from '#shared/domain/scale';
import { count } from '#shared/domain/words';
import { ARMS } from '#shared/learning/evaluation/dataset';
import { Option, type Command } from 'commander';
import { core } from '../load';
import { jsonOption, seedOption } from '../options';
import { note, printJsonLines, printTable } from '../output';

/** The options that `evaluate` and `train` share. */
export const withDataOptions = (command: Command, arms: readonly string[] = ARMS): Command =>
  command
    .argument('<project>')
    .option('--trait <name>', 'the trait to learn (default: the first)')
    .addOption(
      new Option('--arm <labels>', 'whose labels the systems see (default: curated)').choices(arms),
    )
    .option('--per-set', 'give each essay set its own model, even on one scale')
    .addOption(seedOption());

interface ScoreOptions {
  json?: boolean;
  explain?: boolean;
  project?: string;
}

export function modelCommands(program: Command): void {
  withDataOptions(program.command('train'))
    .description('train a scoring model on the gold scores')
    .option('--system <name>')
    .option('--out <model>', 'write it to this file, not into the project as its current model')
    .action(
      async (
        project: string,
        { out, ...input }: InputOf<'models.trainFile'> & { out?: string },
      ) => {
        const { withProject, deliver } = await core();
        const { describeLeftOut } = await import('#shared/learning/evaluation/report');
        const { essays, leftOut } = await withProject(
          project,
          async (call) => {
            if (!out) return call('models.train', input);
            const file = await call('models.trainFile', input);
            await deliver(file, out);
            return file.trained;
          },
          'models.train',
        );
        const where = out ? `Saved to ${out}.` : 'It is now the project’s current model.';
        note(`Trained on ${count(essays, 'essay')}. ${describeLeftOut(leftOut)} ${where}`);
      },
    );

  program
    .command('score')
    .description('score the essays of some files with a trained model')
    .argument('<model>')
    .argument('<files...>')
    .option('--explain', 'add what raised and lowered each score')
    .option('--project <project>', 'also add the most similar scored essays of this project')
    .addOption(jsonOption())
    .action(async (path: string, paths: string[], { json, explain, project }: ScoreOptions) => {
      const { withCore, withProject, readFiles } = await core();
      const [model, ...files] = await readFiles([path, ...paths]);
      const scores = await (project
        ? withProject(project, (call) => call('duties.explainFiles', { model, files }))
        : withCore((call) => call('models.scoreFiles', { model, files, explain })));
      if (json) return printJsonLines(scores);
      if (explain || project) return (await import('../explainOutput')).printExplained(scores);
      printTable([
        ['Essay', 'Score', 'Raw', '90% from', 'to', 'Flags'],
        ...scores.map(({ id, score, raw, low, high, flags }) => [
          id,
          formatScore(score),
          ...[raw, low, high].map((value) => value.toFixed(2)),
          flags.join(', '),
        ]),
      ]);
    });
}
