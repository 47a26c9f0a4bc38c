/** An essay as it stands in a file: what every importer gives and every exporter takes. */
import type { Layout, Range, Span } from '../domain/layout';
import type { Code, EssayUse, Flag, ReadKind } from '../domain/rows';
import type { Scale } from '../domain/scale';

/** In `scores`, the name of the gold score rather than of a rater. */
export const FINAL = 'final';

/** The column that holds a student's id on their learning platform or roster. */
export const STUDENT_ID = 'student id';

/** Names from a file are keys in a record, and “constructor” is a name like any other. */
export const dictionary = <T>(): Record<string, T> => Object.create(null);

/** A reader's label, and the suggestion that they saw, if any. */
export interface RecordMark extends Span {
  suggested?: string;
}

/** All of one reader's work on an essay but the scores. */
export interface RecordRead {
  spans?: RecordMark[];
  paragraphSpans?: RecordMark[];
  code?: Code;
  note?: string;
  flag?: { kind: Flag; note?: string; handled?: boolean };
  kind?: ReadKind;
  /** Scores by trait of a read that is not yet submitted. They are kept out of `scores`. */
  draft?: Record<string, number>;
  /** The labeller whose suggestions they saw. */
  labeller?: string;
  guideline?: number;
  activeMs?: number;
  /** ISO 8601. */
  submittedAt?: string;
  notBlind?: { scores?: boolean; labels?: boolean };
  sawAdvice?: boolean;
}

/** Where a trait's gold score came from, and on what scales its scores lie. */
export interface RecordTrait {
  scale?: Scale;
  finalScale?: Scale;
  /** True if `final` only follows from the readers' scores, so that importing decides nothing. */
  byRule?: boolean;
  /** In place of `final`. */
  code?: Code;
  decidedBy?: string;
  reason?: string;
  /** Decided by someone who had been shown a model's score. */
  advised?: boolean;
}

export interface EssayRecord {
  id?: string;
  text: string;
  prompt?: string;
  set?: string;
  fold?: number;
  student?: string;
  use?: EssayUse;
  columns?: Record<string, string>;
  /** By trait, then by rater or `final`. */
  scores?: Record<string, Record<string, number>>;
  traits?: Record<string, RecordTrait>;
  /** Gold sentence labels. `byRule` marks those that only follow from the readers' labels. */
  spans?: (Span & { byRule?: boolean })[];
  paragraphSpans?: (Span & { byRule?: boolean })[];
  /** By reader. */
  reads?: Record<string, RecordRead>;
  /** Boundaries to keep in place of splitting the text again. */
  layout?: Layout;
  /** What readers are not shown, in place of looking for names again. */
  masked?: readonly Range[];
}

/** A record with the words that lead a user back to it, such as “essays.csv, row 12”. */
export interface SourcedRecord {
  record: EssayRecord;
  source: string;
}
