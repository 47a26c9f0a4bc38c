import { newTrait } from '#shared/domain/defaults';
import { resolve } from '#shared/domain/resolution';
import { DEFAULT_SCALE, parseScale, roundToScale } from '#shared/domain/scale';
import { finalScale } from '#shared/domain/traitScales';
import fc from 'fast-check';
import { expect, test } from 'vitest';

function resolved(scores: number[], changes: object = {}) {
  const trait = newTrait('organization', 0);
  const resolution = { ...trait.resolution, ...changes };
  const result = resolve(
    scores,
    resolution,
    trait.scale,
    finalScale({ ...trait, resolution }, undefined),
  );
  return 'score' in result ? result.score : result.needs;
}

const third = { whenApart: 'thirdRead' };

test.each([
  [[2.5], {}, 2.5],
  [[3, 3.5], {}, 3.25],
  [[2.5, 3.5], {}, 'adjudicator'],
  [[2.5, 3.5], { closeSteps: 2 }, 3],
  [[3, 3.5], { closeSteps: 0 }, 'adjudicator'],
  [[3, 3.5], { between: 'up' }, 3.5],
  [[3, 3.5], { between: 'down' }, 3],
  [[3, 3.5], { between: 'adjudicator' }, 'adjudicator'],
  [[3, 3], { between: 'adjudicator' }, 3],
  [[3, 3.5], { whenClose: 'higher' }, 3.5],
  [[3, 3.5], { whenClose: 'sum' }, 6.5],
  [[3], { whenClose: 'sum' }, 6],
  [[2, 2.5], { cutScore: 2.5 }, 'adjudicator'],
  [[2.5, 3], { cutScore: 2.5 }, 2.75],
  [[2, 3.5], third, 'thirdRead'],
  [[2, 3.5, 3], third, 3.25],
  [[2, 3.5, 3], { ...third, whenClose: 'sum' }, 6.5],
  [[2, 3, 2.5], third, 2.5],
  [[2, 3, 2.5], { ...third, thirdReadTie: 'higher' }, 2.75],
  [[2, 3, 2.5], { ...third, thirdReadTie: 'adjudicator' }, 'adjudicator'],
  [[1, 4, 2.5], third, 'adjudicator'],
  [[2, 2.5, 3], { ...third, cutScore: 2.5 }, 2.75],
])('%j under %j gives %s', (scores, rule, expected) => {
  expect(resolved(scores, rule)).toBe(expected);
});

test('the order of the reads never matters, and gold lies among the scores', () => {
  const scores = fc.array(
    fc.integer({ min: 2, max: 8 }).map((n) => n / 2),
    { minLength: 1, maxLength: 4 },
  );
  const rule = fc.record({
    closeSteps: fc.nat(3),
    whenClose: fc.constantFrom('mean', 'higher'),
    whenApart: fc.constantFrom('thirdRead', 'adjudicator'),
    between: fc.constantFrom('keep', 'up', 'down'),
  });
  fc.assert(
    fc.property(scores, rule, (scores, rule) => {
      const gold = resolved(scores, rule);
      expect(resolved([...scores].reverse(), rule)).toBe(gold);
      return (
        typeof gold === 'string' || (gold >= Math.min(...scores) && gold <= Math.max(...scores))
      );
    }),
    { seed: 1 },
  );
});

test('quarter points round up as often as down', () => {
  const quarters = [1.25, 1.75, 2.25, 2.75, 3.25, 3.75];
  expect(quarters.map((value) => roundToScale(DEFAULT_SCALE, value))).toEqual([1, 2, 2, 3, 3, 4]);
});

test.each(['1:4', '4:1:1', '1:4:0', '1:4:0.7', 'a:b:c', '0:1000000:1'])(
  '%s is no scale',
  (text) => {
    expect(() => parseScale(text)).toThrow(/scale|Steps/);
  },
);
