import { UserError } from '#shared/domain/errors';
import { count, listOf, nameKey } from '#shared/domain/words';
import { NORM_KINDS, NORM_SOURCES, type NormKind } from '#shared/learning/style/norms';
import type { Command } from 'commander';
import { core } from '../load';
import { jsonOption, list } from '../options';
import { print, printJson } from '../output';

function normKinds(text: string): NormKind[] {
  return list(text).map((name) => {
    const kind = NORM_KINDS.find((each) => each === nameKey(name));
    if (kind) return kind;
    throw new UserError(`There are no norms of “${name}”. The kinds are ${listOf(NORM_KINDS)}.`);
  });
}

export function normsCommand(program: Command): void {
  program
    .command('norms')
    .description('list the word norms that the style systems use, and add or remove rated ones')
    .argument('<project>')
    .argument('[files...]', 'the Glasgow Norms, Kuperman’s ages of acquisition, or MPQA')
    .option('--remove <kinds>', `go back to stand-ins: any of ${NORM_KINDS.join(',')}`, normKinds)
    .addOption(jsonOption())
    .action(
      async (
        project: string,
        paths: string[],
        options: { remove?: NormKind[]; json?: boolean },
      ) => {
        const { readFiles, withProject } = await core();
        const norms = await withProject(project, async (call) => {
          if (paths.length) await call('norms.add', { files: await readFiles(paths) });
          if (options.remove) await call('norms.remove', { kinds: options.remove });
          return call('norms.list', {});
        });
        if (options.json) return printJson({ norms });
        for (const { kind, rated } of norms)
          print(
            rated
              ? `${kind}: ${count(rated.words, 'rated word')} from ${rated.file}`
              : `${kind}: a stand-in made from ${NORM_SOURCES[kind].standIn}`,
          );
      },
    );
}
