/** The rows of reviewing suspects and of measuring what it changed. They are part of the format. */
import type { Change } from '../learning/evaluation/change';
import type { UnitKind } from './layout';
import type { DecidedMark, Decision } from './rows';

/** One gold judgment: an essay's score on a trait, or the label of a unit, which is `start-end`. */
export type Subject = { essay: string } & ({ trait: string } | { kind: UnitKind; unit: string });

/** A score, or a label's id. */
export type Judged = number | string;

export const VERDICTS = ['keep', 'change', 'ambiguous', 'badSplit'] as const;
export type Verdict = (typeof VERDICTS)[number];
export const VERDICT_NAMES: Record<Verdict, string> = {
  keep: 'Kept',
  change: 'Changed',
  ambiguous: 'Ambiguous',
  badSplit: 'Bad sentence split',
};

/** What someone made of a suspect. It holds for as long as the gold is as they left it. */
export interface Review {
  subject: Subject;
  verdict: Verdict;
  given: Judged;
  /** What they changed it to. */
  value?: Judged;
  /** The decision that the change took the place of, for undoing it. */
  replaced?: Decision | DecidedMark;
  by: string;
  time: number;
}

export const GROUPS = ['suspect', 'control'] as const;
export type Group = (typeof GROUPS)[number];

/** Suspects and random controls sent to be read again. Only this row says which is which. */
export interface Batch {
  /** Absent in a batch of labels. */
  trait?: string;
  items: { subject: Subject; reader: string; group: Group; given: Judged }[];
  by: string;
  time: number;
}

/** The gold scores and labels at one moment, which are the document `versions/KEY`. */
export interface FrozenVersion {
  name: string;
  time: number;
  by: string;
  scores: number;
  labels: number;
}

/** One system trained in several ways on the same folds, with the paired differences. */
export interface Study {
  /** `versions`: a row for each group of test essays. `arms`: a row for each arm, against the rules. */
  kind: 'versions' | 'arms';
  title: string;
  trait: string;
  system: string;
  time: number;
  seed: number;
  rows: (Change & { name: StudyRow })[];
  /** Scored essays that were not tested, or on the arms, tested essays without human labels. */
  without: number;
}

export type StudyRow = 'independent' | 'advised' | 'all' | 'curated' | 'learned';
