import { DEFAULT_RULES } from '#shared/labelling/rules';
import { put } from '#shared/log/event';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { delay } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { madeUpEssays } from '../support/built';
import { LEAD } from '../support/core';
import { filesIn } from '../support/files';
import { asFile, contentOf, laptopWith, teamWith, unzipped } from '../support/packets';

const known = (final: number) => ({ scores: { organization: { final } } });

/** Eight live essays, then two checks, two practice essays and an anchor. */
async function calibratedTeam() {
  const team = await teamWith(
    madeUpEssays(13, (at) => ({
      id: `matric-${7000 + at}`,
      student: 'Zelda Quixote',
      text: `ZELDA QUIXOTE\n\nI, Zelda, think that plan ${at} is wise.\n\nFirstly, it saves time. It is cheap.\n\nIn conclusion, we gain.`,
      set: at === 8 || at === 9 ? 'seeded-set' : 'class-9b',
      columns: { teacher: 'Mrs Okonkwo' },
      ...(at >= 8 && known(3)),
    })),
  );
  const keys = (...at: number[]) => at.map((index) => team.keyOf(`matric-${7000 + index}`));
  const uses = { check: keys(8, 9), practice: keys(10, 11), anchor: keys(12) };
  for (const [use, essays] of Object.entries(uses))
    for (const essay of essays)
      await team.lead('essays.setUse', { essay, use, reason: `why-${use}` });
  await team.assign();
  return { ...team, ...uses, live: keys(0, 1, 2, 3, 4, 5, 6, 7) };
}

