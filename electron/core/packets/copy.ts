/** A reader's copy: a project of its own on their machine, which packets update. */
import type { FileReply } from '#shared/api/fields';
import type { CopyStatus, OpenedPacket } from '#shared/api/packets';
import { newProject } from '#shared/domain/defaults';
import { UserError } from '#shared/domain/errors';
import { originOf, pairKey, personName, readsOfReader, settingsOf } from '#shared/domain/lookup';
import type { Lineage, Origin } from '#shared/domain/packetRows';
import type { Read } from '#shared/domain/rows';
import { RETURN_EXTENSION } from '#shared/formats/extensions';
import { put } from '#shared/log/event';
import { essayOfKey, type State } from '#shared/log/state';
import { memoize, pick, uniq } from 'es-toolkit';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { OWNER, type ProjectContext } from '../context';
import type { InputFile } from '../files/input';
import { newKey } from '../keys';
import type { Project } from '../project';
import { createFolder, freeFolder, isProjectFolder, openFolder } from '../projectFolder';
import { readJson } from '../storage/durableFile';
import { documentPath } from '../storage/folderStore';
import type { Workspace } from '../workspace';
import { readPacket, titleOf, writeReturn } from './files';
import { PACKET_FORMAT, type Packet, type Return } from './schema';
import { unpacked } from './unpack';
import { digestOf, joined, workIn } from './versions';

const OPEN = 'packets.open';
/** A document that says whose copy a folder is, so that it can be found without opening it. */
const NAMEPLATE = 'packet';

/** For each essay, the events behind the work on it: those that a packet brought, and those here. */
async function lineagesIn({ store, state }: Project, reader: string) {
  const own = new Map<string, Lineage>();
  for (const { action, writer, seq, changes } of (await store.readEvents({}))!.events)
    for (const { table, key } of action === OPEN ? [] : changes)
      if (table === 'reads')
        own.set(essayOfKey(key), joined(own.get(essayOfKey(key)) ?? {}, { [writer]: seq }));
  return (essay: string): Lineage =>
    joined(state.packetReads.get(pairKey(essay, reader))?.lineage ?? {}, own.get(essay) ?? {});
}

/** All texts move to one new shard, so that those of withdrawn essays leave the machine. */
async function update(project: Project, packet: Packet): Promise<OpenedPacket> {
  const origin = originOf(project.state);
  const opened: OpenedPacket = {
    reader: packet.reader.key,
    outcome: origin ? 'updated' : 'created',
    added: 0,
    withdrawn: 0,
    toRescore: 0,
    hasNewGuidelines: false,
  };
  // A lower clock alone may be a project restored from a backup, and an earlier time a wrong date.
  if (origin && packet.clock < origin.clock && packet.savedAt <= origin.savedAt)
    return { ...opened, outcome: 'older' };
  opened.hasNewGuidelines = !!origin && packet.guideline.version > project.state.guidelines.size;
  const oldShards = uniq([...project.state.essays.values()].map((essay) => essay.shard));
  const shard = newKey();
  await project.commit(OWNER, OPEN, async (state) => {
    const lineageOf = await lineagesIn(project, packet.reader.key);
    const { edits, kept, news } = unpacked(state, packet, lineageOf, shard);
    Object.assign(opened, news);
    await project.addShard(
      shard,
      Object.fromEntries([
        ...packet.essays.map(({ key, text }) => [key, text]),
        ...kept.map((key) => [key, project.textOf(key)]),
      ]),
    );
    return edits;
  });
  for (const old of oldShards) await project.dropShard(old);
  return opened;
}

async function findCopy({ host, recent }: Workspace, nameplate: string) {
  const names = await readdir(host.projectsFolder).catch(() => []);
  const folders = [
    ...((await recent?.list()) ?? []).map(({ folder }) => folder),
    ...names.map((name) => join(host.projectsFolder, name)).filter(isProjectFolder),
  ];
  for (const folder of folders)
    if ((await readJson(documentPath(folder, NAMEPLATE)).catch(() => {})) === nameplate)
      return folder;
  return undefined;
}

export async function openPacket(workspace: Workspace, file: InputFile): Promise<OpenedPacket> {
  const packet = readPacket(file);
  const { reader, settings } = packet;
  const nameplate = pairKey(packet.project, reader.key);
  const open = workspace.project;
  if (open && (await open.store.readDocument(NAMEPLATE)) === nameplate) {
    const opened = await update(open, packet);
    await workspace.finishErasures();
    return opened;
  }

  const folder = await findCopy(workspace, nameplate);
  const { project, discard } = folder
    ? await openFolder(folder).then((project) => ({ project, discard: () => project.close() }))
    : await createFolder(
        freeFolder(workspace.host.projectsFolder, titleOf(settings.name, reader.name)),
        OWNER,
        newProject(settings.name, Date.now()),
      );
  let opened;
  try {
    if (!folder) await project.store.writeDocument(NAMEPLATE, nameplate);
    opened = await update(project, packet);
  } catch (error) {
    await discard();
    throw error;
  }
  await workspace.use(project, reader.key);
  return opened;
}

function requireOrigin(state: State): Origin {
  const origin = originOf(state);
  if (origin) return origin;
  throw new UserError('This project did not come from a packet, so there is nothing to send back.');
}

/** Rows never change, so each is hashed once. */
const digestOfRead = memoize((read: Read) => digestOf(workIn(read)), {
  cache: new WeakMap() as Map<Read, string>,
});

const sendable = (state: State, reader: string): Read[] =>
  readsOfReader(state, reader).filter(
    ({ essay }) => !state.packetReads.get(pairKey(essay, reader))?.isOffRecord,
  );

const unsentWork = (state: State, reader: string): Read[] =>
  sendable(state, reader).filter(
    (read) =>
      digestOfRead(read) !== (state.packetReads.get(pairKey(read.essay, reader))?.digest ?? ''),
  );

export function copyStatus(state: State): CopyStatus {
  const { reader, returnedAt } = requireOrigin(state);
  const offRecord = readsOfReader(state, reader).length - sendable(state, reader).length;
  return { unsent: unsentWork(state, reader).length, offRecord, returnedAt };
}

/** Every return holds all the work so far, so one that goes astray costs nothing. */
export async function saveReturn({ project, commit }: ProjectContext): Promise<FileReply> {
  let file!: FileReply;
  await commit(async (state) => {
    const origin = requireOrigin(state);
    const { reader, secret } = origin;
    const lineageOf = await lineagesIn(project, reader);
    const reads = sendable(state, reader).flatMap((read) => {
      const work = workIn(read);
      return work ? { essay: read.essay, lineage: lineageOf(read.essay), work } : [];
    });
    if (!reads.length) throw new UserError('There is no work to send yet. Score an essay first.');
    const content: Return = {
      format: PACKET_FORMAT,
      ...pick(origin, ['project', 'reader']),
      projectName: settingsOf(state).name,
      savedAt: Date.now(),
      reads,
    };
    const done = reads.filter(({ work }) => work.status === 'submitted').length;
    file = {
      name: `${titleOf(content.projectName, personName(state, reader))} - ${done} done.${RETURN_EXTENSION}`,
      base64: (await writeReturn(content, secret)).toString('base64'),
    };
    return [
      put('origin', 'packet', { ...origin, returnedAt: content.savedAt }),
      ...unsentWork(state, reader).map((read) =>
        put('packetReads', pairKey(read.essay, reader), {
          lineage: lineageOf(read.essay),
          digest: digestOfRead(read),
        }),
      ),
    ];
  });
  return file;
}
