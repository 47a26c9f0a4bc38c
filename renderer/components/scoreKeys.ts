import { describeScale, type Scale } from '#shared/domain/scale';
import { typeScore } from '#shared/domain/typedScore';

/** Digits further apart than this are separate scores. */
const SAME_NUMBER_MS = 1200;

export const isScoreKey = (key: string): boolean => /^[\d.,]$/.test(key);

interface Outcome {
  /** Absent if the score stays as it is; null if there is now none. */
  score?: number | null;
  /** Whether the key went on with a number. */
  continues?: boolean;
  problem?: string;
}

/** Turns number keys into scores, for every screen that takes them. */
export class ScoreKeys {
  private last = { target: '', time: 0 };
  /** The number under way. `earlier` is the score from before its first key. */
  private number: { typed: string; earlier?: number; isRefused?: boolean } = { typed: '' };

  /** `target` names the essay and trait. */
  press(
    { key, timeStamp }: Pick<KeyboardEvent, 'key' | 'timeStamp'>,
    target: string,
    scale: Scale,
    current?: number,
  ): Outcome {
    const isRecent = target === this.last.target && timeStamp - this.last.time < SAME_NUMBER_MS;
    this.last = { target, time: timeStamp };
    if (!isRecent || !this.number.typed) this.number = { typed: '', earlier: current };
    const { typed, earlier, isRefused } = this.number;
    // The half can be added at any time.
    const before = /\d/.test(key) || typed ? typed : String(current ?? '');
    const result = isRefused ? undefined : typeScore(before, key, scale);
    if (result) {
      this.number.typed = result.typed;
      return { score: result.score, continues: isRecent && result.typed.length > 1 };
    }
    const range = `Scores run from ${describeScale(scale)}.`;
    if (!typed) return { problem: range };
    // No part of a wrong number may stay: 25 on a scale to 20 is neither 2 nor 5.
    this.number = { typed: typed + key, earlier, isRefused: true };
    const problem = `${typed}${key} is not a score. ${range}`;
    return { score: earlier ?? null, continues: true, problem };
  }
}
