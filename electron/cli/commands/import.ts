import type { ImportChoices, ImportReport, TableView } from '#shared/api/importing';
import { UserError } from '#shared/domain/errors';
import { count, listOf, percent } from '#shared/domain/words';
import { FINAL } from '#shared/formats/record';
import { quoted } from '#shared/formats/tables/cells';
import type { ColumnUse } from '#shared/formats/tables/columns';
import { FIELDS } from '#shared/formats/tables/fields';
import type { ImportSummary } from '#shared/records/importPlan';
import { groupBy } from 'es-toolkit';
import { InvalidArgumentError, type Command } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { core } from '../load';
import { jsonOption, scaleOption } from '../options';
import { note, print, printJson } from '../output';

interface Options extends Pick<
  ImportChoices,
  'scale' | 'replace' | 'skipUnreadable' | 'prompt' | 'set' | 'maskNames'
> {
  column?: [string, string][];
  label?: [string, string][];
  roster?: string;
  whole?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const MOST_NAMED = 10;

function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1).trim()]];
}

function columnUse(text: string): ColumnUse {
  const [written, trait, rater] = text.split(':');
  if (written === 'score')
    return { use: 'score', trait: trait || undefined, rater: rater || undefined };
  const uses = [...FIELDS, 'keep', 'ignore'] as const;
  const use = uses.find((known) => known === text);
  if (!use)
    throw new UserError(
      `A column cannot be “${text}”. Choose from ${uses.join(', ')} and score:TRAIT:RATER.`,
    );
  return { use };
}

function named(names: readonly string[], most = MOST_NAMED): string {
  const more = names.length - most;
  return listOf(more > 0 ? [...names.slice(0, most), `${more} more (see --json)`] : names);
}

/** The window shows how each column is taken before anything is stored; here it is said afterwards. */
function tellColumns({ name, role, columns }: TableView): void {
  const isLong = columns.some(({ as }) => as.use === 'rater');
  const kindOf = (as: ColumnUse) => {
    if (as.use !== 'score') return 'filters';
    return (as.rater ? as.rater !== FINAL : isLong) ? 'readers’ scores' : 'gold scores';
  };
  const told = columns.filter(({ as }) => as.use === 'score' || as.use === 'keep');
  const kinds = Object.entries(groupBy(told, ({ as }) => kindOf(as))).map(
    ([kind, own]) => `${kind} from ${named(own.map((column) => quoted(column.name)))}`,
  );
  if (role === 'essays' && told.length)
    note(`${name}: ${kinds.join('; ')}. --column changes that.`);
}

function tell(result: ImportSummary & ImportReport, { replace }: Options): void {
  const { roster, duplicates, differing, unbroken } = result;
  result.tables.slice(0, MOST_NAMED).forEach(tellColumns);
  for (const problem of result.problems) note(`Not imported: ${problem}`);
  const remarks = [
    ...result.leftOut.map(({ source, reason }) => ({ source, note: `Left out. ${reason}` })),
    ...result.notes.map(({ source, note }) => ({
      source,
      note: note.replace(/, such as .*/, '.'),
    })),
  ];
  for (const [remark, files] of Object.entries(groupBy(remarks, ({ note }) => note)))
    note(
      `${named(
        files.map(({ source }) => source),
        3,
      )}: ${remark}`,
    );
  for (const { source, of, share } of duplicates.slice(0, MOST_NAMED))
    note(
      `${source} is ${share === 1 ? 'a duplicate' : `a near-duplicate (${percent(share)})`} of ${of}.`,
    );
  if (duplicates.length > MOST_NAMED) note(`See --json for all ${duplicates.length} duplicates.`);
  const lists = roster && {
    Missing: roster.missing,
    Late: roster.late,
    'Submitted twice': roster.twice,
    'Nothing readable from': roster.unreadable,
    'Not on the roster': roster.unmatched,
  };
  for (const [title, names] of Object.entries(lists ?? {}))
    if (names.length) note(`${title}: ${names.join('; ')}`);
  if (differing && !replace)
    note(
      `The project keeps its own for ${count(differing, 'value')} that the files give otherwise. Use --replace to take theirs.`,
    );
  if (unbroken)
    note(
      `No paragraph breaks in ${count(unbroken, 'essay')}, so outline models have little to go on there.`,
    );
}

async function run(project: string, paths: string[], options: Options): Promise<void> {
  const { withNewOrOldProject, readFiles } = await core();
  const { json, dryRun, column, label, roster, ...rest } = options;
  const input = {
    ...rest,
    columns: column?.map(([name, use]) => ({ name, as: columnUse(use) })),
    labels: label && Object.fromEntries(label),
    tables: roster ? { [roster.replaceAll('\\', '/')]: 'roster' as const } : undefined,
    files: await readFiles(roster && !paths.includes(roster) ? [...paths, roster] : paths),
  };
  const result = await withNewOrOldProject(project, async (call) => {
    if (!dryRun) return call('essays.import', input);
    const { summary, refusal, draft, ...preview } = await call('import.preview', input);
    if (!summary) throw new UserError(refusal!);
    return { ...summary, ...preview };
  });
  const { added, updated, unchanged } = result;
  if (json) printJson(result);
  else
    print(
      `${dryRun ? 'Would add' : 'Added'} ${count(added, 'essay')}; ${updated} updated, ${unchanged} already there.`,
    );
  tell(result, options);
}

export function importCommand(program: Command): void {
  program
    .command('import')
    .description('add essays and their scores to a project, creating it if need be')
    .argument('<project>')
    .argument('<files...>', 'documents, tables, records, annotations, and folders or zips of them')
    .addOption(scaleOption('scale of traits and sets without scores so far (default 1:4:0.5)'))
    .option('--prompt <text>', 'the prompt of essays that bring none')
    .option('--set <name>', 'the set of essays that bring none')
    .option('--roster <file>', 'a class list or gradebook to match the essays to')
    .option(
      '--column <name=use>',
      `what a column holds: ${FIELDS.join(', ')}, keep, ignore or score:TRAIT:RATER`,
      pairs,
    )
    .option(
      '--label <name=letter>',
      'which label another tool’s means: H, paragraph:I or ignore',
      pairs,
    )
    .option('--whole', 'keep titles, name blocks and works cited in the body')
    .option('--no-mask-names', 'let readers see students’ names')
    .option('--skip-unreadable', 'go on without what cannot be read')
    .option('--replace', 'let the files win where they differ from the project')
    .option('--dry-run', 'say what would happen, and store nothing')
    .addOption(jsonOption())
    .action(async (project: string, paths: string[], options: Options) => {
      if (!options.dryRun || (await core()).isProject(project)) return run(project, paths, options);
      const scratch = mkdtempSync(join(tmpdir(), 'halfpoint-'));
      await run(join(scratch, 'trial'), paths, options).finally(() =>
        rmSync(scratch, { recursive: true }),
      );
    });
}
