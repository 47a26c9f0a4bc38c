/** One person's differing work on one essay from two machines, and the lead's choice. */
import type { Conflict, PacketBoard, VersionView } from '#shared/api/packets';
import { UserError } from '#shared/domain/errors';
import { marksOfRead } from '#shared/domain/goldLabels';
import type { UnitKind } from '#shared/domain/layout';
import { essayTitle, personName, requirePerson } from '#shared/domain/lookup';
import type { Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { emptyRead } from '#shared/workflow/work';
import { partition, pick } from 'es-toolkit';
import type { PersonContext } from '../context';
import { readingText } from '../views/reading';
import { hasAssignments, unsentReads } from './handOut';
import { versionEdits } from './merge';
import { digestOf, joined, judgmentsAmong, versionsOf } from './versions';

export function packetBoard({ state, person }: PersonContext): PacketBoard {
  const withheld = withholding(state, person);
  const all = [...state.packetReads].flatMap(([key, { rivals }]) => {
    if (!rivals) return [];
    const [essay, reader] = key.split('/');
    if (judgmentsAmong(versionsOf(state, essay, reader)).length < 2) return [];
    const title = essayTitle(state.essays.get(essay)!);
    return { essay, reader, title, name: personName(state, reader) };
  });
  const [hidden, conflicts] = partition(all, ({ essay }) => !!withheld(essay));
  const readers = [...state.people]
    .filter(
      ([key, { active, role }]) => active && (role === 'reader' || hasAssignments(state, key)),
    )
    .map(([key, { name }]) => {
      const { savedAt, returnedAt } = state.packetReaders.get(key) ?? {};
      return { key, name, savedAt, returnedAt, unsent: unsentReads(state, key).length };
    });
  return { readers, conflicts, withheld: hidden.length };
}

function requireConflict(state: State, essay: string, name: string) {
  const [reader] = requirePerson(state, name);
  const versions = versionsOf(state, essay, reader);
  const judgments = judgmentsAmong(versions);
  if (judgments.length < 2)
    throw new UserError('There is only one version of this work now.', 'notFound');
  return { reader, versions, judgments };
}

export function conflictOf(
  { project, state }: PersonContext,
  essay: string,
  name: string,
): Conflict {
  const { reader, judgments } = requireConflict(state, essay, name);
  const versions = judgments.map((work, at): VersionView => {
    const read = { ...emptyRead(essay, reader, 'live'), marks: work.marks };
    const labels = (kind: UnitKind) =>
      marksOfRead(state, read, kind).map((mark) => mark?.label ?? null);
    return {
      ...pick(work, ['submittedAt', 'scores', 'code', 'note', 'flag']),
      id: digestOf(work),
      stands: at === 0,
      isSubmitted: work.status === 'submitted',
      isSkipped: work.skippedAt !== undefined,
      labels: { sentence: labels('sentence'), paragraph: labels('paragraph') },
    };
  });
  return { ...readingText(project, essay), versions };
}

/** The chosen work replaces all the versions, so sending one of them again changes nothing. */
export function choiceEdits(
  state: State,
  { essay, ...choice }: { essay: string; reader: string; version: string; among: string[] },
): Edit[] {
  const { reader, versions, judgments } = requireConflict(state, essay, choice.reader);
  const work = judgments.find((one) => digestOf(one) === choice.version);
  if (!work || judgments.some((one) => !choice.among.includes(digestOf(one))))
    throw new UserError('Another version has come in. Look again before you choose.', 'conflict');
  const lineage = joined(...versions.map((version) => version.lineage));
  return versionEdits(state, { essay, reader, versions: [{ lineage, work }] });
}
