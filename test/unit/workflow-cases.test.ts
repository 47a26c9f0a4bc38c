/** Faults that have been reported against other tools, each with the right result. */
import { describe, expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { LEAD, projectWith, recordsFile } from '../support/core';

const parse = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('blindness', () => {
  const SECRET = 'a-note-that-must-not-travel';

  async function scoredByAna(role: string) {
    const project = await projectWith(
      madeUpEssays(2, () => ({ student: 'Zofia Quill', text: 'I am Zofia Quill. I like plans.' })),
      ['Ana', 'Ben'],
    );
    await project.lead('team.update', { person: 'Ben', role });
    await project.lead('team.assign', { readers: ['Ana', 'Ben'], reads: 2 });
    const essay = project.keyOf('e1');
    await project.score('Ana', essay, 3.5, { note: SECRET });
    return { ...project, essay, ben: project.as('Ben') };
  }

  test('a reader gets nothing of another’s read, and no student’s name', async () => {
    const { ben, essay } = await scoredByAna('reader');
    const replies = [await ben('annotate.open', { essay })];
    await ben('annotate.save', { essay, change: { note: 'mine' } });
    replies.push(await ben('project.overview'), await ben('essays.list'));
    expect(JSON.stringify(replies)).not.toMatch(
      new RegExp(`3\\.5|${SECRET}|"e1"|zofia|quill`, 'i'),
    );
    for (const probe of [
      { score: 3.5 },
      { status: 'single' },
      { search: 'quill' },
      { search: 'e1' },
    ])
      expect((await ben('essays.list', probe)).total).toBe(0);
    for (const method of ['essays.get', 'essays.history', 'adjudicate.open'])
      await expect(ben(method, { essay })).rejects.toMatchObject({ code: 'forbidden' });
    await expect(ben('essays.export')).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('nor does a lead who has been assigned the essay, until they submit', async () => {
    const { ben, essay, score } = await scoredByAna('lead');
    const replies = () =>
      Promise.all([
        ben('essays.list', { reveal: true }),
        ben('essays.get', { essay, reveal: true }),
        ben('essays.export'),
      ]).then((all) => JSON.stringify(all));
    expect(await replies()).not.toMatch(new RegExp(`3\\.5|${SECRET}`));
    expect((await ben('essays.list', { score: 3.5 })).total).toBe(0);
    await expect(ben('essays.history', { essay })).rejects.toThrow('yours to read first');
    await score('Ben', essay, 3);
    expect(await replies()).toContain(SECRET);
  });

  test('a score given after seeing another is marked, and one given before is not', async () => {
    const { lead, score, keyOf } = await projectWith(madeUpEssays(2), ['Ana']);
    const [seen, unseen] = [keyOf('e1'), keyOf('e2')];
    await score('Ana', seen, 3);
    await score('Ana', unseen, 3);
    await lead('essays.get', { essay: seen });
    expect((await lead('annotate.open')).reading).toMatchObject({ key: unseen, isBlind: true });
    await score(LEAD, unseen, 2);
    await score(LEAD, seen, 3);
    const isBlind = async (essay: string) =>
      (await lead('essays.get', { essay })).judgments.reads[1].isBlind;
    expect([await isBlind(seen), await isBlind(unseen)]).toEqual([false, true]);
  });
});

test('the second read is not lost, and never goes to the first reader', async () => {
  const { as, score, keyOf } = await projectWith(madeUpEssays(3), ['Ana', 'Ben', 'Cy']);
  for (const id of ['e1', 'e2', 'e3']) await score('Ana', keyOf(id), 3);
  expect(await as('Ana')('annotate.open')).toMatchObject({ done: 3, left: 0 });
  expect(await as('Ben')('annotate.open')).toMatchObject({ done: 0, left: 3 });
  await score('Ben', keyOf('e1'), 3);
  await expect(score('Cy', keyOf('e1'), 3)).rejects.toThrow('not in your queue');
});

test('a decision goes stale when a score under it changes, and history keeps all', async () => {
  const { lead, score, keyOf, trait } = await projectWith(madeUpEssays(1), ['Ana', 'Ben']);
  const essay = keyOf('e1');
  const gold = async () => (await lead('essays.get', { essay })).judgments.gold[0];
  await score('Ana', essay, 2);
  await score('Ben', essay, 3.5);
  expect(await gold()).toMatchObject({ needs: 'adjudicator' });
  const { seen } = await lead('adjudicate.open', { essay });
  const decision = { essay, scores: { [trait()]: 3 }, reason: 'Between', seen };
  await lead('adjudicate.decide', decision);
  expect(await lead('adjudicate.queue')).toEqual([]);

  await score('Ana', essay, 3.5);
  expect(await gold()).toMatchObject({ score: 3, stale: true });
  expect(await lead('adjudicate.queue')).toMatchObject([{ key: essay, stale: true }]);
  await expect(lead('adjudicate.decide', decision)).rejects.toMatchObject({ code: 'conflict' });
  expect((await lead('essays.history', { essay })).flatMap((entry: any) => entry.what)).toEqual([
    'Imported the essay.',
    'Ana submitted organization 2, under guidelines version 1.',
    'Ben submitted organization 3.5, under guidelines version 1.',
    'Decided organization 3. Reason: “Between”',
    'Ana changed organization 2 to organization 3.5.',
  ]);
});

test('edits sent at once, or twice, are each stored once on the right essay', async () => {
  const { as, keyOf, trait, state, reopen, workspace } = await projectWith(madeUpEssays(2), [
    'Ana',
  ]);
  const [first, second] = [keyOf('e1'), keyOf('e2')];
  const unit = state().essays.get(first)!.layout[0][0].join('-');
  const saves = [
    { essay: first, change: { labels: { sentence: { [unit]: 'S' } } } },
    { essay: first, change: { scores: { [trait()]: 2.5 } } },
    { essay: first, change: { submitted: true } },
    { essay: second, change: { scores: { [trait()]: 4 } } },
  ];
  await Promise.all([...saves, ...saves].map((save) => as('Ana')('annotate.save', save)));
  await reopen();
  const { events } = (await workspace.project!.store.readEvents({}))!;
  expect(events.filter(({ action }) => action === 'annotate.save')).toHaveLength(4);
  expect([...state().reads.values()]).toMatchObject([
    {
      essay: first,
      status: 'submitted',
      scores: { [trait()]: 2.5 },
      marks: { sentence: { [unit]: { label: 'S', suggested: 'H' } } },
    },
    { essay: second, status: 'started', scores: { [trait()]: 4 } },
  ]);
});

test('labels that two readers agree on become gold, and the rest is queued', async () => {
  const text = Array.from({ length: 10 }, (_, index) => `This is sentence number ${index}.`).join(
    ' ',
  );
  const { lead, score, keyOf, state } = await projectWith([{ id: 'e1', text }], ['Ana', 'Ben']);
  const essay = keyOf('e1');
  const units = state()
    .essays.get(essay)!
    .layout[0].map((range) => range.join('-'));
  const labelled = (letters: string) => ({
    labels: { sentence: Object.fromEntries(units.map((unit, index) => [unit, letters[index]])) },
  });
  const gold = async () =>
    (await lead('adjudicate.open', { essay })).goldLabels.sentence
      .map(({ label }: any) => label ?? '?')
      .join('');
  await score('Ana', essay, 3, labelled('HMSSEMSSEC'));
  await score('Ben', essay, 3, labelled('HMSSEMSREC'));
  expect(await gold()).toBe('HMSSEMS?EC');
  expect(await lead('adjudicate.queue')).toMatchObject([{ key: essay, scores: 0 }]);

  await lead('adjudicate.decide', { essay, labels: { sentence: { [units[7]]: 'O' } } });
  expect(await gold()).toBe('HMSSEMSOEC');
  expect(await lead('adjudicate.queue')).toEqual([]);
  await score('Ben', essay, 3, labelled('HMSSEMSSEC'));
  expect(await lead('adjudicate.queue')).toMatchObject([{ key: essay, scores: 0 }]);
});

test('an export imports into a new project as the same texts, readers, scores and labels', async () => {
  const first = await projectWith(
    madeUpEssays(4, (index) => ({ prompt: 'Discuss.', set: 'A', fold: index })),
    ['Ana', 'Ben'],
  );
  const { score, keyOf, lead, trait, state, as } = first;
  const unit = state().essays.get(keyOf('e1'))!.layout[1][0].join('-');
  await score('Ana', keyOf('e1'), 3, { labels: { sentence: { [unit]: 'T' } }, note: '=1+1' });
  await score('Ben', keyOf('e1'), 3.5, { flag: { kind: 'worrying', note: 'Look' } });
  await score('Ana', keyOf('e2'), 1);
  await score('Ben', keyOf('e2'), 4);
  await lead('adjudicate.decide', { essay: keyOf('e2'), scores: { [trait()]: 2 }, reason: 'Thin' });
  await as('Ana')('annotate.save', {
    essay: keyOf('e3'),
    change: { code: 'blank', submitted: true },
  });
  await as('Ben')('annotate.save', { essay: keyOf('e4'), change: { scores: { [trait()]: 2 } } });
  const records = parse((await first.owner('essays.export')).text);
  expect(records[0].scores).toEqual({ organization: { Ana: 3, Ben: 3.5, final: 3.25 } });

  const second = await projectWith(records);
  expect(parse((await second.owner('essays.export')).text)).toEqual(records);
  expect(await first.owner('essays.import', { files: [recordsFile(records)] })).toMatchObject({
    added: 0,
    updated: 0,
    differing: 0,
  });
});

test('a save that comes again after a crash does not undo later ones', async () => {
  const { as, keyOf, trait, reopen } = await projectWith(madeUpEssays(2), ['Ana']);
  const [ana, essay] = [as('Ana'), keyOf('e1')];
  const save = (page: string, number: number, score: number) =>
    ana('annotate.save', {
      essay,
      change: { scores: { [trait()]: score } },
      cursor: { kind: 'sentence', index: number },
      serial: { page, number },
    });
  const onDesk = async () => {
    const { work, cursor } = (await ana('annotate.open', { essay })).reading;
    return [work.scores[trait()], cursor.index];
  };
  await save('first', 1, 3);
  await save('first', 2, 3.5);
  await ana('annotate.open', { essay: keyOf('e2') });
  await reopen();
  await save('first', 1, 3);
  expect((await onDesk())[0]).toBe(3.5);
  await save('first', 3, 2);
  expect(await onDesk()).toEqual([2, 3]);
  await save('second', 1, 4);
  expect(await onDesk()).toEqual([4, 1]);
});
