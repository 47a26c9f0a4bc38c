/** A season of packets: twelve readers, two reads an essay, every sentence and paragraph labelled. */
import { OWNER } from '#core/context';
import { dispatch } from '#core/dispatch';
import { openFolder } from '#core/projectFolder';
import { Workspace } from '#core/workspace';
import { labelsOf, UNIT_KINDS, unitsOf } from '#shared/domain/layout';
import { marksByUnit } from '#shared/domain/marks';
import type { Read } from '#shared/domain/rows';
import { put } from '#shared/log/event';
import { median } from 'es-toolkit';
import { cpSync, writeFileSync } from 'node:fs';
import { startServer, WORKER } from '../test/support/built';
import { READERS, recombined } from './support/largeProject';
import { command, recordsFile, scratch } from './support/processes';
import { duration, printTable, timed } from './support/report';

const size = (bytes: number) => `${(bytes / 2 ** 20).toFixed(2)} MB`;
const newWorkspace = () => new Workspace({ workerFile: WORKER, projectsFolder: scratch() });

/** Opens a packet on a machine of its own, does all its work at a stroke, and sends that back. */
async function trip(bytes: Buffer) {
  const workspace = newWorkspace();
  const open = () =>
    dispatch(workspace, OWNER, 'packets.open', { file: { name: 'packet', bytes } });
  const opening = await timed(open);
  await workspace.project!.commit(OWNER, 'annotate.save', (state) =>
    [...state.reads].map(([key, read]) => {
      const { layout, suggested, number, labeller } = state.essays.get(read.essay)!;
      const marks = UNIT_KINDS.map((kind) => [
        kind,
        marksByUnit(
          unitsOf(layout, kind),
          [...labelsOf(suggested, kind)].map((label) => ({ label, suggested: label })),
        ),
      ]);
      const done: Read = {
        ...read,
        ...{ status: 'submitted', submittedAt: Date.now(), guideline: 1, labeller },
        scores: { [[...state.traits.keys()][0]]: 1 + (number % 7) / 2 },
        marks: Object.fromEntries(marks),
      };
      return put('reads', key, done);
    }),
  );
  const updating = await timed(open);
  let base64 = '';
  const sending = await timed(async () => {
    ({ base64 } = (await dispatch(workspace, OWNER, 'packets.return', {})) as { base64: string });
  });
  await workspace.close();
  return { opening, updating, sending, bytes: Buffer.from(base64, 'base64') };
}

async function season(essays: number): Promise<Map<string, string>> {
  const figures = new Map<string, string>();
  const onCommandLine = (what: string, ...args: string[]) =>
    figures.set(`${what}, command line`, duration(command(...args).seconds * 1000));
  const folder = scratch();
  const copyOfProject = () => {
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    return copy;
  };
  command('import', folder, recordsFile(recombined(essays).map(({ id, text }) => ({ id, text }))));
  command('assign', folder, '--raters', READERS.join());
  onCommandLine(
    'Save one packet',
    'packet',
    copyOfProject(),
    '--rater',
    READERS[0],
    '--out',
    scratch(),
  );

  const workspace = newWorkspace();
  await workspace.use(await openFolder(folder));
  const inCore = async (what: string, work: () => unknown) =>
    figures.set(what, duration(await timed(work)));
  const save = (readers: string[]) => dispatch(workspace, OWNER, 'packets.save', { readers });
  await inCore('Save all twelve', () => save(READERS));
  const trips = [];
  for (const reader of READERS) {
    const packet = Buffer.from(
      ((await save([reader])).file as { base64: string }).base64,
      'base64',
    );
    figures.set('Size of a packet', size(packet.length));
    trips.push(await trip(packet));
  }
  figures.set('Open a packet', duration(median(trips.map((one) => one.opening))));
  figures.set('Open a later packet', duration(median(trips.map((one) => one.updating))));
  figures.set('Send work back', duration(median(trips.map((one) => one.sending))));
  figures.set('Size of a return', size(trips[0].bytes.length));

  const files = trips.map(({ bytes }) => ({ name: scratch(), bytes }));
  for (const { name, bytes } of files) writeFileSync(name, bytes);
  await workspace.use(undefined);
  onCommandLine('Merge all twelve', 'merge', copyOfProject(), ...files.map(({ name }) => name));
  const server = await startServer(scratch(), copyOfProject());
  const { key } = await server.call(undefined, 'people.join', { name: 'Lead' });
  const encoded = files.map(({ name, bytes }) => ({ name, bytes: bytes.toString('base64') }));
  await inCore('Merge all twelve, HTTP', () =>
    server.call(key, 'packets.merge', { files: encoded }),
  );
  await server.stop();

  await workspace.use(await openFolder(folder));
  const merge = (count: number, preview = false) =>
    dispatch(workspace, OWNER, 'packets.merge', { files: files.slice(0, count), preview });
  await inCore('Preview one return', () => merge(1, true));
  await inCore('Merge one return', () => merge(1));
  await inCore('Merge all twelve', () => merge(READERS.length));
  await inCore('Merge all twelve again', () => merge(READERS.length));
  const { reads } = workspace.project!.state;
  if ([...reads.values()].filter((read) => read.status === 'submitted').length !== 2 * essays)
    throw new Error('Reads were lost.');
  await workspace.close();
  return figures;
}

const [small, large] = [await season(600), await season(10_000)];
printTable('', [
  ['Step', '600 essays', '10,000 essays'],
  ...[...small].map(([step, figure]) => [step, figure, large.get(step)!]),
]);
