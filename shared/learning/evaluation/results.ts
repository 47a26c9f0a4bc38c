import type { UnitKind } from '../../domain/layout';
import type { Scale } from '../../domain/scale';
import type { ErrorMeasure, Figures, Intervals } from './figures';

/** An essay that was tested. */
export interface Tested {
  key: string;
  /** A place in `Predictions.parts`. */
  part: number;
  set?: string;
  fold: number;
  gold: number;
  ratings: number[];
}

/** Every out-of-fold prediction of a run. Each system's lists run alongside `essays`. */
export interface Predictions {
  parts: { set?: string; scale: Scale }[];
  essays: Tested[];
  /** Every essay that was scored twice or more, tested or not. */
  pairs: Pick<Tested, 'part' | 'set' | 'ratings'>[];
  systems: Record<string, { raw: number[]; score: number[] }>;
}

export interface Measured extends Figures {
  intervals: Intervals;
  /** Present where the essays are of more than one set. Those of none have a null name. */
  sets?: ({ set: string | null; scale: Scale } & Figures)[];
}

export interface SystemResult extends Measured {
  system: string;
  /** For each fold of each part, what was chosen on its training essays. */
  details: Record<string, unknown>[];
  /** By the mean size of a training part. */
  curve?: ({ size: number } & Figures)[];
}

/** Two-tailed paired t-tests on the essays' errors. A negative `t`: the first system errs less. */
export type Tests = Record<ErrorMeasure, { t: number; p: number }>;

export interface Comparison extends Tests {
  a: string;
  b: string;
}

export interface TellingSubsequence {
  kind: UnitKind;
  labels: string;
  /** In bits. */
  gain: number;
  meanWith: number;
  meanWithout: number;
  count: number;
}

export interface Results {
  systems: SystemResult[];
  /** The first two blind scores of each essay that has them, one against the other. */
  humans?: Measured;
  comparisons: Comparison[];
  /** In all the scored essays of the largest part: a description, which no system was given. */
  telling?: { part: number; subsequences: TellingSubsequence[] };
}
