/** Makes packets. Every field is named here, so what is added to a row later stays at home. */
import type { SavedPackets } from '#shared/api/packets';
import { UserError } from '#shared/domain/errors';
import { suggestedLabelling } from '#shared/domain/goldLabels';
import {
  askedTraits,
  guidelineOf,
  originOf,
  pairKey,
  readOf,
  readsOfReader,
  requirePerson,
  settingsOf,
  traitsOf,
} from '#shared/domain/lookup';
import type { Trait } from '#shared/domain/rows';
import { describeScale, sameScale } from '#shared/domain/scale';
import { schemesOf } from '#shared/domain/scheme';
import { readerScale } from '#shared/domain/traitScales';
import { listOf, nameKey } from '#shared/domain/words';
import { PACKET_EXTENSION } from '#shared/formats/extensions';
import { essayOfKey, type State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { essaysUsedAs, knownValue, practiceEssays } from '#shared/workflow/calibration';
import { blankRead, showsSuggestions } from '#shared/workflow/work';
import { partition, pick, sortBy, uniq, uniqBy } from 'es-toolkit';
import type { PersonContext } from '../context';
import { bufferOf, type InputFile } from '../files/input';
import { makeZip } from '../files/zip';
import { readingText } from '../views/reading';
import { titleOf, writePacket } from './files';
import { freshSuggestions, teacherOf } from '../labeller/teacher';
import { departureEdits, shareOfOpenEssays, unsentReads } from './handOut';
import { PACKET_FORMAT, type Packet, type PacketEssay } from './schema';
import { versionsOf, workIn } from './versions';

/** A set's own name may tell of a class or of check essays, so it goes by its scales. */
function neutralSet(traits: readonly Trait[], set: string | undefined): string | undefined {
  if (traits.every((trait) => sameScale(readerScale(trait, set), trait.scale))) return undefined;
  return traits.map((trait) => describeScale(readerScale(trait, set))).join(', ');
}

const knownScores = (state: State, essay: string): PacketEssay['known'] =>
  askedTraits(state).flatMap(([trait]) => {
    const value = knownValue(state, essay, trait);
    const reason = state.decisions.get(pairKey(essay, trait))?.reason;
    return value === undefined ? [] : { trait, value, reason };
  });

function packetFor({ project, state, person }: PersonContext, reader: string): Packet {
  // A lead who has yet to read an essay must not find this reader's work on it in the file.
  const withheld = withholding(state, person, true);
  const isHidden = (essay: string) => person !== reader && !!withheld(essay);
  const reads = sortBy(readsOfReader(state, reader), [(read) => read.order ?? -1]).filter(
    (read) => read.status !== 'submitted' || !isHidden(read.essay),
  );
  const practice = new Set(practiceEssays(state, reader));
  const toRead = new Set([...practice, ...reads.map((read) => read.essay)]);
  const traits = traitsOf(state).filter(
    ([key, { asked }]) => asked || reads.some((read) => key in read.scores),
  );
  const rows = traits.map(([, trait]) => trait);

  function packed(key: string): PacketEssay {
    const essay = state.essays.get(key)!;
    const read = readOf(state, key, reader) ?? blankRead(state, key, reader);
    const use = practice.has(key) ? 'practice' : essay.use === 'anchor' ? 'anchor' : 'corpus';
    return {
      ...pick(readingText(project, key), ['key', 'text', 'prompt', 'layout']),
      ...pick(essay, ['number', 'words']),
      set: neutralSet(rows, essay.set),
      suggested: showsSuggestions(state, read) ? suggestedLabelling(state, essay) : undefined,
      use,
      known: use === 'corpus' ? undefined : knownScores(state, key),
      isToRead: toRead.has(key),
      work: isHidden(key) ? undefined : workIn(read),
    };
  }

  const sets = uniq(rows.flatMap(({ setScales }) => setScales.map(({ set }) => set)));
  const setScales = (trait: Trait) =>
    sets.flatMap((own) => {
      const set = neutralSet(rows, own);
      return set === undefined ? [] : { set, scale: readerScale(trait, own) };
    });
  // Sorted, since the order of the records would tell which are checks.
  const lineages = [...state.packetReads.keys()]
    .filter((key) => key.endsWith(`/${reader}`))
    .map(essayOfKey)
    .sort()
    .map((essay) => [essay, isHidden(essay) ? {} : versionsOf(state, essay, reader)[0].lineage]);
  return {
    format: PACKET_FORMAT,
    project: project.id,
    clock: state.clock,
    ...pick(state.packetReaders.get(reader)!, ['secret', 'savedAt']),
    reader: { key: reader, ...pick(state.people.get(reader)!, ['name', 'excused']) },
    settings: pick(settingsOf(state), ['name', 'notice', 'labelling', 'calibration']),
    guideline: guidelineOf(state),
    rules: state.rules.get('project'),
    schemes: schemesOf(state),
    traits: traits.map(([key, trait]) => ({
      key,
      ...pick(trait, ['name', 'asked', 'scale', 'rubric']),
      setScales: uniqBy(setScales(trait), ({ set }) => set),
    })),
    essays: uniq([...toRead, ...essaysUsedAs(state, 'anchor')]).map(packed),
    lineages: Object.fromEntries(lineages),
    erased: [...state.erasures.keys()],
  };
}

export async function savePackets(context: PersonContext, names: string[]): Promise<SavedPackets> {
  if (originOf(context.state))
    throw new UserError('This is a reader’s copy. Packets are saved from the lead’s project.');
  const asked = uniq(
    names.map((name) => {
      const [key, person] = requirePerson(context.state, name);
      if (!person.active) throw new UserError(`${person.name} has left the project.`);
      return key;
    }),
  );
  await context.commit((state) => shareOfOpenEssays(state, asked));
  const nameOf = (key: string) => context.state.people.get(key)!.name;
  const hasUse = (key: string) =>
    context.state.packetReaders.has(key) ||
    practiceEssays(context.state, key).length > 0 ||
    readsOfReader(context.state, key).some((read) => read.status !== 'submitted');
  const [readers, without] = partition(asked, hasUse);
  if (!readers.length)
    throw new UserError(
      `There is nothing for ${listOf(without.map(nameOf))} to read. Assign essays first.`,
    );

  const files: Promise<InputFile>[] = [];
  const saved: SavedPackets['readers'] = [];
  const taken = new Set<string>();
  const taught = await teacherOf(context).upToDate();
  for (const reader of readers) {
    await context.commit((state) =>
      unsentReads(state, reader).flatMap(({ essay }) =>
        freshSuggestions(context.project, essay, taught),
      ),
    );
    await context.commit((state) => departureEdits(state, reader, Date.now()));
    // No `await` may come between: the packet must hold just what was recorded.
    const packet = packetFor(context, reader);
    const title = titleOf(packet.settings.name, nameOf(reader));
    let name = title;
    for (let copy = 2; taken.has(nameKey(name)); copy++) name = `${title} ${copy}`;
    taken.add(nameKey(name));
    files.push(
      writePacket(packet).then((bytes) => ({ name: `${name}.${PACKET_EXTENSION}`, bytes })),
    );
    const left = packet.essays.filter((one) => one.isToRead && one.work?.status !== 'submitted');
    saved.push({ name: nameOf(reader), left: left.length });
  }
  const packets = await Promise.all(files);
  const { name, bytes } =
    packets.length === 1
      ? packets[0]
      : {
          name: `${titleOf(settingsOf(context.state).name, 'packets')}.zip`,
          bytes: await makeZip(packets, { stored: true }),
        };
  return {
    file: { name, base64: bufferOf(bytes).toString('base64') },
    readers: saved,
    without: without.map(nameOf),
  };
}