describe('what a packet holds', () => {
  test('no student, id, column, colleague or judgment of another is in its bytes', async () => {
    const team = await calibratedTeam();
    await team.lead('team.update', { person: 'Ben', excused: true });
    await team.score('Ben', team.live[0], 1.5, { note: 'ben-private-note' });
    await team.lead('adjudicate.decide', {
      essay: team.live[0],
      scores: { [team.trait()]: 1.5 },
      reason: 'private-reason',
    });
    const packet = await team.packet('Ana');
    const bytes = JSON.stringify(unzipped(packet)).toLowerCase();
    const secrets = [
      ...['zelda', 'quixote', 'matric', 'okonkwo', 'teacher', 'class-9b', 'seeded-set'],
      ...['"ben', 'private', '"lead', team.personKey('Ben'), team.personKey(LEAD), 'why-check'],
      ...[...team.state().essays.values()].map((essay) => essay.fingerprint),
    ];
    expect(JSON.stringify([...team.state().essays.values()])).toContain('Okonkwo');
    expect(secrets.filter((secret) => bytes.includes(secret.toLowerCase()))).toEqual([]);
    expect(bytes).toContain('i, •••••, think that plan 3 is wise');
    const withScores = contentOf(packet).essays.filter((essay) => essay.known || essay.work);
    expect(withScores.map(({ key }) => key).sort()).toEqual(
      [...team.practice, ...team.anchor].sort(),
    );
  });

  test('a check essay looks like a live one, keeps its place, and comes back as a check', async () => {
    const team = await calibratedTeam();
    const packet = await team.packet('Ana');
    const { essays, lineages, ...rest } = contentOf(packet);
    const shape = (key: string) => {
      const essay = essays.find((one) => one.key === key);
      return { ...essay, key: 0, number: 0, text: 0 };
    };
    for (const check of team.check) expect(shape(check)).toEqual(shape(team.live[0]));
    expect(JSON.stringify(essays)).not.toMatch(/check/i);
    const sent = [...team.practice, ...team.live, ...team.check].sort();
    expect(Object.entries(lineages)).toEqual(sent.map((key) => [key, {}]));
    expect(JSON.stringify(rest)).not.toContain(team.check[0]);

    const ana = await laptopWith(packet);
    const order = await ana.read(3);
    expect(order.slice(0, 2).sort()).toEqual([...team.practice].sort());
    expect(order.slice(2).sort()).toEqual([...team.live, ...team.check].sort());
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ submitted: 10, practice: 2 }]);
    expect(team.readOf(team.check[0], 'Ana')!.kind).toBe('check');
    expect(team.readOf(team.live[0], 'Ana')).toMatchObject({ kind: 'live', labeller: 'rules' });
    const { members } = await team.lead('team.board');
    expect(members.find(({ name }) => name === 'Ana')).toMatchObject({
      done: 8,
      checks: { scores: 2, close: 2 },
      practice: { status: 'passed' },
    });
    const again = contentOf(await team.packet('Ana')).essays;
    expect(again.map(({ key }) => key)).toEqual(essays.map(({ key }) => key));
  });

  test('an unaided essay has no suggestions in the file or on screen', async () => {
    const team = await teamWith(2);
    await team.lead('team.assign', { readers: ['Ana', 'Ben'], reads: 2, unaidedShare: 1 });
    const packet = await team.packet('Ana');
    expect(JSON.stringify(unzipped(packet))).not.toContain('outline\\"');
    const ana = await laptopWith(packet);
    expect((await ana.next()).suggestions).toBeUndefined();
    const [essay] = await ana.read(2);
    await team.merge(await ana.sendBack());
    expect(team.readOf(essay, 'Ana')!.labeller).toBeUndefined();
  });

  test('a set keeps its own scale, under another name', async () => {
    const team = await teamWith(madeUpEssays(2, (at) => ({ set: at ? 'honours' : 'plain' })));
    const scale = { min: 0, max: 10, step: 1 };
    await team.lead('setup.trait', { trait: team.trait(), setScales: [{ set: 'honours', scale }] });
    const packet = await team.packet('Ana');
    expect(JSON.stringify(unzipped(packet))).not.toContain('honours');
    const ana = await laptopWith(packet);
    await expect(ana.score(team.keyOf('e1'), 9)).rejects.toThrow('not on the scale');
    await ana.score(team.keyOf('e2'), 9);
    await team.merge(await ana.sendBack());
    expect(team.readOf(team.keyOf('e2'), 'Ana')!.scores[team.trait()]).toBe(9);
  });

  test('several readers get a zip, and an open queue is shared out evenly', async () => {
    const team = await teamWith(6, ['Ana', 'Ben', 'Cy']);
    const saved = await team.lead('packets.save', { readers: ['Ana', 'Ben', 'Cy'] });
    expect(saved.readers.map(({ left }) => left)).toEqual([4, 4, 4]);
    expect(Object.keys(unzipped(asFile(saved.file)))).toEqual(
      ['Ana', 'Ben', 'Cy'].map((name) => `Test - ${name}.hppacket`),
    );
    await expect(laptopWith(asFile(saved.file))).rejects.toThrow('is a zip of packets');
    await team.lead('team.add', { names: ['Di'] });
    await expect(team.packet('Di')).rejects.toThrow('nothing for Di to read');
  });
});

