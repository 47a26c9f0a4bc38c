/**
 * A hundred readers and a lead who watches, for a minute, through the built `serve --host` over
 * HTTPS on loopback. HALFPOINT_SECONDS shortens the minute; HALFPOINT_ONLY picks set-ups by name.
 */
import { openPlace } from '#core/place';
import { pairKey } from '#shared/domain/lookup';
import { seededRandom } from '#shared/math/random';
import { countBy, delay, range } from 'es-toolkit';
import { cpSync } from 'node:fs';
import { startServer } from '../test/support/built';
import { freePort, lacksPostgres, startPostgres } from '../test/support/postgres';
import { recombined } from './support/largeProject';
import { command, recordsFile, scratch } from './support/processes';
import { duration, printTable } from './support/report';
import { pageOf, read, type Tally } from './support/simulatedTeam';

const [READERS, ESSAYS, READS] = [100, 10_000, 2];
const WORK_MS = Number(process.env.HALFPOINT_SECONDS ?? 60) * 1000;
const ARRIVAL_MS = 5000;
const GOAL = { share: 0.95, ms: 100 };

const quantile = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];

async function work(place: string[], size: number, kills: boolean): Promise<Tally> {
  const home = scratch();
  const start = (port: number, ...more: string[]) =>
    startServer(home, ...place, '--host', '127.0.0.1', '--port', String(port), ...more);
  const ports: number[] = [];
  const servers: Awaited<ReturnType<typeof start>>[] = [];
  const tally: Tally = {
    saveMs: [],
    openMs: [],
    refetches: 0,
    retries: 0,
    refusals: [],
    acknowledged: [],
  };
  const end = new AbortController();
  try {
    for (const index of range(size)) {
      ports.push(await freePort());
      servers.push(await start(ports[index], ...(index ? [] : ['--invite', 'Lead'])));
    }
    const urls = ports.map((port) => `https://127.0.0.1:${port}/`);
    const lead = pageOf(await servers[0].nextLine(), urls, tally, end.signal);
    const people = range(READERS).map((index) => `Reader ${index + 1}`);
    await lead.call('team.add', { names: people });
    const links = await lead.call('sharing.invite', { people });
    const pages = links.map(({ link }: any, index: number) =>
      pageOf(link, index % 2 ? [...urls].reverse() : urls, tally, end.signal),
    );

    void lead.follow(['project.overview', 'team.board']);
    const reading = pages.map(async (page: any, index: number) => {
      await delay((index / READERS) * ARRIVAL_MS);
      void page.follow(['project.overview']);
      await read(page, { tally, isOver: end.signal, random: seededRandom(index) });
    });
    const over = delay(WORK_MS).then(() => end.abort());
    if (kills) {
      await delay(WORK_MS / 2);
      await servers[0].stop('SIGKILL');
      servers[0] = await start(ports[0]);
    }
    await Promise.all([over, ...reading]);
    await delay(1000);
    for (const page of [lead, ...pages]) page.close();
    return tally;
  } finally {
    end.abort();
    // Killed, so that what is checked is what was stored when it was acknowledged.
    for (const server of servers) await server.stop('SIGKILL');
  }
}

/** Compares what readers were told with the stored log and state, opened afresh. */
async function audit(place: string, { acknowledged }: Tally) {
  const project = await openPlace(place);
  const { events } = (await project.store.readEvents({}))!;
  await project.close();
  const { reads } = project.state;
  const partsOf = (key: string, { scores = {}, marks, status }: any) => [
    ...Object.entries(scores).map(([, score]) => `${key} ${score}`),
    ...Object.entries<any>(marks?.sentence ?? {}).map(
      ([unit, { label }]) => `${key} ${unit} ${label}`,
    ),
    ...(status === 'submitted' ? [`${key} submitted`] : []),
  ];
  const stored = new Set([...reads].flatMap(([key, row]) => partsOf(key, row)));
  const logged = countBy(
    events.flatMap(({ changes }) =>
      changes.flatMap(({ table, key, patch }) => (table === 'reads' ? partsOf(key, patch) : [])),
    ),
    String,
  );
  const told = acknowledged.map(({ reader, essay, change: { scores, labels, submitted } }) => {
    const what = submitted
      ? ['submitted']
      : scores
        ? Object.values(scores)
        : Object.entries(labels.sentence)[0];
    return [pairKey(essay, reader), ...what].join(' ');
  });
  const perEssay = countBy([...reads.values()], (row) => row.essay);
  return {
    lost: told.filter((part) => !stored.has(part)).length,
    doubled: told.filter((part) => logged[part] > 1).length,
    extra: Object.values(perEssay).filter((times) => times > READS).length,
  };
}

const original = scratch();
const essays = recombined(ESSAYS).map(({ id, text }) => ({ id, text }));
command('import', original, recordsFile(essays));

const rows: (string | number)[][] = [
  [
    'Set-up',
    'Saves',
    'Median',
    '95%',
    'Longest',
    `Within ${GOAL.ms} ms`,
    'Next essay, 95%',
    'Refetches a second',
    'Lost',
    'Doubled',
    'Extra reads',
    'Refused',
  ],
];

async function measure(name: string, place: string, args: string[], size: number, kills: boolean) {
  const tally = await work(args, size, kills);
  const { lost, doubled, extra } = await audit(place, tally);
  const { saveMs, openMs, refetches, refusals, retries } = tally;
  if (kills && !retries) throw new Error('No call met the killed server.');
  const within = saveMs.filter((ms) => ms <= GOAL.ms).length / saveMs.length;
  rows.push([
    name,
    saveMs.length.toLocaleString('en-US'),
    ...[0.5, GOAL.share, 1].map((share) => duration(quantile(saveMs, share))),
    `${(100 * within).toFixed(1)}%`,
    duration(quantile(openMs, GOAL.share)),
    ((1000 * refetches) / WORK_MS).toFixed(0),
    ...[lost, doubled, extra, refusals.length],
  ]);
  if (lost || doubled || extra || refusals.length) process.exitCode = 1;
}

const isWanted = (name: string) => new RegExp(process.env.HALFPOINT_ONLY ?? '').test(name);

for (const [name, kills] of [
  ['Folder', false],
  ['Folder, killed and restarted', true],
] as const) {
  if (!isWanted(name)) continue;
  const folder = scratch();
  cpSync(original, folder, { recursive: true });
  await measure(name, folder, [folder], 1, kills);
}

const ON_POSTGRES = 'Two servers on PostgreSQL, one killed and restarted';
if (isWanted(ON_POSTGRES) && !lacksPostgres()) {
  const postgres = await startPostgres();
  try {
    const address = await postgres.newDatabase();
    const { seconds } = command('move', original, address);
    console.log(
      `Moving ${ESSAYS.toLocaleString('en-US')} essays into PostgreSQL: ${duration(1000 * seconds)}\n`,
    );
    await measure(ON_POSTGRES, address, ['--database', address], 2, true);
  } finally {
    await postgres.stop();
  }
}
printTable('', rows);
// Pages that were still waiting for a server would keep the process alive.
process.exit();
