import { countBy, groupBy, range, uniq } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { LEAD, projectWith } from '../support/core';

const graders = (size: number) => range(size).map((index) => `G${index}`);

function readsIn(state: any) {
  const reads = [...state.reads.values()].map((read: any) => ({
    ...read,
    essay: state.essays.get(read.essay),
    reader: state.people.get(read.reader).name,
  }));
  const loads = Object.values(countBy(reads, (read) => read.reader));
  const byEssay = Object.values(groupBy(reads, (read) => read.essay.id));
  return { reads, loads, byEssay, spread: Math.max(...loads) - Math.min(...loads) };
}

function isOneNetwork(byEssay: any[][], readers: string[]) {
  const reached = new Set([readers[0]]);
  for (let pass = 0; pass < readers.length; pass++)
    for (const reads of byEssay)
      if (reads.some(({ reader }) => reached.has(reader)))
        reads.forEach(({ reader }) => reached.add(reader));
  return reached.size === readers.length;
}

describe('assignment', () => {
  test.each([
    [600, 12, 2, 0],
    [12, 12, 2, 0],
    [100, 4, 1, 0.2],
    [50, 5, 3, 0],
  ])(
    '%d essays, %d readers, %d reads, %d extra: even and linked',
    async (size, people, reads, extraShare) => {
      const { lead, state } = await projectWith(madeUpEssays(size));
      const input = { readers: graders(people), reads, extraShare };
      await lead('team.assign', input);
      const { byEssay, spread } = readsIn(state());
      expect(byEssay).toHaveLength(size);
      expect(byEssay.filter((ofEssay) => ofEssay.length === reads + 1)).toHaveLength(
        size * extraShare,
      );
      expect(byEssay.flat()).toHaveLength(size * (reads + extraShare));
      expect(spread).toBeLessThanOrEqual(1);
      expect(isOneNetwork(byEssay, input.readers)).toBe(true);
      expect((await lead('team.assign', input)).reads).toBe(0);
    },
  );

  test('every pair shares about as many essays, and queues are in a random order', async () => {
    const { lead, state } = await projectWith(madeUpEssays(600));
    await lead('team.assign', { readers: graders(12), reads: 2 });
    const { byEssay, reads } = readsIn(state());
    const shared = Object.values(
      countBy(byEssay, (pair) =>
        pair
          .map(({ reader }) => reader)
          .sort()
          .join(),
      ),
    );
    expect(shared).toHaveLength(66);
    expect(Math.min(...shared)).toBeGreaterThanOrEqual(6);
    const queue = reads.filter(({ reader }) => reader === 'G0').sort((a, b) => a.order - b.order);
    const rises = queue.filter(
      (read, at) => at && read.essay.number > queue[at - 1].essay.number,
    ).length;
    expect(Math.abs(rises - 50)).toBeLessThan(12);
  });

  test('the same seed gives the same assignment, and a preview stores nothing', async () => {
    const pairs = async (seed: number) => {
      const { lead, state } = await projectWith(madeUpEssays(20));
      await lead('team.assign', { readers: graders(4), reads: 2, seed, preview: true });
      expect([state().reads.size, state().people.size]).toEqual([0, 1]);
      await lead('team.assign', { readers: graders(4), reads: 2, seed });
      return readsIn(state()).reads.map(({ essay, reader }) => essay.id + reader);
    };
    expect(await pairs(1)).toEqual(await pairs(1));
    expect(await pairs(1)).not.toEqual(await pairs(2));
  });

  test('exclusions hold, also when someone drops out', async () => {
    const essays = madeUpEssays(60, (index) => ({ columns: { Teacher: `g${index % 4} ` } }));
    const { lead, state, as, score } = await projectWith(essays, graders(4));
    for (const person of graders(4))
      await lead('team.update', { person, exclusions: [{ column: 'teacher', value: person }] });
    await lead('team.assign', { readers: graders(4), reads: 2 });
    expect(readsIn(state()).spread).toBeLessThanOrEqual(1);
    await score('G3', (await as('G3')('annotate.open')).reading.key, 3);

    expect(await lead('team.update', { person: 'G3', active: false })).toMatchObject({
      unfilled: 0,
    });
    const { reads, byEssay } = readsIn(state());
    expect(reads.filter(({ reader }) => reader === 'G3')).toMatchObject([{ status: 'submitted' }]);
    expect(uniq(byEssay.map((ofEssay) => ofEssay.length))).toEqual([2]);
    expect(
      reads.filter(({ essay, reader }) => essay.columns[0][1].trim() === reader.toLowerCase()),
    ).toEqual([]);
    await expect(as('G3')('annotate.open')).rejects.toThrow('left this project');
  });

  test('too few readers is an error, and single reads are not called linked', async () => {
    const { lead } = await projectWith(madeUpEssays(6));
    await expect(lead('team.assign', { readers: ['A', ' a'], reads: 2 })).rejects.toThrow(
      'at least 2 readers',
    );
    expect(await lead('team.assign', { readers: ['A', 'B'], reads: 1 })).toMatchObject({
      linked: false,
    });
  });

  test('both readers of an essay get suggestions, or neither does', async () => {
    const { lead, as, state } = await projectWith(madeUpEssays(100));
    await lead('team.assign', { readers: ['A', 'B'], reads: 2, unaidedShare: 0.3 });
    const aided = (person: string) =>
      Promise.all(
        [...state().essays.keys()].map(
          async (essay) => !!(await as(person)('annotate.open', { essay })).reading.suggestions,
        ),
      );
    const forA = await aided('A');
    expect(await aided('B')).toEqual(forA);
    expect(Math.abs(forA.filter((is) => !is).length - 30)).toBeLessThan(12);
  });
});

