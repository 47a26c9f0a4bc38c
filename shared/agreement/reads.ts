/** What agreement is measured on: reads that count, whether from a project or a bare table. */

export interface CountedRead {
  reader: string;
  /** When it was submitted. Absent if it was imported. */
  time?: number;
  /** Whether it came with label suggestions. Absent if that is not known. */
  suggested?: boolean;
}

export interface ScoreRead extends CountedRead {
  score: number;
  activeMs?: number;
}

export interface LabelRead extends CountedRead {
  /** For each unit, the place of its label in the scheme, or `UNJUDGED`. */
  labels: number[];
}

/** A unit whose suggestion was left alone, or that has no label at all. */
export const UNJUDGED = -1;

export interface ReadEssay<R extends CountedRead> {
  id: string;
  set?: string;
  words?: number;
  reads: R[];
}

export type ScoredEssay = ReadEssay<ScoreRead>;

/** "Grader 2" before "Grader 10". */
export const byName = new Intl.Collator('en', { numeric: true }).compare;

export function readersOf(essays: ReadEssay<CountedRead>[]): string[] {
  const readers = new Set<string>();
  for (const { reads } of essays) for (const { reader } of reads) readers.add(reader);
  return [...readers].sort(byName);
}

/** Puts each essay's reads in the order of their readers' names, which fixes their places. */
export function inOrder<E extends ReadEssay<CountedRead>>(essays: E[]): E[] {
  const places = new Map(readersOf(essays).map((reader, place) => [reader, place]));
  const byReader = (a: CountedRead, b: CountedRead) =>
    places.get(a.reader)! - places.get(b.reader)!;
  return essays.map((essay) => ({ ...essay, reads: [...essay.reads].sort(byReader) }));
}

export const isShared = ({ reads }: ReadEssay<CountedRead>): boolean => reads.length > 1;
