/** Takes returns into the lead's project. However many there are, they become one event. */
import type { Merge, ReturnSummary } from '#shared/api/packets';
import { UserError } from '#shared/domain/errors';
import { pairKey, personName, readOf } from '#shared/domain/lookup';
import type { Version } from '#shared/domain/packetRows';
import { put, type Edit } from '#shared/log/event';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { emptyRead, withBlindness } from '#shared/workflow/work';
import { isEqual } from 'es-toolkit';
import { setImmediate as breathe } from 'node:timers/promises';
import type { PersonContext } from '../context';
import type { InputFile } from '../files/input';
import { inSlices } from '../jobs/slices';
import { teacherOf } from '../labeller/teacher';
import { checkedWork, requireOwnReads } from './checks';
import { readReturn, type SignedReturn } from './files';
import {
  covers,
  digestOf,
  judgmentsAmong,
  labelsIn,
  recordOf,
  united,
  versionsOf,
  withTravelled,
} from './versions';

export interface ReadVersions {
  essay: string;
  reader: string;
  versions: Version[];
}

/** Puts the first version in the read, bringing the read back if it was taken away meanwhile. */
export function versionEdits(state: State, { essay, reader, versions }: ReadVersions): Edit[] {
  const key = pairKey(essay, reader);
  const sent = state.packetReads.get(key)!;
  const before = readOf(state, essay, reader) ?? emptyRead(essay, reader, sent.kind!);
  const after = withTravelled(before, versions[0].work!, sent.labeller!);
  const read = withBlindness(state, after, {
    rescored: !isEqual([before.scores, before.code], [after.scores, after.code]),
    relabelled: labelsIn(before) !== labelsIn(after),
  });
  return [put('reads', key, read), put('packetReads', key, recordOf(sent, versions))];
}

/** What one return adds to the project and to the returns `taken` before it. */
async function newsIn(
  { project, state, person }: PersonContext,
  file: string,
  sent: SignedReturn,
  taken: ReadonlyMap<string, ReadVersions>,
) {
  requireOwnReads(project, file, sent);
  const { reader, savedAt } = sent;
  const withheld = withholding(state, person, true);
  const summary: ReturnSummary = {
    ...{ file, reader: personName(state, reader), savedAt },
    ...{ submitted: 0, changed: 0, drafts: 0, practice: 0 },
    ...{ handedOver: 0, flags: 0, conflicts: 0, known: 0 },
  };
  const news: ReadVersions[] = [];
  await inSlices(sent.reads, ({ essay, lineage, work: given }) => {
    if (state.erasures.has(essay)) return;
    const before = taken.get(pairKey(essay, reader))?.versions ?? versionsOf(state, essay, reader);
    if (before.some((version) => covers(version.lineage, lineage))) return summary.known++;
    const work = checkedWork(project, file, essay, given);
    const versions = united(before, { lineage, work });
    news.push({ essay, reader, versions });

    const old = before[0].work;
    if (versions.length > 1 && judgmentsAmong(versions).length > 1) summary.conflicts++;
    else if (old && digestOf(old) === digestOf(work)) summary.known++;
    else {
      if (old?.status === 'submitted') summary.changed++;
      else if (work.status === 'started') summary.drafts++;
      else summary[work.isPractice ? 'practice' : 'submitted']++;
      if (!work.isPractice && !readOf(state, essay, reader)) summary.handedOver++;
    }
    if (work.flag && work.flag.kind !== old?.flag?.kind && !withheld(essay)) summary.flags++;
  });
  return { summary, news };
}

export async function mergeReturns(
  context: PersonContext,
  files: readonly InputFile[],
  preview: boolean,
): Promise<Merge> {
  const merge: Merge = { returns: [], refused: [] };
  /** Other calls get their turn between files, so that a window goes on answering. */
  async function unlessRefused(file: string, step: () => unknown): Promise<void> {
    await breathe();
    try {
      await step();
    } catch (error) {
      if (!preview || !(error instanceof UserError)) throw error;
      merge.refused.push({ file, reason: error.message });
    }
  }

  const returns: [file: string, sent: SignedReturn][] = [];
  for (const file of files)
    await unlessRefused(file.name, () => returns.push([file.name, readReturn(file)]));

  async function plan(state: State): Promise<Edit[]> {
    const taken = new Map<string, ReadVersions>();
    const readers = new Map(state.packetReaders);
    merge.returns = [];
    for (const [file, sent] of returns)
      await unlessRefused(file, async () => {
        const { summary, news } = await newsIn(context, file, sent, taken);
        merge.returns.push(summary);
        for (const one of news) taken.set(pairKey(one.essay, one.reader), one);
        const row = readers.get(sent.reader)!;
        readers.set(sent.reader, {
          ...row,
          returnedAt: Math.max(row.returnedAt ?? 0, sent.savedAt),
        });
      });
    if (preview) return [];
    const edits = [...readers].map(([key, row]) => put('packetReaders', key, row));
    await inSlices(taken.values(), (one) => edits.push(...versionEdits(state, one)));
    return edits;
  }
  // A preview stores nothing, so no save need wait for it.
  await (preview ? plan(context.state) : context.commit(plan));
  // The next packets wait for a labeller that has learned from these returns.
  if (!preview && context.workspace.host.staysOpen) teacherOf(context).retrainSoon();
  return merge;
}
