import type { Labelling } from '../../domain/layout';
import type { Scale } from '../../domain/scale';
import type { Groundwork, LabelledEssay } from '../../labelling/learned/labeller';
import type { Context, LearningEssay } from '../system';

/** Which labels the systems see, in training and in testing alike. */
export const ARMS = ['curated', 'rules'] as const;
/** An evaluation can also fit a labeller inside each fold. */
export const EVALUATION_ARMS = [...ARMS, 'learned'] as const;
export type Arm = (typeof EVALUATION_ARMS)[number];

export const ARM_NAMES: Record<Arm, string> = {
  curated: 'People’s labels, and suggestions where there are none',
  rules: 'The rules’ labels only, as in the 2010 paper',
  learned: 'The labels of a labeller that learns inside each fold',
};

export interface ScoredEssay extends LearningEssay {
  key: string;
  fingerprint: string;
  gold: number;
  /** People's blind scores, on the gold scale. */
  ratings: number[];
  set?: string;
  fold?: number;
  /** The labels that it would have if nobody had checked them, where those differ. */
  unchecked?: Labelling;
}

/** What a labeller learns from: essays that people have labelled, scored or not. */
export interface Teaching {
  ground: Groundwork;
  essays: (LabelledEssay & { fingerprint: string })[];
}

/** Essays that share a model. `set` is absent for those that share the trait's own scale. */
export interface Part {
  set?: string;
  scale: Scale;
  essays: ScoredEssay[];
  /** Essays whose readers differ and that wait for a gold score. */
  unsettled?: Pick<ScoredEssay, 'set' | 'ratings'>[];
  /** On the `learned` arm, whose essays get their labels in each fold. */
  teaching?: Teaching;
}

/** A system's context before the scale is known. */
export type Setting = Omit<Context, 'scale'>;

/** The part of a setting that is sent to a worker thread, which supplies the rest. */
export type Choices = Pick<Setting, 'seed' | 'aboutOrder' | 'norms'>;

/** The same setting, whose progress from 0 to 1 covers only a stretch of the job. */
export const stretch = (setting: Setting, from: number, to: number): Setting => ({
  ...setting,
  progress: (share, note) => setting.progress(from + share * (to - from), note),
});

/** Counts equal steps of a job, and gives each step its own stretch of the progress. */
export function stepsOf(progress: Context['progress'], total: number) {
  let done = -1;
  let current = '';
  const within = (share: number, note = current) =>
    progress(Math.min(Math.max(done + share, 0) / total, 1), note);
  return {
    within,
    next(note: string) {
      done++;
      current = note;
      within(0);
    },
  };
}