describe('the reader’s copy', () => {
  test('practice gives feedback, holds live essays back, and can be set again', async () => {
    const team = await calibratedTeam();
    const ana = await laptopWith(await team.packet('Ana'));
    const [first] = await ana.read(1);
    const { reading, practice, left } = await ana.call('annotate.open', { essay: first });
    expect(reading.feedback).toMatchObject([{ given: 1, known: 3, reason: 'why-practice' }]);
    expect([practice.status, left]).toEqual(['failed', 0]);
    await expect(ana.score(team.live[0], 2)).rejects.toThrow('not in your queue');
    expect(await ana.call('annotate.anchors', { essay: first })).toMatchObject([{ value: 3 }]);

    const failed = await ana.sendBack();
    await team.merge(failed);
    await team.lead('team.repeatPractice', { person: 'Ana' });
    await team.merge(failed);
    expect(await ana.open(await team.packet('Ana'))).toMatchObject({ added: 2 });
    expect(await ana.read(3)).toHaveLength(12);
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ practice: 2, conflicts: 0 }]);
    expect(team.readOf(first, 'Ana')!.scores[team.trait()]).toBe(3);
  });

  test('a later packet brings third reads and guidelines, and keeps unsent work', async () => {
    const team = await teamWith(6, ['Ana', 'Ben', 'Cy']);
    const { resolution } = team.state().traits.get(team.trait())!;
    await team.lead('setup.trait', {
      trait: team.trait(),
      resolution: { ...resolution, whenApart: 'thirdRead' },
    });
    await team.assign();
    const first = await team.packet('Cy');
    const cy = await laptopWith(first);
    const [done] = await cy.read(2, 1);
    const draft = (await cy.next()).key;
    await cy.save(draft, { note: 'half way' });
    for (const [name, score] of [['Ana', 1] as const, ['Ben', 4] as const]) {
      const laptop = await laptopWith(await team.packet(name));
      await laptop.read(score);
      await team.merge(await laptop.sendBack());
    }
    await team.lead('setup.publishGuidelines', { text: 'Mind the conclusion.' });

    await cy.as()('projects.close');
    expect(await cy.open(await team.packet('Cy'))).toMatchObject({
      outcome: 'updated',
      added: 2,
      hasNewGuidelines: true,
    });
    expect(await cy.open(first)).toMatchObject({ outcome: 'older' });
    expect(readdirSync(cy.home).filter((name) => name.startsWith('Test'))).toEqual(['Test - Cy']);
    expect((await cy.call('project.overview')).guideline.text).toBe('Mind the conclusion.');
    expect(await cy.call('annotate.open')).toMatchObject({
      done: 1,
      left: 5,
      reading: { key: draft, work: { note: 'half way' } },
    });
    await cy.read(3.5);
    expect(await cy.call('packets.copyStatus')).toMatchObject({ unsent: 6 });
    await team.merge(await cy.sendBack());
    expect(await cy.call('packets.copyStatus')).toMatchObject({ unsent: 0 });
    expect([done, draft].map((essay) => team.readOf(essay, 'Cy')!.guideline)).toEqual([1, 2]);
    const apart = [...team.state().essays.keys()].filter(
      (essay) => team.readOf(essay, 'Ana') && team.readOf(essay, 'Ben'),
    );
    expect(apart.map((essay) => team.readOf(essay, 'Cy')?.status)).toEqual([
      'submitted',
      'submitted',
    ]);
  });

  test('essays handed to another leave the machine, but work done on them is kept', async () => {
    const team = await teamWith(6, ['Ana', 'Ben']);
    await team.assign(['Ana', 'Ben'], 1);
    const ana = await laptopWith(await team.packet('Ana'));
    const [done] = await ana.read(2.5, 1);
    await ana.next();
    await team.lead('team.handOver', { person: 'Ana' });
    await team.score('Ben', done, 3);

    expect(await ana.open(await team.packet('Ana'))).toMatchObject({ withdrawn: 2 });
    expect(await ana.call('annotate.open')).toMatchObject({ done: 1, left: 0 });
    const shards = join(ana.home, 'Test - Ana/essays');
    const texts = readdirSync(shards).map((name) => readFileSync(join(shards, name), 'utf8'));
    expect(texts.join().match(/plan \d/g)).toHaveLength(1);

    expect(await team.merge(await ana.sendBack())).toMatchObject([{ submitted: 1, handedOver: 1 }]);
    const { judgments } = await team.lead('essays.get', { essay: done });
    expect(judgments.gold[0].score).toBe(2.75);
  });

  test('a score that is off a changed scale is refused, then read again', async () => {
    const team = await teamWith(1);
    const ana = await laptopWith(await team.packet('Ana'));
    await ana.read(2.5);
    await team.lead('setup.trait', { trait: team.trait(), scale: { min: 1, max: 4, step: 1 } });
    await expect(team.merge(await ana.sendBack())).rejects.toThrow('send a new packet');
    expect(await ana.open(await team.packet('Ana'))).toMatchObject({ toRescore: 1 });
    expect(await ana.read(3)).toHaveLength(1);
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ submitted: 1 }]);
  });

  test('a new machine goes on where the last return left off', async () => {
    const team = await teamWith(3);
    const old = await laptopWith(await team.packet('Ana'));
    const [essay] = await old.read(2, 1);
    await team.merge(await old.sendBack());
    const fresh = await laptopWith(await team.packet('Ana'));
    expect(await fresh.call('annotate.open')).toMatchObject({ done: 1, left: 2 });
    await fresh.score(essay, 4);
    expect(await team.merge(await fresh.sendBack(), await old.sendBack())).toMatchObject([
      { changed: 1, conflicts: 0 },
      { known: 1, conflicts: 0 },
    ]);
    expect(team.readOf(essay, 'Ana')!.scores[team.trait()]).toBe(4);
  });

  test('after the lead goes back to a backup, a new packet brings the work home', async () => {
    const team = await teamWith(2);
    const backup = join(team.home, 'backup');
    const folder = team.workspace.project!.store.location;
    await team.as()('projects.close');
    cpSync(folder, backup, { recursive: true });
    await team.as()('projects.open', { folder });
    const ana = await laptopWith(await team.packet('Ana'));
    await ana.read(2);

    await team.as()('projects.open', { folder: backup });
    await expect(team.merge(await ana.sendBack())).rejects.toThrow('restored from a backup');
    await team.assign(['Ana', 'Ben'], 1);
    await ana.open(await team.packet('Ana'));
    expect(await ana.call('packets.copyStatus')).toMatchObject({ offRecord: 1 });
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ submitted: 1 }]);
    await team.assign();
    await ana.open(await team.packet('Ana'));
    expect(await ana.call('packets.copyStatus')).toMatchObject({ offRecord: 0, unsent: 1 });
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ submitted: 1, known: 1 }]);
  });

  test('an erased essay does not come back, holds nothing up, and leaves the copy', async () => {
    const team = await teamWith(2);
    const ana = await laptopWith(await team.packet('Ana'));
    const [erased, other] = await ana.read(2);
    await ana.save(erased, { note: 'private remark' });
    await ana.as()('backups.make');
    const words = ana.workspace.project!.textOf(erased).slice(0, 20);
    const traces = () =>
      Object.values(filesIn(ana.home)).filter(
        (text) => text.includes(words) || text.includes('private remark'),
      );
    expect(traces()).toHaveLength(4);
    await team.lead('essays.erase', { essay: erased });
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ submitted: 1 }]);
    expect(team.readOf(erased, 'Ana')).toBeUndefined();
    expect(await ana.open(await team.packet('Ana'))).toMatchObject({ withdrawn: 1 });
    expect([...ana.state().essays.keys()]).toEqual([other]);
    expect(traces()).toEqual([]);
  });

  test('the project’s own labelling rules come along', async () => {
    const team = await teamWith(1);
    const rules = { ...DEFAULT_RULES, paragraphs: { ...DEFAULT_RULES.paragraphs, last: 'B' } };
    await team.workspace.project!.commit('owner', 'test', () => [put('rules', 'project', rules)]);
    const ana = await laptopWith(await team.packet('Ana'));
    expect((await ana.next()).suggestions.rules.paragraphs.last).toBe('B');
  });

  test('nobody else can join it', async () => {
    const ana = await laptopWith(await (await teamWith(1)).packet('Ana'));
    await expect(ana.as()('people.join', { name: 'Eve' })).rejects.toThrow('one reader’s packet');
    await expect(ana.sendBack()).rejects.toThrow('no work to send');
  });
});

