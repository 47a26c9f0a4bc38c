/** The ways of setting reads side by side: overall, by reader, by pair, by set, over time. */
import { sortBy } from 'es-toolkit';
import { byName } from '../domain/words';
import { isShared, type CountedRead, type ReadEssay } from './reads';

export interface Comparison<R extends CountedRead> {
  /** For each essay, the groups of reads that are compared with one another. */
  essays: { id: string; panels: R[][] }[];
  /** Whether each place in a panel means the same throughout, as with two fixed readers. */
  fixed: boolean;
}

export interface Breakdowns<Row> {
  /** Each reader against all their partners. */
  readers: (Row & { reader: string })[];
  pairs: (Row & { pair: [string, string] })[];
  sets: (Row & { set: string })[];
  periods: (Row & { from: number; to: number })[];
  suggestions: (Row & { shown: SuggestionsShown })[];
}

export const SUGGESTIONS_SHOWN = {
  both: 'Both readers saw suggestions',
  one: 'One reader saw suggestions',
  neither: 'Neither saw suggestions',
};
export type SuggestionsShown = keyof typeof SUGGESTIONS_SHOWN;

/** Only the pairs who share most essays get a row. */
const MAX_PAIR_ROWS = 200;
const MAX_PERIODS = 8;
const ESSAYS_PER_PERIOD = 20;

export function everyone<R extends CountedRead>(essays: ReadEssay<R>[]): Comparison<R> {
  const compared: Comparison<R>['essays'] = [];
  for (const { id, reads } of essays) if (reads.length > 1) compared.push({ id, panels: [reads] });
  const first = compared[0]?.panels[0];
  const isLikeFirst = ({ panels: [reads] }: (typeof compared)[number]) =>
    reads.length === first.length && reads.every(({ reader }, at) => reader === first[at].reader);
  return { essays: compared, fixed: compared.every(isLikeFirst) };
}

/**
 * Each essay's first two reads, if only some essays had more. Those are usually the ones on which
 * readers differed, and pooling gives each of them three pairs.
 */
export function firstTwoReads<R extends CountedRead>(
  essays: ReadEssay<R>[],
): Comparison<R> | undefined {
  const reread = essays.filter(({ reads }) => reads.length > 2);
  const isOrdered = reread.every(({ reads }) => reads.every(({ time }) => time !== undefined));
  if (!reread.length || !isOrdered || !essays.some(({ reads }) => reads.length === 2))
    return undefined;
  return everyone(
    essays.map((essay) => {
      const first = sortBy(essay.reads, ['time']).slice(0, 2);
      return { ...essay, reads: essay.reads.filter((read) => first.includes(read)) };
    }),
  );
}

/** Each read that `isFirst` picks against each of the essay's others. */
export function versus<R extends CountedRead>(
  essays: ReadEssay<R>[],
  isFirst: (read: R) => boolean | undefined,
): Comparison<R> {
  const compared: Comparison<R>['essays'] = [];
  for (const { id, reads } of essays) {
    const panels: R[][] = [];
    for (const first of reads)
      if (isFirst(first))
        for (const other of reads) if (!isFirst(other)) panels.push([first, other]);
    if (panels.length) compared.push({ id, panels });
  }
  return { essays: compared, fixed: true };
}

export const keepingReads = <R extends CountedRead>(
  essays: ReadEssay<R>[],
  keep: (read: R) => boolean,
): ReadEssay<R>[] =>
  essays.map((essay) =>
    essay.reads.every(keep) ? essay : { ...essay, reads: essay.reads.filter(keep) },
  );

/** In the order of their names. */
function essaysByReader<E extends ReadEssay<CountedRead>>(essays: E[]): Map<string, E[]> {
  const lists = new Map<string, E[]>();
  for (const essay of essays)
    for (const { reader } of essay.reads)
      if (!lists.get(reader)?.push(essay)) lists.set(reader, [essay]);
  return new Map([...lists].sort(([a], [b]) => byName(a, b)));
}

