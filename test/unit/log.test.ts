import { applyPatch, diff } from '#shared/log/patch';
import { fromSnapshot, toSnapshot } from '#shared/log/snapshot';
import { fold } from '#shared/log/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const { row } = fc.letrec<any>((tie) => ({
  row: fc.dictionary(
    fc.constantFrom('a', 'b', 'c', 'constructor'),
    fc.oneof({ maxDepth: 3 }, fc.integer(), fc.array(fc.string()), tie('row')),
    { noNullPrototype: true },
  ),
}));
const stored = (value: unknown) => JSON.parse(JSON.stringify(value));

test('a stored patch turns any row into any other, and leaves the first alone', () => {
  fc.assert(
    fc.property(row, row, (before, after) => {
      const original = JSON.stringify(before);
      expect(stored(applyPatch(before, stored(diff(before, after) ?? {})))).toEqual(stored(after));
      expect(JSON.stringify(before)).toBe(original);
    }),
    { seed: 1, numRuns: 300 },
  );
});

const event = (
  writer: string,
  clock: number,
  patch: object | null,
  supersedes?: string[],
): any => ({
  writer,
  seq: clock,
  clock,
  changes: [{ table: 'people', key: 'p', patch, supersedes }],
});
const created = event('a', 1, { name: 'Ana', role: 'reader' });

test('two events that supersede the same one are a conflict until a third supersedes both', () => {
  const rivals = [
    created,
    event('a', 2, { name: 'Anna' }, ['a:1']),
    event('b', 2, { role: 'lead' }, ['a:1']),
  ];
  const state = fold([...rivals].reverse());
  expect(state.people.get('p')).toEqual({ name: 'Anna', role: 'lead' });
  expect(state.heads.get('people/p')).toEqual(['a:2', 'b:2']);
  expect(fold([...rivals, event('b', 3, {}, ['a:2', 'b:2'])]).heads.get('people/p')).toEqual([
    'b:3',
  ]);
});

test.each([2, 4])('a removal at clock %d does not erase work that it did not know of', (clock) => {
  const events = [
    created,
    event('a', clock, null, ['a:1']),
    event('b', 3, { name: 'Anna' }, ['a:1']),
  ];
  const early = fold(events.filter((one) => one.clock < 3));
  const resumed = fold(
    events.filter((one) => one.clock >= 3),
    fromSnapshot(stored(toSnapshot(early))),
  );
  for (const state of [fold(events), resumed])
    expect(state.people.get('p')).toEqual({ name: 'Anna', role: 'reader' });
});
