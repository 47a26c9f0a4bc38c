import { parseScale } from '#shared/domain/scale';
import { expect, test } from 'vitest';
import { ScoreKeys } from '../../renderer/components/scoreKeys';

/** A space stands for a pause. */
function typing(scale: string, keys: string) {
  const scoreKeys = new ScoreKeys();
  let [timeStamp, score, problem] = [0, undefined, undefined] as [number, number?, string?];
  for (const key of keys) {
    timeStamp += key === ' ' ? 2000 : 200;
    if (key === ' ') continue;
    const outcome = scoreKeys.press({ key, timeStamp }, 'essay', parseScale(scale), score);
    if (outcome.score !== undefined) score = outcome.score ?? undefined;
    problem = outcome.problem;
  }
  return { score, problem };
}

test.each([
  ['1:4:0.5', '3', 3],
  ['1:4:0.5', '3,', 3.5],
  ['1:4:0.5', '3 .', 3.5],
  ['1:4:0.5', '3.5', 3.5],
  ['1:4:0.5', '3.0', 3],
  ['1:4:0.5', '2,00', 2],
  ['1:4:0.5', '23', 3],
  ['1:4:0.5', '2.53', 3],
  ['1:4:0.5', '73', 3],
  ['1:4:0.5', '4.', 4],
  ['1:4:0.25', '1.75', 1.75],
  ['0:3:0.5', '.', 0.5],
  ['0:3:0.5', '2.50', 2.5],
  ['0:60:1', '42', 42],
  ['0:60:1', '42.0', 42],
  ['0:60:1', '07', 7],
  ['2:12:1', '11', 11],
  ['0:20:1', '25 15', 15],
])('on %s, typing “%s” scores %d', (scale, keys, score) =>
  expect(typing(scale, keys)).toEqual({ score }),
);

test.each([
  ['0:20:1', '25'],
  ['0:20:1', '100'],
  ['0:20:1', '2512'],
  ['0:20:1', '12.5'],
  ['1:6:1', '3.5'],
  ['1:6:1', '10'],
  ['1:4:0.5', '4.5'],
  ['1:4:0.5', '3.4'],
])('on %s, no part of %s is kept, and an earlier score stays', (scale, keys) => {
  expect(typing(scale, keys)).toEqual({
    problem: expect.stringContaining(`${keys} is not a score`),
  });
  expect(typing(scale, `2 ${keys}`).score).toBe(2);
});
