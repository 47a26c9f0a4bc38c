import { essayIndex } from '#shared/log/essayIndex';
import { put, remove, type Edit } from '#shared/log/event';
import { applyEvent, changesFor, emptyState } from '#shared/log/state';
import { seededRandom } from '#shared/math/random';
import { range, sortBy } from 'es-toolkit';
import { expect, test } from 'vitest';

test('an index that follows changes equals one made from nothing, however long it slept', () => {
  const random = seededRandom(1);
  const below = (limit: number) => Math.floor(random() * limit);
  const state = emptyState();
  const apply = (edit: Edit) =>
    applyEvent(state, {
      writer: 'w',
      seq: state.clock,
      clock: state.clock + 1,
      changes: changesFor(state, [edit]),
    } as any);
  const valueOf = (essay: string) =>
    ((state.decisions.get(`${essay}/t`)?.value as number) ?? 0) + state.prompts.size;
  const isIn = (essay: string) => valueOf(essay) % 3 > 0;
  let looks = 0;
  const index = essayIndex(
    (_, essay) => (looks++, isIn(essay) ? [valueOf(essay), [-valueOf(essay)]] : undefined),
  );
  const judge = () => put('decisions', `e${below(600)}/t`, { value: below(9) } as any);
  for (const at of range(600)) apply(put('essays', `e${at}`, {} as any));

  for (const round of range(200)) {
    const others = [
      put('prompts', `p${round}`, { text: '' }),
      remove('essays', `e${below(600)}`),
      put('essays', `e${below(600)}`, { round } as any),
    ];
    if (round % 7 === 0) apply(others[round % 3]);
    for (let left = round % 10 ? below(5) : 900 + below(600); left > 0; left--) apply(judge());
    const expected = sortBy(
      [...state.essays.keys()].filter(isIn).map((essay) => ({ essay })),
      [({ essay }) => -valueOf(essay)],
    ).map(({ essay }) => essay);
    expect(index(state).essays()).toEqual(expected);
    const except = new Map(range(below(400)).map(() => [`e${below(600)}`, true]));
    expect(index(state).essaysBut(except)).toEqual(expected.filter((essay) => !except.has(essay)));
    expect(expected.map(index(state).get)).toEqual(expected.map(valueOf));
  }
  looks = 0;
  apply(put('decisions', `${[...state.essays.keys()][0]}/t`, { value: 99 } as any));
  index(state);
  expect(looks).toBe(1);
  apply(put('runs', 'r', {} as any));
  const [essay, row] = [...state.essays][0];
  apply(put('essays', essay, { ...row, labeller: 'learned' }));
  index(state);
  expect(looks, 'a new run concerns no essay, and new suggestions only their own').toBe(2);
});