describe('one reader on two machines', () => {
  async function inConflict(readers = ['Ana', 'Ben']) {
    const team = await teamWith(1);
    await team.assign(readers);
    const packet = await team.packet('Ana');
    const [home, school] = [await laptopWith(packet), await laptopWith(packet)];
    const essay = team.keyOf('e1');
    await home.score(essay, 1.5, { note: 'at home' });
    // The later submission stands, so the two must not share a millisecond.
    await delay(2);
    await school.save(essay, { code: 'offTopic', submitted: true });
    const returns = [await home.sendBack(), await school.sendBack()];
    return { ...team, home, school, essay, returns, about: { essay, reader: 'Ana' } };
  }

  test('both versions are shown whole, and the choice holds', async () => {
    const { lead, merge, returns, about, essay, readOf, school, packet } = await inConflict();
    expect(await merge(...returns)).toMatchObject([{ submitted: 1 }, { conflicts: 1 }]);
    expect((await lead('packets.board')).conflicts).toMatchObject([{ essay, name: 'Ana' }]);
    const { versions } = await lead('packets.conflict', about);
    expect(versions.map(({ scores, code, note }) => [Object.values(scores), code, note])).toEqual([
      [[], 'offTopic', undefined],
      [[1.5], undefined, 'at home'],
    ]);
    const [version, among] = [versions[1].id, versions.map(({ id }) => id)];
    await expect(lead('packets.choose', { ...about, version, among: [version] })).rejects.toThrow(
      'Another version has come in',
    );
    await lead('packets.choose', { ...about, version, among });
    await merge(...returns);
    expect((await lead('packets.board')).conflicts).toEqual([]);
    expect(readOf(essay, 'Ana')!.note).toBe('at home');
    expect(readOf(essay, 'Ana')!.code).toBeUndefined();
    await school.open(await packet('Ana'));
    expect((await school.call('annotate.open', { essay })).reading.work.note).toBe('at home');
  });

  test('the lead’s project counts as a machine, and the same judgment twice is no conflict', async () => {
    const team = await teamWith(2);
    const ana = await laptopWith(await team.packet('Ana'));
    await ana.read(2);
    await team.score('Ana', team.keyOf('e1'), 2);
    await team.score('Ana', team.keyOf('e2'), 3);
    expect(await team.merge(await ana.sendBack())).toMatchObject([{ known: 1, conflicts: 1 }]);
    expect((await team.lead('packets.board')).conflicts).toMatchObject([{ title: 'Essay 0002' }]);
  });

  test('a lead who has yet to read the essay sees neither version, in no reply or file', async () => {
    const { lead, merge, returns, about, essay, packet, score, home } = await inConflict([
      'Ana',
      LEAD,
    ]);
    const replies = [await merge(...returns), await lead('packets.board')];
    expect(replies[1]).toMatchObject({ conflicts: [], withheld: 1 });
    await expect(lead('packets.conflict', about)).rejects.toThrow('yours to read first');
    await expect(lead('packets.choose', { ...about, version: '', among: [] })).rejects.toThrow(
      'yours to read first',
    );
    const next = await packet('Ana');
    expect(JSON.stringify([replies, unzipped(next)])).not.toMatch(/at home|offTopic|scores/);
    expect(await home.open(next)).toMatchObject({ withdrawn: 0 });
    expect((await home.call('annotate.open')).done).toBe(1);
    await score(LEAD, essay, 3);
    expect((await lead('packets.conflict', about)).versions).toHaveLength(2);
  });
});

test('a score changed offline after its reader has seen the others’ is not blind', async () => {
  const team = await teamWith(1);
  await team.assign(['Ana', LEAD]);
  const essay = team.keyOf('e1');
  const laptop = await laptopWith(await team.packet(LEAD));
  await laptop.score(essay, 2);
  await team.merge(await laptop.sendBack());
  await team.score('Ana', essay, 4);
  await team.lead('essays.get', { essay });
  expect(team.readOf(essay, LEAD)!.notBlind).toBeUndefined();
  await laptop.score(essay, 4);
  await team.merge(await laptop.sendBack());
  expect(team.readOf(essay, LEAD)!.notBlind).toEqual({ scores: true });
});
