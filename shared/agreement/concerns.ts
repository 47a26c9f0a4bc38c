/**
 * When a reader's habit is worth a word. It must be large enough to matter, and too large for
 * chance once it is allowed for that every reader is being looked at.
 */
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { median } from 'es-toolkit';
import { Z95 } from '../math/intervals';
import { ENOUGH_READS, type ReaderProfile } from './profiles';

export type ConcernKind = 'harsh' | 'lenient' | 'erratic' | 'drift' | 'narrow' | 'fast' | 'checks';

export interface Concern {
  kind: ConcernKind;
  reader: string;
  /** Points for severity and drift, a ratio for noise, spread and pace, a share for checks. */
  size: number;
}

/** For each habit, the chance of wrongly naming anyone in a sound team. Drift is hardest to see. */
const FALSE_ALARMS = { severity: 0.01, erratic: 0.01, narrow: 0.01, drift: 0.02 };
/** Gaps are in standard deviations of the scores, so that they suit any scale. */
const MATTERS = { gap: 0.3, drift: 0.45, infit: 1.5, spread: 0.7, pace: 2.5 };
const ENOUGH_TO_COMPARE = 10;

/** The chance of a mean square this large, by Wilson and Hilferty's cube root. */
function meanSquareP(meanSquare: number, reads: number): number {
  const variance = 2 / (9 * reads);
  return tCdf(-(Math.cbrt(meanSquare) - 1 + variance) / Math.sqrt(variance), reads);
}

export function concernsOf(
  profiles: ReaderProfile[],
  scoreSd: number,
  passShare: number,
): Concern[] {
  const modelled = profiles.filter(({ severity }) => severity.value !== null);
  const isRare = (p: number, habit: keyof typeof FALSE_ALARMS) =>
    p * profiles.length < FALSE_ALARMS[habit];
  const timed = profiles.filter(({ pace }) => pace && pace.essays >= ENOUGH_TO_COMPARE);

  return profiles.flatMap((profile) => {
    const { reader, shared, severity, infit, drift, spread, pace, checks } = profile;
    const found: Concern[] = [];
    const raise = (kind: ConcernKind, size: number) => found.push({ kind, reader, size });

    if (severity.value !== null && shared >= ENOUGH_TO_COMPARE) {
      // The average reader includes them, so they lie further from the others than from it.
      const gap = (Math.abs(severity.value) * modelled.length) / (modelled.length - 1);
      const t = (Math.abs(severity.value) * Z95) / (severity.high! - severity.value);
      if (gap >= MATTERS.gap * scoreSd && isRare(2 * tCdf(-t, shared - 1), 'severity'))
        raise(severity.value > 0 ? 'harsh' : 'lenient', gap);
    }
    // Between two readers nothing says whose the noise is.
    if (infit && modelled.length > 2 && shared >= ENOUGH_READS)
      if (infit >= MATTERS.infit && isRare(meanSquareP(infit, shared), 'erratic'))
        raise('erratic', Math.sqrt(infit));
    if (drift && Math.abs(drift.points) >= MATTERS.drift * scoreSd && isRare(drift.p, 'drift'))
      raise('drift', drift.points);
    if (spread && spread.ratio <= MATTERS.spread && isRare(spread.p / 2, 'narrow'))
      raise('narrow', spread.ratio);
    if (pace && timed.includes(profile) && timed.length > 1) {
      const others = timed.filter((other) => other !== profile);
      const times = pace.wordsPerMinute / median(others.map((other) => other.pace!.wordsPerMinute));
      if (times >= MATTERS.pace) raise('fast', times);
    }
    if (checks && checks.close.high! < passShare) raise('checks', checks.close.value!);
    return found;
  });
}
