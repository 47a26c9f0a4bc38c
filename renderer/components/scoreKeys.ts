import { describeScale, type Scale } from '#shared/domain/scale';
import { typeScore } from '#shared/domain/typedScore';

/** Digits further apart than this are separate scores. */
const SAME_NUMBER_MS = 1200;

export const isScoreKey = (key: string): boolean => /^[\d.,]$/.test(key);

/** Turns number keys into scores, for every screen that takes them. */
export class ScoreKeys {
  private last = { typed: '', target: '', time: 0 };

  /** `target` names the essay and trait. `continues` is true if the key went on with a number. */
  press({ key, timeStamp }: KeyboardEvent, target: string, scale: Scale, current?: number) {
    const isRecent = target === this.last.target && timeStamp - this.last.time < SAME_NUMBER_MS;
    const typed = isRecent ? this.last.typed : '';
    // The half can be added at any time.
    const before = /\d/.test(key) || typed ? typed : String(current ?? '');
    const result = typeScore(before, key, scale);
    this.last = { typed: result?.typed ?? '', target, time: timeStamp };
    if (!result) return { problem: `Scores run from ${describeScale(scale)}.` };
    return { score: result.score, continues: isRecent && result.typed.length > 1 };
  }
}
