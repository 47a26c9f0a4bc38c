/** Brings a reader's copy up to a packet, keeping whatever work the lead does not have yet. */
import type { OpenedPacket } from '#shared/api/packets';
import { newTrait } from '#shared/domain/defaults';
import { UNIT_KINDS, type Labelling } from '#shared/domain/layout';
import { essayTitle, originOf, pairKey, readOf } from '#shared/domain/lookup';
import type { Lineage } from '#shared/domain/packetRows';
import type { Essay, Read, Trait } from '#shared/domain/rows';
import { isOnScale } from '#shared/domain/scale';
import { activeLabels } from '#shared/domain/scheme';
import { readerScale } from '#shared/domain/traitScales';
import { put, remove, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { newPerson } from '#shared/workflow/people';
import { emptyRead, NO_LABELLER } from '#shared/workflow/work';
import { pick, pickBy, range } from 'es-toolkit';
import type { Packet, PacketEssay } from './schema';
import { covers, digestOf, shortHash, withTravelled } from './versions';

/** A packet does not say which labeller made its suggestions: check essays might have another. */
const LABELLER = 'packet';

const traitsIn = ({ traits }: Packet): Map<string, Trait> =>
  new Map(traits.map(({ key, ...own }, at) => [key, { ...newTrait(own.name, at), ...own }]));

function setupEdits(state: State, packet: Packet): Edit[] {
  const { reader, guideline } = packet;
  const earlier = range(1, guideline.version)
    .filter((version) => !state.guidelines.has(String(version)))
    .map((version) => ({ ...guideline, version, text: '' }));
  return [
    put('origin', 'packet', {
      ...originOf(state),
      ...pick(packet, ['project', 'secret', 'clock', 'savedAt']),
      reader: reader.key,
    }),
    put('settings', 'project', {
      ...packet.settings,
      queue: 'assigned',
      readsPerEssay: 1,
      unaidedShare: 0,
    }),
    put('people', reader.key, { ...newPerson(reader.name), excused: reader.excused }),
    ...[...earlier, guideline].map((one) => put('guidelines', String(one.version), one)),
    ...UNIT_KINDS.map((kind) => put('schemes', kind, packet.schemes[kind])),
    packet.rules ? put('rules', 'project', packet.rules) : remove('rules', 'project'),
    // Work here may hold scores for a trait that is no longer asked.
    ...[...state.traits].map(([key, trait]) => put('traits', key, { ...trait, asked: false })),
    ...[...traitsIn(packet)].map(([key, trait]) => put('traits', key, trait)),
  ];
}

function essayRow(packet: Packet, essay: PacketEssay, shard: string): Essay {
  const [paragraph, sentence] = [packet.schemes.paragraph, packet.schemes.sentence].map(
    (scheme) => activeLabels(scheme)[0].id,
  );
  const neverShown = (): Labelling => ({
    outline: paragraph.repeat(essay.layout.length),
    sentences: essay.layout.map(({ length }) => sentence.repeat(length)),
  });
  const row: Essay = {
    ...pick(essay, ['number', 'words', 'set', 'layout', 'use']),
    id: '',
    shard,
    fingerprint: essay.key,
    prompt: essay.prompt && shortHash(essay.prompt),
    columns: [],
    suggested: essay.suggested ?? neverShown(),
    labeller: essay.suggested ? LABELLER : NO_LABELLER,
  };
  return { ...row, id: essayTitle(row) };
}

/** A score that is not on a changed scale could never be taken in, so its essay is read again. */
function onTodaysScales(read: Read, traits: Map<string, Trait>, set?: string): Read {
  const scores = pickBy(
    read.scores,
    (score, key) => !traits.has(key) || isOnScale(readerScale(traits.get(key)!, set), score),
  ) as Read['scores'];
  const isWhole = Object.keys(scores).length === Object.keys(read.scores).length;
  return isWhole ? read : { ...read, scores, status: 'started' };
}

export interface Unpacked {
  edits: Edit[];
  /** The essays that the packet no longer has, and that stay for the work done on them. */
  kept: string[];
  news: Pick<OpenedPacket, 'added' | 'withdrawn' | 'toRescore'>;
}

/** `lineageOf` tells which events made the work here; every text is to be in `shard`. */
export function unpacked(
  state: State,
  packet: Packet,
  lineageOf: (essay: string) => Lineage,
  shard: string,
): Unpacked {
  const reader = packet.reader.key;
  const traits = traitsIn(packet);
  const edits = setupEdits(state, packet);
  const kept: string[] = [];
  const news = { added: 0, withdrawn: 0, toRescore: 0 };

  /** The read here, if it holds work that the packet does not know of. */
  function newerRead(essay: string, set?: string): Read | undefined {
    const read = readOf(state, essay, reader);
    if (!read || covers(packet.lineages[essay] ?? {}, lineageOf(essay))) return undefined;
    const key = pairKey(essay, reader);
    const { lineage = {}, digest = '' } = state.packetReads.get(key) ?? {};
    // As after the lead has gone back to a backup. One such read must not hold up all the others.
    const isOffRecord = !packet.lineages[essay] || undefined;
    edits.push(
      put('packetReads', key, { lineage, digest: isOffRecord ? '' : digest, isOffRecord }),
    );
    const next = onTodaysScales(read, traits, set);
    if (next !== read) news.toRescore++;
    return next;
  }

  // Decisions that the packet still has are put back below.
  for (const key of state.decisions.keys()) edits.push(remove('decisions', key));

  packet.essays.forEach((essay, order) => {
    const { key, work, known = [], prompt } = essay;
    const readKey = pairKey(key, reader);
    const row = essayRow(packet, essay, shard);
    edits.push(put('essays', key, row));
    if (prompt) edits.push(put('prompts', row.prompt!, { text: prompt }));
    for (const score of known)
      edits.push(put('decisions', pairKey(key, score.trait), { essay: key, ...score }));

    const newer = newerRead(key, essay.set);
    if (newer) return edits.push(put('reads', readKey, { ...newer, order }));
    const before = readOf(state, key, reader);
    const isNew = !state.essays.has(key) || before?.status === 'submitted';
    if (essay.isToRead && isNew && work?.status !== 'submitted') news.added++;
    if (!essay.isToRead && before) news.withdrawn++;
    const blank: Read = { ...emptyRead(key, reader, 'live'), order };
    // A practice essay has no read until it is begun.
    const isQueued = essay.isToRead && essay.use !== 'practice';
    if (work) edits.push(put('reads', readKey, withTravelled(blank, work, LABELLER)));
    else edits.push(isQueued ? put('reads', readKey, blank) : remove('reads', readKey));
    const lineage = packet.lineages[key];
    if (lineage && Object.keys(lineage).length)
      edits.push(put('packetReads', readKey, { lineage, digest: digestOf(work) }));
  });

  const listed = new Set(packet.essays.map(({ key }) => key));
  for (const [key, essay] of state.essays) {
    if (listed.has(key)) continue;
    const newer = !packet.erased.includes(key) && newerRead(key, essay.set);
    if (newer) {
      kept.push(key);
      edits.push(put('essays', key, { ...essay, shard, use: 'corpus' }));
      edits.push(put('reads', pairKey(key, reader), newer));
      continue;
    }
    if (readOf(state, key, reader)) news.withdrawn++;
    edits.push(remove('reads', pairKey(key, reader)), remove('essays', key));
    if (state.places.get(reader)?.essay === key) edits.push(remove('places', reader));
  }
  for (const key of packet.erased)
    if (state.essays.has(key) || state.removed.has(`essays/${key}`))
      edits.push(put('erasures', key, { time: packet.savedAt }));
  return { edits, kept, news };
}
