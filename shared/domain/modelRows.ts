/** The rows of scoring models and of what they are made from. They are part of the format. */

/** Rated word norms that the user added. */
export interface NormFile {
  /** The document that holds the words and their values. */
  document: string;
  /** The name of the file that they came from. */
  file: string;
  words: number;
}

/** What a model or an evaluation was made from. */
export interface Provenance {
  trait: string;
  time: number;
  /** Which labels it saw: people's where there are any, the rules', or a learned labeller's. */
  arm: 'curated' | 'rules' | 'learned';
  /** Whether each essay set had a model of its own, even on one scale. */
  perSet: boolean;
  seed: number;
  /** A hash of the gold scores and labels. It is out of date once theirs differs. */
  data: string;
  essays: number;
  leftOut: { reason: string; count: number }[];
}

/** An evaluation. Its figures and predictions are the document `runs/KEY`. */
export interface Run extends Provenance {
  split: 'folds' | 'given' | 'holdout' | 'prompt';
  name?: string;
  systems: { system: string; s3: number; qwk?: number }[];
}

/** A trait's current model, which is the document `models/DOCUMENT`. */
export interface CurrentModel {
  system: string;
  document: string;
  /** Absent if it came from a file. */
  trained?: Provenance;
  file?: string;
  /** The run that measured it. */
  run?: string;
}

/** What a trait's model does without being asked. */
export interface ModelDuties {
  /** Whether it is trained in the background as scores come in. */
  retrains: boolean;
  /** Whether it sends an essay with one read to another person when it is far from that read. */
  readsSecond: boolean;
  /** Far is more than this many steps from its score. Absent: outside its 90% interval. */
  farSteps?: number;
  /** Whether the essays that would teach it most are read first. */
  ordersQueue: boolean;
  /** Those essays, the most instructive first. */
  lessons?: string[];
}

/** A model's view of an essay that one person has scored, formed without that score. Never gold. */
export interface Opinion {
  essay: string;
  trait: string;
  /** The person's score, on the gold scale. The opinion lapses if that changes. */
  human: number;
  score: number;
  low: number;
  high: number;
  flags: string[];
  /** Whether it calls for another read. */
  refers: boolean;
}