describe('calibration', () => {
  async function withKnown(use: string, known: number, live: number) {
    const essays = madeUpEssays(known + live, (index) =>
      index < known ? { use, scores: { organization: { final: 3 } } } : {},
    );
    const project = await projectWith(essays, ['Ana']);
    const open = (input = {}) => project.as('Ana')('annotate.open', input);
    return { ...project, open };
  }

  test('practice comes first, gives feedback only afterwards, and gates the live essays', async () => {
    const { open, score, lead, keyOf } = await withKnown('practice', 5, 3);
    async function practise(scores: number[]) {
      for (const given of scores) {
        const { reading } = await open();
        expect(reading.isPractice).toBe(true);
        expect(reading.feedback).toBeUndefined();
        await score('Ana', reading.key, given);
        expect((await open({ essay: reading.key })).reading.feedback).toMatchObject([
          { given, known: 3 },
        ]);
      }
      return open();
    }
    expect(await practise([3, 3.5, 2.5, 2, 4])).toMatchObject({
      left: 0,
      practice: { status: 'failed', close: 3 },
    });
    await expect(score('Ana', keyOf('e6'), 3)).rejects.toThrow('not in your queue');
    await expect(score('Ana', keyOf('e5'), 3)).rejects.toThrow('cannot be changed');
    await lead('team.repeatPractice', { person: 'Ana' });
    expect(await practise([3, 3.5, 2.5, 3, 4])).toMatchObject({
      left: 3,
      practice: { status: 'passed' },
    });
    expect((await lead('essays.get', { essay: keyOf('e5') })).judgments.gold[0]).toMatchObject({
      score: 3,
      source: 'imported',
    });
  });

  test('check essays are spread through the queue and look like any other', async () => {
    const { open, score, lead, state } = await withKnown('check', 4, 40);
    const checkedAt: number[] = [];
    for (let turn = 0, desk; (desk = await open()).reading; turn++) {
      expect(JSON.stringify(desk)).not.toMatch(/check/i);
      if (state().essays.get(desk.reading.key)!.use === 'check')
        checkedAt.push(turn - checkedAt.length);
      await score('Ana', desk.reading.key, checkedAt.length > 2 ? 4 : 3);
    }
    expect(checkedAt.map((turn) => Math.floor(turn / 10))).toEqual([0, 1, 2, 3]);
    expect((await lead('team.board')).members[1]).toMatchObject({
      done: 40,
      checks: { scores: 4, close: 2 },
    });
  });
});

describe('set-up', () => {
  test('a scale cannot change from under a score, and decisions follow a change to sums', async () => {
    const { lead, score, keyOf, trait, state } = await projectWith(madeUpEssays(1), ['Ana']);
    const essay = keyOf('e1');
    await score('Ana', essay, 2.5);
    await lead('adjudicate.decide', { essay, scores: { organization: 3 } });
    const change = (changes: object) => lead('setup.trait', { trait: trait(), ...changes });
    await expect(change({ scale: { min: 1, max: 4, step: 1 } })).rejects.toThrow(
      'Essay 0001 has the score 2.5',
    );
    await change({ scale: { min: 1, max: 6, step: 0.5 } });
    await change({ resolution: { ...state().traits.get(trait())!.resolution, whenClose: 'sum' } });
    expect((await lead('essays.get', { essay })).judgments.gold[0]).toMatchObject({
      score: 6,
      scale: { min: 2, max: 12 },
    });
    await expect(lead('setup.removeTrait', { trait: trait() })).rejects.toThrow('has scores');
  });

  test('a removed label reads as its heir, its letter is free again, and the judgment is kept', async () => {
    const { lead, score, keyOf, state } = await projectWith(madeUpEssays(1), ['Ana']);
    const essay = keyOf('e1');
    const unit = state().essays.get(essay)!.layout[0][0].join('-');
    await score('Ana', essay, 3, { labels: { sentence: { [unit]: 'O' } } });
    const without = (...ids: string[]) =>
      state()
        .schemes.get('sentence')!
        .labels.filter(({ id, mergedInto }) => !mergedInto && !ids.includes(id));
    const exportedLabel = async () =>
      JSON.parse((await lead('essays.export')).text).reads.Ana.spans[0].label;
    const other = { letter: 'o', name: 'Other', definition: '', colour: '#000000' };

    await expect(lead('setup.scheme', { kind: 'sentence', labels: without('O') })).rejects.toThrow(
      'Solution should read as',
    );
    await lead('setup.scheme', {
      kind: 'sentence',
      labels: [...without('O'), other],
      remap: { O: 'R' },
    });
    expect(await exportedLabel()).toBe('R');
    await lead('setup.scheme', { kind: 'sentence', labels: without('R'), remap: { R: 'E' } });
    expect(await exportedLabel()).toBe('E');
    expect([...state().reads.values()][0].marks.sentence[unit].label).toBe('O');
  });

  test('the last lead cannot step down, and names stay distinct', async () => {
    const { lead } = await projectWith([], ['Ana']);
    await expect(lead('team.update', { person: LEAD, role: 'reader' })).rejects.toThrow(
      'needs a lead',
    );
    await expect(lead('team.add', { names: ['ANA '] })).rejects.toThrow('is taken');
    await expect(lead('team.add', { names: ['Final'] })).rejects.toThrow('another name');
  });
});
