/** What a search finds. It holds numbers and keys only: reasons.ts puts them into words. */
import type { Judged, Subject } from '../domain/curation';

export const SUSPECT_KINDS = ['scores', 'labels'] as const;
export type SuspectKind = (typeof SUSPECT_KINDS)[number];

export type Evidence =
  | { type: 'unchecked' }
  | { type: 'model'; expected: number; usualError: number }
  /** What the text and the other traits together lead one to expect. */
  | { type: 'traits'; expected: number; scores: [trait: string, score: number][] }
  /** The expected score leaves out that of `doubted`. */
  | { type: 'readers'; scores: [reader: string, score: number][]; doubted?: string }
  | { type: 'reread'; reader: string; score: number }
  /** In points; positive for a harsh reader. */
  | { type: 'severity'; reader: string; severity: number }
  | { type: 'twin'; essay: string; share: number; score: number }
  | { type: 'haste'; reader: string; seconds: number; words: number }
  | { type: 'labeller'; forGiven: number; forExpected: number; clues: number[] }
  /** How many people gave the label, and whether they all just confirmed a suggestion. */
  | { type: 'support'; readers: number; accepted: boolean };

export interface Suspect<Value extends Judged = Judged> {
  subject: Subject;
  given: Value;
  expected: Value;
  /** For a score, usual errors between given and expected, plus what the other evidence adds. */
  doubt: number;
  evidence: Evidence[];
}

/** From this doubt on, a judgment is worth someone's time. Labels' doubts are scaled to match. */
export const WORTH_A_LOOK = 2;

export const isDoubtful = ({ doubt }: Suspect): boolean => doubt >= WORTH_A_LOOK;

export const essayOf = ({ subject }: { subject: Subject }): string => subject.essay;

/** Fewer essays than this leave too little in a training part. */
export const FEWEST_ESSAYS = 10;

/** The most doubtful first. The sort is stable, so ties stay in an order that follows the content. */
export const ranked = <T extends Suspect>(suspects: T[]): T[] =>
  suspects.sort((a, b) => b.doubt - a.doubt);

/** The system whose predictions are the evidence. It gives its training essays held-out values. */
export const SCORER = 'combined';
