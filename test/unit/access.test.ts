/** Every method of the table, called over the team server by those who must not get through. */
import { METHODS } from '#shared/api/table';
import { expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { LEAD } from '../support/core';
import { sharedProject } from '../support/shared';

type Scene = Awaited<ReturnType<typeof scene>>;
type Rule = (scene: Scene) => { allowed?: object[]; refused?: object[] };

/**
 * What a reader may and may not ask of each method that is open to readers. Every other method is
 * refused to them whole, by its declared access. A new method for readers needs a rule here.
 */
const READER_RULES: Record<string, Rule> = {
  'project.overview': () => ({ allowed: [{}] }),
  'sharing.welcome': () => ({ allowed: [{}] }),
  'annotate.open': ({ done, due, others, anchor }) => ({
    allowed: [{}, { next: true }, { essay: done }, { essay: due }],
    refused: [{ essay: others }, { essay: anchor }],
  }),
  'annotate.ahead': ({ due, others }) => ({ allowed: [{ after: due }, { after: others }] }),
  'annotate.save': ({ done, due, others }) => ({
    allowed: [done, due].map((essay) => ({ essay, change: { note: 'Mine.' } })),
    refused: [
      { essay: others, change: { note: 'Mine.' } },
      { essay: others, cursor: { kind: 'sentence', index: 0 } },
    ],
  }),
  'annotate.anchors': ({ due, others }) => ({ allowed: [{ essay: due }, { essay: others }] }),
  'essays.list': ({ due, others, ben }) => ({
    allowed: [
      {},
      { reveal: true },
      { keys: [due, others] },
      { reader: ben },
      { score: THEIR_SCORE },
      { flagged: true },
      { search: 'Quixley' },
      { search: 'pupil' },
      { sort: 'id' },
      { column: { name: 'student', value: STUDENT } },
    ],
  }),
  'agreement.feedback': () => ({ allowed: [{}] }),
  'packets.copyStatus': () => ({ refused: [{}] }),
  'packets.return': () => ({ refused: [{}] }),
};

const STUDENT = 'Zenobia Quixley';
/** Nobody else gives it. */
const THEIR_SCORE = 1.5;
const HIDDEN = [/Zenobia|Quixley/i, /pupil-\d/, /Room 9B/, /Benedikta/, /private/i];

const namesWith = (wanted: (access: string) => boolean) =>
  Object.entries(METHODS).flatMap(([name, { access }]) => (wanted(access) ? name : []));

/** Ana has read `done` and is yet to read `due`. Benedikta has judged both, and `others`. */
async function scene() {
  const essays = madeUpEssays(4).map(({ text }, index) => ({
    id: `pupil-${index}`,
    text: `${text} So says ${STUDENT}.`,
    student: STUDENT,
    room: 'Room 9B',
    set: index < 2 ? 'hers' : 'not hers',
    scores: index === 3 ? { organization: { final: 4 } } : undefined,
  }));
  const project = await sharedProject(essays, ['Ana', 'Benedikta', 'Cem', 'Gone']);
  const { lead, score, keyOf, state } = project;
  const [done, due, others, anchor] = essays.map(({ id }) => keyOf(id));
  await lead('essays.setUse', { essay: anchor, use: 'anchor' });
  await lead('team.assign', { readers: ['Ana', 'Benedikta'], reads: 2, set: 'hers' });
  await lead('team.assign', { readers: ['Cem', 'Benedikta'], reads: 2, set: 'not hers' });
  const change = { note: 'A private note.', flag: { kind: 'worrying', note: 'A private flag.' } };
  for (const essay of [done, due, others]) await score('Benedikta', essay, THEIR_SCORE, change);
  await score('Ana', done, 3);
  const scores = { [project.trait()]: 2.5 };
  await lead('adjudicate.decide', { essay: done, scores, reason: 'A private reason.' });
  const ben = [...state().people].find(([, { name }]) => name === 'Benedikta')![0];
  return { ...project, done, due, others, anchor, ben };
}

/** What in a reply tells of the student, of the other reader, or of her judgments. */
function leaksIn(reply: unknown, { ben, home }: Scene): string[] {
  const text = JSON.stringify(reply, (key, value) => {
    if (key === 'base64') return Buffer.from(value, 'base64').toString();
    return key === 'rubric' ? undefined : value;
  });
  return [...HIDDEN, /[:[,]1\.5[,}\]]/, new RegExp(ben)]
    .flatMap((pattern) => pattern.exec(text)?.[0] ?? [])
    .concat(text.includes(home) ? home : []);
}

test('each method that a reader can call has a rule', () => {
  const open = namesWith((access) => access === 'reader');
  expect(open.filter((name) => !READER_RULES[name])).toEqual([]);
});

test('the search for leaks finds them in what a lead is shown', async () => {
  const project = await scene();
  const detail = await project.lead('essays.get', { essay: project.done });
  expect(leaksIn(detail, project)).toHaveLength(HIDDEN.length + 2);
});

