/** Every command as a whole process, which includes opening the project. */
import { median, range } from 'es-toolkit';
import { spawnSync } from 'node:child_process';
import { CLI } from '../../test/support/built';
import { lacksPostgres, startPostgres } from '../../test/support/postgres';
import { returnOfPacket } from '../support/laptop';
import { READERS, recombined } from '../support/largeProject';
import { command, recordsFile, scratch } from '../support/processes';
import { duration } from '../support/report';
import { GIVE_UP_MS, GIVEN_UP, requireAllTimed, Results } from './results';

export const commandResults = new Results('Command');

export async function timeCommands(folder: string, size: number): Promise<void> {
  // It is timed with the opening of a project.
  const seen = new Set(['serve', 'help']);
  function time(note: string, name: string, ...args: string[]) {
    const start = performance.now();
    const options = { encoding: 'utf8', maxBuffer: 2 ** 30, timeout: GIVE_UP_MS } as const;
    const { status, stderr } = spawnSync(process.execPath, [CLI, name, ...args], options);
    const ms = performance.now() - start;
    if (status !== 0 && ms < GIVE_UP_MS) throw new Error(stderr);
    const row = `\`${name}\`${note && `, ${note}`}`;
    commandResults.note(size, row, ms < GIVE_UP_MS ? duration(ms) : GIVEN_UP);
    seen.add(name);
  }
  const essays = (count: number, seed: number) =>
    recordsFile(recombined(count, seed).map(({ id, text }) => ({ id, text })));
  const [hundred, raters] = [essays(100, 2), READERS.join()];
  const [model, packet] = [scratch(), `${scratch()}.hppacket`];

  const help = median(range(9).map(() => command('--help').seconds));
  commandResults.time(size, '`--help`, median of nine', help * 1000);
  time('as many into a new project', 'import', scratch(), essays(size, 1));
  time('', 'export', folder, '--out', scratch());
  time('100 essays', 'label', folder, hundred);
  time('a third read of all', 'assign', folder, '--raters', raters, '--reads', '3', '--preview');
  time('', 'packet', folder, '--rater', READERS[0], '--out', packet);
  time('', 'merge', folder, await returnOfPacket(packet));
  time('', 'norms', folder);
  time('', 'agreement', folder);
  time('', 'report', folder, '--out', scratch());
  time('', 'evaluate', folder);
  time('', 'runs', folder);
  time('', 'train', folder, '--out', model);
  time('100 essays', 'score', model, hundred);
  time('', 'second-reader', folder);
  time('', 'suspects', folder);
  time('labels', 'suspects', folder, '--kind', 'labels');
  time('', 'reread', folder, '--raters', raters);
  time('freezing', 'versions', folder, '--freeze', 'Before');
  time('', 'compare', folder, 'Before');
  time('', 'arms', folder);
  if (!lacksPostgres()) {
    const postgres = await startPostgres();
    try {
      time('into PostgreSQL', 'move', folder, await postgres.newDatabase());
    } finally {
      await postgres.stop();
    }
  }
  const listed = command('--help').stdout.split('Commands:')[1];
  requireAllTimed(listed.match(/(?<=^ {2})[a-z-]+/gm)!, seen);
}
