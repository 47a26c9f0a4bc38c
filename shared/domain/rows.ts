/** What a project stores. Changing a shape here changes the format: see docs/storage.md. */
import type { Rules } from '../labelling/rules';
import type { Batch, FrozenVersion, Review, Study } from './curation';
import type { Labelling, Layout, Range, UnitKind } from './layout';
import type { CurrentModel, ModelDuties, NormFile, Opinion, Run } from './modelRows';
import type { Origin, PacketRead, PacketReader } from './packetRows';
import type { Scale } from './scale';

export const ROLES = ['reader', 'adjudicator', 'lead'] as const;
export type Role = (typeof ROLES)[number];

export const CODES = ['blank', 'offTopic', 'unreadable'] as const;
/** Why an essay has no score. A code is never a zero. */
export type Code = (typeof CODES)[number];
export const CODE_NAMES: Record<Code, string> = {
  blank: 'Blank',
  offTopic: 'Off topic',
  unreadable: 'Unreadable',
};

export const FLAGS = ['badSplit', 'worrying', 'other'] as const;
export type Flag = (typeof FLAGS)[number];
export const FLAG_NAMES: Record<Flag, string> = {
  badSplit: 'Bad sentence split',
  worrying: 'Worrying essay',
  other: 'Something else',
};

export interface Settings {
  name: string;
  /** Shown on every screen of the sample project, to say who wrote and labelled it. */
  notice?: string;
  /** Off in a project that wants scores only. */
  labelling: boolean;
  /** `open`: people take the next essay that lacks reads. `assigned`: only what they are given. */
  queue: 'open' | 'assigned';
  readsPerEssay: number;
  /** The share of essays that come without label suggestions, to measure unaided agreement. */
  unaidedShare: number;
  calibration: PassRule;
}

/** A reader passes practice when this share of their scores is this close to the known ones. */
export interface PassRule {
  /** Whether live essays wait until the reader has passed. */
  required: boolean;
  withinSteps: number;
  share: number;
}

/** How readers' scores become the gold score while nobody has decided it. */
export interface ResolutionRule {
  /** Scores at most this many steps apart are close. */
  closeSteps: number;
  whenClose: 'mean' | 'sum' | 'higher';
  whenApart: 'thirdRead' | 'adjudicator';
  /** Scores on both sides of this one count as apart, however near they are. */
  cutScore?: number;
  /** What becomes of a mean that falls between two points of the scale. */
  between: 'keep' | 'up' | 'down' | 'adjudicator';
  /** What happens when a third score is equally near to the first two. */
  thirdReadTie: 'middle' | 'higher' | 'adjudicator';
}

export interface Trait {
  name: string;
  position: number;
  /** Whether readers are asked for it. Other traits only hold imported scores. */
  asked: boolean;
  scale: Scale;
  /** Essay sets that use a scale of their own. */
  setScales: { set: string; scale: Scale }[];
  /** Gold scores on another scale than the readers', as in a corpus whose reads were summed. */
  finalScales: { set?: string; scale: Scale }[];
  rubric: { score: number; text: string }[];
  resolution: ResolutionRule;
  /** Whether a scoring model should care in what order the parts of an essay come. */
  aboutOrder: boolean;
}

export interface Label {
  /** One character that never changes. Judgments and models hold ids, not letters. */
  id: string;
  /** What people see and press. */
  letter: string;
  name: string;
  definition: string;
  colour: string;
  /** A retired label reads as this one; the judgments that used it are left as they were. */
  mergedInto?: string;
}

export interface Scheme {
  labels: Label[];
}

export interface Guideline {
  version: number;
  text: string;
  time: number;
}

export interface Person {
  name: string;
  role: Role;
  /** People who leave keep their work and get no more. */
  active: boolean;
  /** Essays that they must not be given, such as those with their own class in a column. */
  exclusions: { column: string; value: string }[];
  /** Set by a lead: live essays need not wait for the practice round. */
  excused?: boolean;
}

/** Practice, check and anchor essays have a known score and stay out of agreement figures. */
export const ESSAY_USES = ['corpus', 'practice', 'check', 'anchor'] as const;
export type EssayUse = (typeof ESSAY_USES)[number];

export interface Essay {
  /** The id that it came with. It may name the student, so readers get `number` instead. */
  id: string;
  number: number;
  /** The shard that holds its text. */
  shard: string;
  /** A hash of the text that ignores case and spacing, shared by duplicates. */
  fingerprint: string;
  words: number;
  /** A key into the prompts. */
  prompt?: string;
  set?: string;
  fold?: number;
  student?: string;
  /** Any other columns that it came with, for filters, exclusions and subgroups. */
  columns: [name: string, value: string][];
  layout: Layout;
  /** Names that readers are not shown, in order. */
  masked?: readonly Range[];
  /** The same for all its readers. */
  suggested: Labelling;
  /** `rules`, `learned`, or `carried` if the boundaries have moved under its suggestions. */
  labeller: string;
  /** For each unit that the labeller that learns has labelled. It may have learned more since. */
  reasons?: Partial<Record<UnitKind, (Reason | null)[]>>;
  use: EssayUse;
}