function busiestPairs<R extends CountedRead>(byReader: Map<string, ReadEssay<R>[]>) {
  const pairs = [...byReader].flatMap(([first, own]) =>
    [...essaysByReader(own)]
      .filter(([second]) => byName(first, second) < 0)
      .map(([second, essays]) => ({ pair: [first, second] as [string, string], essays })),
  );
  return pairs
    .sort((a, b) => b.essays.length - a.essays.length)
    .slice(0, MAX_PAIR_ROWS)
    .sort((a, b) => byName(a.pair[0], b.pair[0]) || byName(a.pair[1], b.pair[1]));
}

function secondTimeOf(reads: CountedRead[]): number {
  let [first, second] = [Infinity, Infinity];
  for (const { time = 0 } of reads) {
    second = Math.min(second, Math.max(first, time));
    first = Math.min(first, time);
  }
  return second;
}

/** Equal runs of essays in the order that they became comparable, with their second read. */
function periodsOf<R extends CountedRead>(shared: ReadEssay<R>[]) {
  const timed = shared
    .map((essay) => ({ essay, time: secondTimeOf(essay.reads) }))
    .filter(({ time }) => time > 0)
    .sort((a, b) => a.time - b.time);
  const count = Math.min(MAX_PERIODS, Math.floor(timed.length / ESSAYS_PER_PERIOD));
  if (count < 2 || timed[0].time === timed.at(-1)!.time) return [];
  const startOf = (period: number) => Math.round((period * timed.length) / count);
  return Array.from({ length: count }, (_, period) => {
    const run = timed.slice(startOf(period), startOf(period + 1));
    return { from: run[0].time, to: run.at(-1)!.time, essays: run.map(({ essay }) => essay) };
  });
}

export function bySuggestions<R extends CountedRead, Row>(
  shared: ReadEssay<R>[],
  measure: (comparison: Comparison<R>) => Row,
): Breakdowns<Row>['suggestions'] {
  const known = keepingReads(shared, (read) => read.suggested !== undefined);
  const groups: [SuggestionsShown, Comparison<R>][] = [
    ['both', everyone(keepingReads(known, (read) => read.suggested!))],
    ['one', versus(known, (read) => read.suggested)],
    ['neither', everyone(keepingReads(known, (read) => !read.suggested))],
  ];
  return groups
    .filter(([, { essays }]) => essays.length > 0)
    .map(([shown, group]) => ({ shown, ...measure(group) }));
}

/** `measure` also gets a set's essays whole, with those that only one person read. */
export function breakdowns<R extends CountedRead, Row>(
  essays: ReadEssay<R>[],
  measure: (comparison: Comparison<R>, whole?: ReadEssay<R>[]) => Row,
): Breakdowns<Row> {
  const shared = essays.filter(isShared);
  const byReader = essaysByReader(shared);
  const sets = new Map<string, ReadEssay<R>[]>();
  for (const essay of essays)
    if (!sets.get(essay.set ?? '')?.push(essay)) sets.set(essay.set ?? '', [essay]);
  return {
    readers: [...byReader].map(([reader, own]) => ({
      reader,
      ...measure(versus(own, (read) => read.reader === reader)),
    })),
    pairs: busiestPairs(byReader).map(({ pair, essays }) => ({
      pair,
      ...measure(everyone(keepingReads(essays, (read) => pair.includes(read.reader)))),
    })),
    sets: (essays.some(({ set }) => set) ? [...sets] : [])
      .map(([set, own]) => ({ set, ...measure(everyone(own), own) }))
      .sort((a, b) => byName(a.set, b.set)),
    periods: periodsOf(shared).map(({ from, to, essays }) => ({
      from,
      to,
      ...measure(everyone(essays)),
    })),
    suggestions: bySuggestions(shared, measure),
  };
}
