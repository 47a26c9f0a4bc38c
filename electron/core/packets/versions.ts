/**
 * One read on several machines. A version is named by the events that made it, and replaces those
 * whose events are all among its own. What is left of a union of versions is therefore the same in
 * whatever order, and however often, they arrive.
 */
import { pairKey, readOf } from '#shared/domain/lookup';
import type { Lineage, PacketRead, TravellingWork, Version } from '#shared/domain/packetRows';
import type { Read } from '#shared/domain/rows';
import type { State } from '#shared/log/state';
import { mergeWith, orderBy, pick, uniqBy } from 'es-toolkit';
import { createHash } from 'node:crypto';

export const covers = (newer: Lineage, older: Lineage): boolean =>
  Object.entries(older).every(([writer, seq]) => (newer[writer] ?? 0) >= seq);

export const joined = (...lineages: Lineage[]): Lineage =>
  lineages.reduce((all, one) => mergeWith(all, one, (a, b) => Math.max(a ?? 0, b)), {});

const SHARED_FIELDS = [
  'scores',
  'code',
  'marks',
  'note',
  'skippedAt',
  'submittedAt',
  'guideline',
  'activeMs',
] as const;

export function workIn(read: Read | undefined): TravellingWork | undefined {
  if (!read || read.status === 'assigned') return undefined;
  return {
    ...pick(read, SHARED_FIELDS),
    status: read.status,
    flag: read.flag && { kind: read.flag.kind, note: read.flag.note },
    isPractice: read.kind === 'practice',
    isAided: read.labeller !== undefined,
  };
}

/** The read with this work in place of its own. */
export function withTravelled(read: Read, work: TravellingWork, labeller: string): Read {
  const { isPractice, isAided, flag, ...fields } = work;
  const isSameFlag = flag?.kind === read.flag?.kind && flag?.note === read.flag?.note;
  return {
    ...pick(read, ['essay', 'reader', 'order', 'notBlind', 'sawAdvice']),
    ...fields,
    kind: isPractice ? 'practice' : read.kind,
    flag: isSameFlag ? read.flag : flag,
    labeller: isAided ? labeller : undefined,
  };
}

/** Equal for the same labels on the same units. */
export const labelsIn = ({ marks }: Pick<Read, 'marks'>): string =>
  [marks.sentence, marks.paragraph]
    .map((ofKind) =>
      Object.keys(ofKind)
        .sort()
        .map((unit) => unit + ofKind[unit].label),
    )
    .join(';');

const inOrder = (record: Record<string, unknown>): string =>
  Object.entries(record)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join();

export const shortHash = (text: string): string =>
  createHash('sha256').update(text).digest('base64url').slice(0, 16);

/** Equal for the same judgment, however long it took. Projects store it, so it is part of the format. */
export function digestOf(work: TravellingWork | undefined): string {
  if (!work) return '';
  const { status, skippedAt, scores, code, note, flag } = work;
  const records = [inOrder(scores), labelsIn(work)];
  return shortHash(
    JSON.stringify([status, !skippedAt, code, note, flag?.kind, flag?.note, records]),
  );
}

const unreplaced = (versions: Version[]): Version[] =>
  versions.filter((one) =>
    versions.every(
      (other) => !covers(other.lineage, one.lineage) || covers(one.lineage, other.lineage),
    ),
  );

/** In the lead's project: the versions that nothing replaces, the one in the read itself first. */
export function versionsOf(state: State, essay: string, reader: string): Version[] {
  const key = pairKey(essay, reader);
  const { lineage = {}, digest = '', rivals = [] } = state.packetReads.get(key) ?? {};
  const work = workIn(readOf(state, essay, reader));
  if (digestOf(work) === digest) return [{ lineage, work }, ...rivals];
  // Taken away: none of the work known so far is to bring it back.
  if (!work) return [{ lineage: joined(lineage, ...rivals.map((rival) => rival.lineage)) }];
  // Worked on in this project itself, which is one more machine.
  const heads = state.heads.get(`reads/${key}`)!.map((id) => id.split(':'));
  const here = heads.map(([writer, seq]) => ({ [writer]: Number(seq) }));
  return [{ lineage: joined(lineage, ...here), work }, ...rivals];
}

/** Of versions in conflict, the one that stands until the lead chooses comes first. */
export const united = (versions: readonly Version[], added: Version): Version[] =>
  orderBy(
    unreplaced([...versions, added]),
    [
      ({ work }) => ['started', 'submitted'].indexOf(work?.status ?? ''),
      ({ work }) => work?.submittedAt ?? 0,
      ({ lineage }) => inOrder(lineage),
    ],
    ['desc'],
  );

/** The different judgments among these versions. More than one is a conflict. */
export const judgmentsAmong = (versions: readonly Version[]): TravellingWork[] =>
  uniqBy(
    versions.flatMap(({ work }) => work ?? []),
    digestOf,
  );

export const recordOf = (
  about: Pick<PacketRead, 'kind' | 'labeller'>,
  [{ lineage, work }, ...rivals]: readonly Version[],
): PacketRead => ({
  kind: about.kind,
  labeller: about.labeller,
  lineage,
  digest: digestOf(work),
  rivals: rivals.length ? rivals : undefined,
});
