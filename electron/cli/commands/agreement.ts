import type { Scale } from '#shared/domain/scale';
import type { Command } from 'commander';
import { statSync } from 'node:fs';
import { core } from '../load';
import { jsonOption, list, scaleOption, seedOption } from '../options';
import { note, printJson } from '../output';

interface Scope {
  trait?: string;
  raters?: string[];
  set?: string;
  seed?: number;
}

interface Options extends Scope {
  scale?: Scale;
  fairScores?: string;
  json?: boolean;
}

const withScope = (command: Command) =>
  command
    .option('--trait <name>', 'the trait, if there are several')
    .option('--raters <names>', 'only these readers, such as A,B', list)
    .option('--set <name>', 'only the essays of this set')
    .addOption(seedOption());

async function measure(
  path: string,
  { raters: readers, scale, fairScores, trait, set, seed }: Options,
) {
  const { deliver, isProject, readFiles, withCore, withProject } = await core();
  if (!isProject(path) && !statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const [file] = await readFiles([path]);
    const scores = await withCore((call) =>
      call('agreement.table', { file, trait, scale, set, readers, seed }),
    );
    if (fairScores) await deliver(scores.fairScores, fairScores);
    return { scores, labels: [] };
  }
  if (scale) note('A project has its own scales, so --scale was not used.');
  return withProject(path, async (call) => {
    const [scores, labels] = await Promise.all([
      call('agreement.scores', { trait, set, readers, seed }),
      call('agreement.labels', { set, readers, seed }),
    ]);
    if (fairScores)
      await deliver(await call('agreement.fairScores', { trait, set, readers }), fairScores);
    return { scores, labels: labels.filter(({ overall }) => overall.units > 0) };
  });
}

export function agreementCommands(program: Command): void {
  withScope(program.command('agreement'))
    .description('measure how well readers agree, in a project or a bare table of ratings')
    .argument(
      '<project-or-table>',
      'a table has the columns essay, rater and score, or one for each rater',
    )
    .addOption(scaleOption('scale of a table (default 1:4:0.5)'))
    .option('--fair-scores <file>', 'also write each essay’s score corrected for severity, as CSV')
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const [{ scores, labels }, output] = await Promise.all([
        measure(path, options),
        import('../agreementOutput'),
      ]);
      if (options.json) printJson(output.agreementJson(scores, labels));
      else output.printAgreement(scores, labels);
    });

  withScope(program.command('report'))
    .description('write the agreement report, one self-contained page')
    .argument('<project>')
    .option('--out <file.html>', 'write here, not to standard output')
    .action(async (project: string, { raters, out, ...scope }: Scope & { out?: string }) => {
      const { withProject, deliver } = await core();
      await deliver(
        await withProject(project, (call) =>
          call('agreement.report', { readers: raters, ...scope }),
        ),
        out,
      );
      if (out) note(`Wrote ${out}.`);
    });
}
