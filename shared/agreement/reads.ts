/** What agreement is measured on: reads that count, whether from a project or a bare table. */
import { byName } from '../domain/words';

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
  /** A label id for each unit, or `NO_LABEL` where its suggestion was left alone or it had none. */
  labels: string;
}

export interface ReadEssay<R extends CountedRead> {
  id: string;
  set?: string;
  words?: number;
  reads: R[];
}

export type ScoredEssay = ReadEssay<ScoreRead>;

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
  return essays.map((essay) => {
    const { reads } = essay;
    if (reads.length !== 2) return { ...essay, reads: [...reads].sort(byReader) };
    return byReader(reads[0], reads[1]) < 0 ? essay : { ...essay, reads: [reads[1], reads[0]] };
  });
}

export const isShared = ({ reads }: ReadEssay<CountedRead>): boolean => reads.length > 1;

/** In Feedback, a figure on fewer would tell a partner's judgment, and so would its change over fewer. */
export const ESSAYS_PER_UPDATE = 10;
