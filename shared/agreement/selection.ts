/** Which reads count, and an account of those that do not. */
import { count, grouped } from '../domain/words';
import { isShared, type CountedRead, type ReadEssay } from './reads';

const REASONS = {
  unread: 'that nobody has finished',
  oneRead: 'with only one reader',
  coded: 'with a can’t-score code',
  unlabelled: 'with no label that two readers confirmed',
  notBlind: 'judged after seeing other judgments',
  otherReaders: 'not shared by the chosen readers',
  withheld: 'that you have yet to read yourself',
  known: 'kept for practice, checks or anchors',
};
export type Reason = keyof typeof REASONS;

export interface Candidate<R extends CountedRead> extends ReadEssay<R> {
  /** Why further reads of it, or the essay as a whole, do not count. */
  dropped: Reason[];
}

export interface LeftOut {
  essays: number;
  reasons: { reason: Reason; essays: number }[];
  /** Reads that do not count, of essays that have enough others. */
  reads: number;
}

/** Keeps only these readers' reads, if any are named. */
export function amongReaders<Essay extends Candidate<CountedRead>>(
  essay: Essay,
  readers?: string[],
): Essay {
  if (!readers) return essay;
  const reads = essay.reads.filter(({ reader }) => readers.includes(reader));
  const others = Array<Reason>(essay.reads.length - reads.length).fill('otherReaders');
  return { ...essay, reads, dropped: [...essay.dropped, ...others] };
}

export function leftOutOf(candidates: Candidate<CountedRead>[]): LeftOut {
  const counts = new Map(Object.keys(REASONS).map((reason) => [reason as Reason, 0]));
  const leftOut = { essays: 0, reads: 0 };
  for (const essay of candidates) {
    if (isShared(essay)) {
      leftOut.reads += essay.dropped.filter((reason) => reason !== 'otherReaders').length;
      continue;
    }
    const reason = essay.dropped[0] ?? (essay.reads.length ? 'oneRead' : 'unread');
    counts.set(reason, counts.get(reason)! + 1);
    leftOut.essays++;
  }
  const reasons = [...counts].map(([reason, essays]) => ({ reason, essays }));
  return { ...leftOut, reasons: reasons.filter(({ essays }) => essays > 0) };
}

export function describeLeftOut({ essays, reasons, reads }: LeftOut): string {
  const causes = reasons.map(({ reason, essays }) => `${grouped(essays)} ${REASONS[reason]}`);
  const whole = essays
    ? `Left out: ${count(essays, 'essay')} (${causes.join('; ')}).`
    : 'No essay was left out.';
  return reads
    ? `${whole} Not counted in other essays: ${count(reads, 'read')} coded or not blind.`
    : whole;
}

export const describeLabelsLeftOut = (result: {
  kind: string;
  leftOut: LeftOut;
  unitsLeftOut: number;
}): string =>
  describeLeftOut(result.leftOut) +
  (result.unitsLeftOut
    ? ` Of the ${result.kind}s in essays with two readers, ${grouped(result.unitsLeftOut)} had fewer than two confirmed labels.`
    : '');
