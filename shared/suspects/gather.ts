/** A project's judgments, and how they came about, as the searches take them. */
import { meanBy, sortBy } from 'es-toolkit';
import { goldOf } from '../domain/gold';
import { goldIds, labelsOfRead } from '../domain/goldLabels';
import type { UnitKind } from '../domain/layout';
import { countedReads, isCounted, personName, readsOfEssay } from '../domain/lookup';
import type { Read } from '../domain/rows';
import { finalScale, readerScale, rescale } from '../domain/traitScales';
import { labelledEssay } from '../labelling/project';
import type { Source } from '../learning/goldData';
import type { State } from '../log/state';
import type { LabelCase } from './labels';
import type { Circumstances } from './scores';
import type { Evidence } from './suspect';

/** Three times as fast as an adult reads: only skimming gets there. */
const HASTY_WORDS_A_MINUTE = 750;

function hasteIn(state: State, reads: readonly Read[]): Evidence[] {
  return reads.flatMap(({ essay, reader, activeMs }) => {
    const [{ words }, seconds] = [state.essays.get(essay)!, activeMs / 1000];
    // No time at all means that none was recorded.
    const isHasty = seconds > 0 && (words / seconds) * 60 > HASTY_WORDS_A_MINUTE;
    return isHasty ? { type: 'haste' as const, reader, seconds, words } : [];
  });
}

export function circumstancesOf(
  state: State,
  essay: string,
  traitKey: string,
  otherTraits: readonly string[],
): Circumstances {
  const [trait, { set }] = [state.traits.get(traitKey)!, state.essays.get(essay)!];
  const [from, to] = [readerScale(trait, set), finalScale(trait, set)];
  const scoreOf = (read: Read) => rescale(read.scores[traitKey], from, to);
  const reads = sortBy(
    readsOfEssay(state, essay).filter(
      (read) =>
        traitKey in read.scores &&
        (isCounted(read) ||
          (read.kind === 'reread' && read.status === 'submitted' && !read.notBlind?.scores)),
    ),
    [({ reader }) => personName(state, reader)],
  );
  const { source, score } = goldOf(state, essay, traitKey);
  const live = reads.filter(isCounted);
  // An imported gold score is often just the mean of the reads that came with it.
  const followsReads =
    source === 'imported'
      ? Math.abs(meanBy(live, scoreOf) - score!) <= to.step / 2
      : source !== 'decided';
  const behind = followsReads ? live : [];
  return {
    others: otherTraits.map((other) => goldOf(state, essay, other).score),
    ratings: reads.map((read) => ({
      reader: read.reader,
      score: scoreOf(read),
      counts: behind.includes(read),
      isReread: read.kind === 'reread',
    })),
    haste: hasteIn(state, behind),
  };
}

function supportOf(state: State, essay: string, kind: UnitKind): LabelCase['support'][UnitKind] {
  const reads = countedReads(state, essay).map((read) => ({
    haste: hasteIn(state, [read]),
    labels: labelsOfRead(state, read, kind),
    offered: labelsOfRead(state, read, kind, 'suggested'),
  }));
  const gold = goldIds(state, essay)[kind];
  const alike = gold.map((label, unit) => reads.filter(({ labels }) => labels[unit] === label));
  return {
    readers: alike.map(({ length }) => length),
    accepted: alike.map((own, unit) => own.every(({ offered }) => offered[unit] === gold[unit])),
    haste: Object.fromEntries(
      alike
        .map((own, unit) => [unit, own.flatMap(({ haste }) => haste)] as const)
        .filter(([, haste]) => haste.length),
    ),
  };
}

export function labelCase(source: Source, key: string): LabelCase {
  const { state } = source;
  return {
    ...labelledEssay(source, key),
    key,
    fingerprint: state.essays.get(key)!.fingerprint,
    support: {
      sentence: supportOf(state, key, 'sentence'),
      paragraph: supportOf(state, key, 'paragraph'),
    },
  };
}