/** Clues are numbers: see shared/labelling/learned/clues.ts. */
export type Reason = [percent: number, runnerUp: string, ...clues: number[]];

/** Human labels by `start-end` of the text that they cover. */
export type Marks = Record<string, Mark>;

export interface Mark {
  label: string;
  /** What was on offer when they chose; absent if nothing was. */
  suggested?: string;
}

export const READ_KINDS = ['live', 'practice', 'check', 'reread'] as const;
export type ReadKind = (typeof READ_KINDS)[number];

/** One person's work on one essay, from its assignment to its submission. */
export interface Read {
  essay: string;
  reader: string;
  kind: ReadKind;
  /** Only a submitted read counts towards gold, agreement and training. */
  status: 'assigned' | 'started' | 'submitted';
  /** Its place in the reader's queue, if it was assigned. */
  order?: number;
  skippedAt?: number;
  submittedAt?: number;
  /** By trait key. */
  scores: Record<string, number>;
  code?: Code;
  marks: Record<UnitKind, Marks>;
  note?: string;
  flag?: { kind: Flag; note: string; handled?: boolean };
  /** The labeller whose suggestions come with this read; absent if none do. */
  labeller?: string;
  guideline?: number;
  activeMs: number;
  /** Set once they change that part after seeing someone else's judgment or a model's score. */
  notBlind?: { scores?: boolean; labels?: boolean };
  sawAdvice?: boolean;
}

/** A gold score that someone decided or imported. It overrides the trait's rule. */
export interface Decision {
  essay: string;
  trait: string;
  value: number | Code;
  reason?: string;
  /** Absent if it was imported. */
  by?: string;
  /** The reads that it settled, by reader. It is stale once they differ. Absent if it stands alone. */
  basis?: [reader: string, value: number | Code][];
  /** Whoever decided had been shown a model's score, so a model's gain on it is circular. */
  advised?: boolean;
}

/** Gold labels that someone decided or imported, for one essay. */
export interface LabelDecisions {
  marks: Record<UnitKind, Record<string, DecidedMark>>;
}

export interface DecidedMark {
  label: string;
  reason?: string;
  by?: string;
  /** The readers' labels that it settled, sorted. Absent if it stands alone. */
  basis?: string;
  /** If it came from relabelling search results: when, and the decision that undoing brings back. */
  batch?: { time: number; replaced?: DecidedMark };
}

/** What a person has been shown of an essay, beyond their own work. */
export interface Sighting {
  judgments?: boolean;
  advice?: boolean;
}

/** Where a person stopped reading. */
export interface Place {
  essay: string;
  kind: UnitKind;
  index: number;
  /** While a project is shared, an open essay on someone's screen is kept for them until then. */
  heldUntil?: number;
  /** Their latest save: the page that sent it, and how many that page had sent by then. */
  lastSave?: { page: string; number: number };
}

/** The link that lets a person in from another machine. */
export interface Invitation {
  /** SHA-256 of its secret. */
  hash: string;
  time: number;
}

/** All that is left of an erased essay. */
export interface Erasure {
  time: number;
  /** Set once nothing of it is stored any more. */
  isSwept?: boolean;
}

/** Every table, by the shape of its rows. The comments give each table's keys. */
export interface Rows {
  /** The one key `project`. */
  settings: Settings;
  traits: Trait;
  /** `sentence` and `paragraph`. */
  schemes: Scheme;
  /** The one key `project`, once someone has edited the built-in rules. */
  rules: Rules;
  /** The version. */
  guidelines: Guideline;
  people: Person;
  prompts: { text: string };
  essays: Essay;
  /** `essay/reader`. */
  reads: Read;
  /** `essay/trait`. */
  decisions: Decision;
  /** The essay. */
  labelDecisions: LabelDecisions;
  /** `essay/person`. */
  sightings: Sighting;
  /** The person. */
  places: Place;
  /** The person. */
  invitations: Invitation;
  runs: Run;
  /** The trait. */
  models: CurrentModel;
  /** The trait. */
  modelDuties: ModelDuties;
  /** `essay/trait`. */
  opinions: Opinion;
  /** `imagery`, `age` and `emotion`. */
  norms: NormFile;
  /** `essay/reader`. */
  packetReads: PacketRead;
  /** The person. */
  packetReaders: PacketReader;
  /** The one key `packet`, in a reader's copy only. */
  origin: Origin;
  /** `essay/trait` for a score, `essay/kind/start-end` for a label. */
  reviews: Review;
  batches: Batch;
  versions: FrozenVersion;
  studies: Study;
  /** The essay. */
  erasures: Erasure;
}