test('a stranger, a revoked reader and one who has left can call nothing', async () => {
  const project = await scene();
  const { invite, enter, lead, state } = project;
  const [revoked, replaced, gone] = [
    await invite('Ana'),
    await invite('Cem'),
    await invite('Gone'),
  ];
  const stored = [...state().invitations.values()][1].hash;
  const stranger = enter(revoked.link.replace(/join=[\w-]+/, `join=${stored.slice(0, 32)}`));
  expect(await revoked.call('sharing.welcome')).toMatchObject({ name: 'Ana' });
  await lead('sharing.revoke', { person: 'Ana' });
  await invite('Cem');
  await lead('team.update', { person: 'Gone', active: false });
  const { clock } = state();
  for (const caller of [stranger, revoked, replaced, gone]) {
    for (const method of Object.keys(METHODS)) {
      const [input = {}] = READER_RULES[method]?.(project).allowed ?? [];
      const reply = await caller.post(JSON.stringify({ method, input, person: LEAD }));
      expect(reply, method).toEqual({
        status: 401,
        error: { code: 'uninvited', message: expect.any(String) },
      });
    }
    expect((await caller.listen()).status).toBe(401);
  }
  expect(state().clock).toBe(clock);
});

test.each([
  ['reader', ['app', 'anyone', 'lead', 'adjudicator']],
  ['adjudicator', ['app', 'anyone', 'lead']],
  ['lead', ['app', 'anyone']],
])('from another machine, any %s is refused %j, whoever they claim to be', async (role, beyond) => {
  const project = await scene();
  await project.lead('team.update', { person: 'Ana', role });
  const ana = await project.invite('Ana');
  const { clock } = project.state();
  for (const method of namesWith((access) => beyond.includes(access)))
    for (const person of [undefined, LEAD, 'owner']) {
      // “Forbidden”, not “invalid”: the caller is turned away before the input is looked at.
      const reply = await ana.post(JSON.stringify({ method, person, guest: null }));
      expect(reply.error?.code, method).toBe('forbidden');
      expect(leaksIn(reply, project), method).toEqual([]);
    }
  expect(project.state().clock).toBe(clock);
});

test('a lead on another machine is told none of this machine’s paths', async () => {
  const { invite, home } = await scene();
  const lead = await invite(LEAD);
  const replies = [];
  for (const method of Object.keys(METHODS))
    replies.push(await lead.post(JSON.stringify({ method })));
  expect(replies.filter(({ status }) => status === 200).length).toBeGreaterThan(10);
  expect(JSON.stringify(replies)).not.toContain(home);
});

test('a reader gets their own work, and nothing of another’s or of the student', async () => {
  const project = await scene();
  const ana = await project.invite('Ana');
  const { notices } = await ana.listen();
  const theirs = () => [...project.state().readsByReader.get(project.ben)!];
  const before = theirs();
  for (const method of namesWith((access) => access === 'reader')) {
    const { allowed = [], refused = [] } = READER_RULES[method](project);
    expect(allowed.length + refused.length, method).toBeGreaterThan(0);
    for (const input of [...allowed, ...refused])
      for (const person of [undefined, project.ben, LEAD]) {
        const call = JSON.stringify({ method, input, person });
        const reply = await ana.post(call);
        expect('error' in reply, `${call} ${reply.error?.message}`).toBe(refused.includes(input));
        expect(reply.error?.code, call).not.toBe('internal');
        expect(leaksIn(reply, project), call).toEqual([]);
      }
  }
  expect(theirs()).toEqual(before);
  expect(leaksIn(notices, project)).toEqual([]);
});

test('a reader cannot find out by filtering what a reply leaves out', async () => {
  const { invite } = await scene();
  const ana = await invite('Ana');
  const found = async (filter: object) => (await ana.call('essays.list', filter)).total;
  const byStudent = (value: string) => found({ column: { name: 'student', value } });
  expect(await found({ search: 'plan' })).toBe(1);
  expect(await found({ search: 'Quixley' })).toBe(0);
  expect(await found({ search: 'pupil-0' })).toBe(0);
  expect(await byStudent(STUDENT)).toBe(await byStudent('Someone Else'));
  expect(await found({ score: THEIR_SCORE })).toBe(0);
});

test('no reply to a reader depends on what another made of an essay that is not finished', async () => {
  const project = await scene();
  const { as, score, done, due, others } = project;
  const ana = await project.invite('Ana');
  async function replies() {
    const all = [];
    for (const method of namesWith((access) => access === 'reader'))
      for (const input of READER_RULES[method](project).allowed ?? [])
        all.push([method, await ana.call(method, input)]);
    return all;
  }
  // The first round leaves her own notes and place.
  await replies();
  const before = await replies();
  for (const essay of [due, others]) {
    const { reading } = await as('Benedikta')('annotate.open', { essay });
    const [start, end] = reading.layout[0][0];
    await score('Benedikta', essay, 4, {
      labels: { sentence: { [`${start}-${end}`]: 'R' } },
      flag: null,
    });
  }
  await as('Benedikta')('annotate.save', { essay: done, change: { flag: null, note: null } });
  expect(await replies()).toEqual(before);
});
