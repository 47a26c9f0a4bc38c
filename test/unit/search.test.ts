import { goldLabels } from '#shared/domain/goldLabels';
import { fromSnapshot, toSnapshot } from '#shared/log/snapshot';
import { seededRandom } from '#shared/math/random';
import { describe, expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { projectWith } from '../support/core';

// The rules give H / M E C / C, and the outline IBC. The middle sentences lie at:
const [FIRSTLY, EXAMPLE, HOWEVER] = ['30-53', '54-82', '83-107'];

async function corpus() {
  const backwards = {
    paragraphSpans: [
      { start: 0, end: 28, label: 'C' },
      { start: 109, end: 140, label: 'I' },
    ],
  };
  const project = await projectWith(
    madeUpEssays(3, (at) => (at === 2 ? backwards : {})),
    ['Ana', 'Ben'],
  );
  const { score, keyOf, state } = project;
  await score('Ana', keyOf('e1'), 3, {
    labels: { sentence: { '0-28': 'P', [FIRSTLY]: 'M', [EXAMPLE]: 'E' } },
  });
  await score('Ben', keyOf('e1'), 3, { labels: { sentence: { [EXAMPLE]: 'U' } } });
  const patternOf = (target, conditions) => ({
    target,
    conditions: conditions.map(([test, value, not]) => ({ test, value, not })),
  });
  const find = async (target, ...conditions) =>
    (await project.lead('search.find', { pattern: patternOf(target, conditions) })).hits
      .map(({ essay, index }) => `${state().essays.get(essay)!.id}.${index}`)
      .join(' ');
  const gold = (id, kind: any = 'sentence') =>
    goldLabels(state(), keyOf(id), kind)
      .map(({ label }) => label ?? '.')
      .join('');
  return { ...project, patternOf, find, gold };
}

describe('search', () => {
  test('by sequence, words, person and standing', async () => {
    const { find } = await corpus();
    expect(await find('paragraph', ['label', 'C'], ['later', 'I'])).toBe('e3.0');
    expect(await find('paragraph', ['label', 'I'], ['earlier', 'C'])).toBe('e3.2');
    expect(await find('essay', ['sentences', 'H', true])).toBe('e1.0');
    expect(await find('essay', ['paragraphs', 'CBI'])).toBe('e3.0');
    expect(await find('sentence', ['next', 'EC'], ['previous', 'H'])).toBe('e2.1 e3.1');
    expect(await find('sentence', ['within', 'B'], ['endsParagraph'], ['words', 'COST*'])).toBe(
      'e1.3 e2.3 e3.3',
    );
    expect(await find('sentence', ['words', 'plan 2, (nothing), la'])).toBe('e2.0');
    expect(await find('sentence', ['opening', 'it'])).toBe('');
    expect(await find('sentence', ['words', 'however it'], ['by', 'Ana'])).toBe('');
    expect(await find('sentence', ['by', 'Ben'])).toBe('e1.2');
    expect(await find('sentence', ['suggested', 'H'], ['label', 'H', true])).toBe('e1.0');
    for (const [standing, hits] of [
      ['changed', 'e1.0'],
      ['confirmed', 'e1.1'],
      ['disputed', 'e1.2'],
    ])
      expect(await find('sentence', ['standing', standing])).toBe(hits);
    await expect(find('essay', ['label', 'H'])).rejects.toThrow('cannot be asked of essays');
  });

  test('pages through every result once', async () => {
    const { lead } = await projectWith(madeUpEssays(40));
    const pattern = { target: 'sentence', conditions: [{ test: 'within', value: 'B' }] };
    const pages = await Promise.all(
      [0, 50, 100].map((offset) => lead('search.find', { pattern, offset })),
    );
    expect(pages.map(({ hits }) => hits.length)).toEqual([50, 50, 20]);
    expect(new Set(pages.flatMap(({ hits }) => hits.map(({ id }) => id))).size).toBe(120);
  });

  test('keeps blind what the caller has yet to read, and records what it shows', async () => {
    const { lead, as, find, keyOf, state, patternOf } = await corpus();
    await lead('annotate.save', { essay: keyOf('e3'), change: { note: 'Begun' } });
    expect(await find('paragraph', ['label', 'C'], ['later', 'I'])).toBe('');
    const pattern = patternOf('sentence', [['label', 'M']]);
    const { withheld, essays } = await lead('search.find', { pattern });
    expect([withheld, essays]).toEqual([{ assigned: 1, queued: 1 }, [keyOf('e1')]]);
    expect([...state().sightings.keys()].map((key) => key.split('/')[0])).toEqual([keyOf('e1')]);
    expect((await lead('search.preview', { pattern, reveal: true })).essays).toBe(2);
    await expect(as('Ana')('search.find', { pattern })).rejects.toThrow('Only a lead');
  });

  test('relabels what was previewed, and one undo takes it back after a restart', async () => {
    const { lead, keyOf, gold, patternOf, reopen, state, score } = await corpus();
    const labels = { sentence: { [FIRSTLY]: 'T' }, paragraph: {} };
    await lead('adjudicate.decide', { essay: keyOf('e3'), scores: {}, labels });
    const before = structuredClone([...state().labelDecisions]);
    const choice = {
      pattern: patternOf('sentence', [['words', 'firstly']]),
      except: [`${keyOf('e2')}/1`],
    };
    const stale = await lead('search.preview', choice);
    await score('Ben', keyOf('e1'), 3, { labels: { sentence: { [FIRSTLY]: 'M' } } });
    await expect(
      lead('search.relabel', { ...choice, label: 'O', digest: stale.digest }),
    ).rejects.toThrow('have changed');
    const { from, digest } = await lead('search.preview', choice);
    expect(from).toEqual([
      { label: 'M', count: 1, checked: 1 },
      { label: 'T', count: 1, checked: 1 },
    ]);
    await lead('search.relabel', { ...choice, label: 'O', digest });
    expect(['e1', 'e2', 'e3'].map((id) => gold(id))).toEqual(['PO...', '.....', '.O...']);
    await reopen();
    const { undo } = await lead('search.options');
    expect(undo).toMatchObject({ units: 2, label: 'O' });
    await lead('search.undo', { time: undo.time });
    expect([...state().labelDecisions]).toEqual(before);
    expect(await lead('search.options')).not.toHaveProperty('undo');
  });
});

describe('splitting and joining', () => {
  test('labels stay on their text, and come back when a join is undone', async () => {
    const { lead, keyOf, gold, state, score } = await corpus();
    const essay = keyOf('e2');
    const set = (at, kind) => lead('essays.setBreak', { essay, at, kind });
    await score('Ana', essay, 3, {
      labels: { sentence: { [FIRSTLY]: 'T', [HOWEVER]: 'O' }, paragraph: { '30-107': 'R' } },
    });
    await set(39, 'sentence');
    expect(gold('e2')).toBe('.TT.O.');
    expect(state().essays.get(essay)!.suggested.sentences[1]).toBe('MMEC');
    await set(39, 'none');
    // The unlabelled sentence is the longer one.
    await set(54, 'none');
    expect(gold('e2')).toBe('.TO.');
    await set(54, 'sentence');
    expect(gold('e2')).toBe('.T.O.');
    await set(83, 'paragraph');
    expect(gold('e2', 'paragraph')).toBe('.RR.');
    await set(109, 'sentence');
    expect(gold('e2', 'paragraph')).toBe('.RR');
    await set(109, 'paragraph');
    expect([gold('e2'), gold('e2', 'paragraph')]).toEqual(['.T.O.', '.RR.']);
    for (const at of [0, 38, 29, 9999])
      await expect(set(at, 'sentence')).rejects.toThrow('between two words');
  });

  test('a checkpoint gives the same labels, also once the boundaries have moved', async () => {
    const { state, keyOf } = await corpus();
    const restored = fromSnapshot(JSON.parse(JSON.stringify(toSnapshot(state()))));
    const key = keyOf('e1');
    const given = () => goldLabels(restored, key, 'sentence').map(({ given }) => given);
    expect(given()).toEqual(['P', 'M', 'EU', '', '']);
    const essay = restored.essays.get(key)!;
    restored.essays.set(key, { ...essay, layout: essay.layout.slice(1) });
    expect(given()).toEqual(['M', 'EU', '', '']);
  });

  test('after any splits and joins, labelled text still has a label', async () => {
    const { lead, keyOf, state, score, workspace } = await corpus();
    const essay = keyOf('e2');
    await score('Ana', essay, 3, { labels: { sentence: { [FIRSTLY]: 'T', [HOWEVER]: 'O' } } });
    const text = workspace.project!.textOf(essay);
    const starts = [...text.matchAll(/(?<=\s)\S/g)].map(({ index }) => index);
    const random = seededRandom(4);
    const any = (items) => items[Math.floor(random() * items.length)];
    for (let step = 0; step < 120; step++) {
      const breaks = state()
        .essays.get(essay)!
        .layout.flat()
        .slice(1)
        .map(([start]) => start);
      const joins = breaks.length && random() < 0.5;
      await lead('essays.setBreak', {
        essay,
        at: any(joins ? breaks : starts),
        kind: joins ? 'none' : any(['sentence', 'paragraph']),
      });
      const { layout, suggested } = state().essays.get(essay)!;
      expect(suggested.sentences.map((row) => row.length)).toEqual(layout.map((row) => row.length));
      const labels = goldLabels(state(), essay, 'sentence');
      for (const at of [30, 52, 83, 106])
        expect(labels[layout.flat().findIndex(([, end]) => end > at)].label).toBeDefined();
    }
  }, 30_000);
});
