/** A project's judgments, and how they came about, as the searches take them. */
import { meanBy, sortBy } from 'es-toolkit';
import { goldOf } from '../domain/gold';
import { goldLabels, marksOfRead } from '../domain/goldLabels';
import type { UnitKind } from '../domain/layout';
import { countedReads, isCounted, personName, readsOfEssay, traitsOf } from '../domain/lookup';
import type { Read } from '../domain/rows';
import { finalScale, readerScale, rescale } from '../domain/traitScales';
import { teachingOf } from '../labelling/teaching';
import { systemNamed } from '../learning/catalogue';
import { partsOf, type Source } from '../learning/goldData';
import type { State } from '../log/state';
import type { LabelSearch } from './labels';
import type { Circumstances, ScoreSearch } from './scores';
import { SCORER, type Evidence } from './suspect';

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

function circumstancesOf(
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

export function scoreSearch(source: Source, trait: string): ScoreSearch {
  const { state } = source;
  const otherTraits = traitsOf(state).flatMap(([key]) => (key === trait ? [] : key));
  const { parts } = partsOf(source, { trait, arm: 'curated', perSet: false }, systemNamed(SCORER));
  return {
    trait,
    otherTraits,
    parts: parts.map((part) => ({
      ...part,
      circumstances: part.essays.map(({ key }) => circumstancesOf(state, key, trait, otherTraits)),
    })),
  };
}

function supportOf(state: State, essay: string, kind: UnitKind) {
  const marks = countedReads(state, essay).map((read) => marksOfRead(state, read, kind));
  return goldLabels(state, essay, kind).map(({ label }, index) => {
    const alike = marks.flatMap((row) => (label && row[index]?.label === label ? row[index] : []));
    const accepted = alike.length > 0 && alike.every(({ suggested }) => suggested === label);
    return { readers: alike.length, accepted };
  });
}

export function labelSearch(source: Source): LabelSearch {
  const { state } = source;
  const { ground, essays } = teachingOf(source);
  return {
    ground,
    essays: essays.map((essay) => ({
      ...essay,
      support: {
        sentence: supportOf(state, essay.key, 'sentence'),
        paragraph: supportOf(state, essay.key, 'paragraph'),
      },
      haste: hasteIn(state, countedReads(state, essay.key)),
    })),
  };
}
