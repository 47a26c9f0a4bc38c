import { wilson } from '#shared/math/intervals';
import { differenceOf } from '#shared/suspects/rereading';
import { omit } from 'es-toolkit';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { halfpoint, jsonLines } from '../support/built';
import { projectWith, scratchFolder } from '../support/core';
import { laptopWith, teamWith, unzipped } from '../support/packets';
import { plannedEssays, spoil } from '../support/planned';

async function searched(records: object[], readers: string[] = [], kind = 'scores') {
  const core = await projectWith(records, readers);
  const list = async (input = {}, call = core.lead) => call('suspects.list', { kind, ...input });
  const ranking = async () => {
    await core.owner('suspects.search', { kind });
    return (await list({ show: 'all' }, core.owner)).suspects;
  };
  const all = await ranking();
  return { ...core, list, ranking, all, of: (id: string) => all.find((each) => each.id === id) };
}

function spoilt(size = 80, wrong = 4) {
  const records = plannedEssays(size);
  return { records, truth: spoil(records, wrong) };
}

const idsOf = (suspects) => suspects.map(({ id }) => id).sort();

describe('suspect scores', { timeout: 60_000 }, () => {
  it('ranks planted errors first, by expectations that never saw the score', async () => {
    const { records, truth } = spoilt(150);
    const { all, of, lead, keyOf, trait, ranking } = await searched(records);
    expect(all).toHaveLength(150);
    expect(idsOf(all.slice(0, 4))).toEqual([...truth.keys()]);
    expect(of('e1').reasons[0]).toMatch(
      /never saw this score expects \d\.\d from the text, which is \d\.\d (above|below) it/,
    );

    await lead('adjudicate.decide', { essay: keyOf('e1'), scores: { [trait()]: truth.get('e1') } });
    const again = await ranking();
    expect(again.find(({ id }) => id === 'e1').expected).toBe(of('e1').expected);
    expect(idsOf(again.slice(0, 3))).toEqual(['e2', 'e3', 'e4']);
  });

  it('finds by the other traits what the text cannot show, where some are missing', async () => {
    const records = plannedEssays(90).map(({ id, text }, at) => {
      const score = 1 + ((at * 5) % 7) / 2;
      const scores = {
        organization: { final: at === 1 ? score - 1 : score },
        ideas: { final: score },
      };
      return { id, text, scores: at % 3 ? scores : { ...scores, voice: { final: 1 + (at % 4) } } };
    });
    const { all } = await searched(records);
    expect(all[0]).toMatchObject({ id: 'e2', given: 2.5, expected: expect.closeTo(3.5, 1) });
    expect(all[0].reasons[1]).toBe('With ideas 3.5, such an essay usually gets 3.5.');
  });

  it('weighs a second reader, severity, haste and a near-duplicate', async () => {
    const records: any[] = plannedEssays(80);
    const sound = records.map(({ scores }) => scores.organization.final);
    records.forEach((record, at) => {
      const by = { Ana: sound[at], Ben: sound[at], Harsh: Math.max(sound[at] - 0.5, 1) };
      const { Ana, Ben, Harsh } = by;
      record.scores.organization = [{ Ana, Ben }, { Harsh }, { Ana }, { Ben }][at % 4];
    });
    const high = (rest: number) => records.filter((_, at) => at % 4 === rest && sound[at] === 3.5);
    const [[both], [harsh], [hasty], [copied]] = [0, 1, 2, 3].map(high);
    both.scores.organization = { Ana: 2, Ben: 2 };
    harsh.scores.organization = { Harsh: 2 };
    hasty.reads = { Ana: { activeMs: 3000 } };
    records.push({ id: 'copy', text: `${copied.text} Yes.`, scores: { organization: { Ana: 2 } } });
    const { of, all } = await searched(records);
    const reasons = (id: string) => of(id).reasons.join(' ');

    expect(reasons(both.id)).toMatch(
      /Ana gave 2 and Ben gave 2\. Without the score of (Ana|Ben), that points to/,
    );
    expect(of(both.id).doubt).toBeLessThan(of(harsh.id).doubt);
    expect(reasons(harsh.id)).toMatch(/Harsh scores other essays 0\.[2-5]\d too low/);
    expect(all.filter(({ reasons }) => /spent/.test(reasons)).map(({ id }) => id)).toEqual([
      hasty.id,
    ]);
    expect(reasons(hasty.id)).toMatch(/Ana spent 3 seconds on its \d+ words/);
    expect(of(hasty.id).doubt).toBeGreaterThan(1);
    expect(reasons('copy')).toMatch(/has nearly the same text and a score of 3\.5/);
    expect(reasons(copied.id)).toMatch(/has nearly the same text and a score of 2\./);
  });

  it('says what it needs, and copes with scores that never vary', async () => {
    const { lead } = await projectWith(plannedEssays(6));
    expect((await lead('suspects.list')).needs).toMatch(
      /takes 10 essays.*has 6, so it needs 4 more/,
    );
    await expect(lead('suspects.search', { kind: 'labels' })).rejects.toThrow(/needs 4 more/);
    const same = plannedEssays(10).map((each) => ({
      ...each,
      scores: { organization: { final: 3 } },
    }));
    const { all } = await searched(same);
    expect(all.map(({ doubt }) => doubt)).toEqual(Array(10).fill(expect.closeTo(0, 3)));
  });

  it('keeps, changes and undoes, and the count follows, also after reopening', async () => {
    const { all, lead, list, state, reopen, keyOf } = await searched(spoilt().records);
    const count = async () => (await lead('project.overview')).counts.suspects;
    const [open, decisions] = [await count(), new Map(state().decisions)];
    const review = ({ subject, given }, verdict: string, value?: number) =>
      lead('suspects.review', { subject, given, verdict, value });
    await review(all[0], 'ambiguous');
    await expect(review(all[1], 'change', 9)).rejects.toThrow(/outside the scale/);
    await review(all[1], 'change', 2.75);
    await expect(review(all[1], 'keep')).rejects.toThrow(/changed since/);
    await reopen();
    expect(await count()).toBe(open - 2);
    expect(open).toBeGreaterThan(2);
    expect((await list({ show: 'reviewed' })).suspects.map(({ review }) => review)).toEqual([
      { verdict: 'ambiguous', by: 'Lead' },
      { verdict: 'change', value: 2.75, by: 'Lead' },
    ]);
    const { gold } = (await lead('essays.get', { essay: keyOf(all[1].id) })).judgments;
    expect(gold[0]).toMatchObject({ score: 2.75, decidedBy: 'Lead' });
    await lead('suspects.undo', { subject: all[1].subject });
    expect(state().decisions).toEqual(decisions);
    expect(await count()).toBe(open - 1);

    // The export searches again, and still says what a changed score was.
    await review(all[1], 'change', 2.75);
    const line = new RegExp(
      `,${all[1].id},${all[1].given},.*since its change to 2.75.*,Changed,2.75,`,
    );
    expect((await lead('suspects.export')).text).toMatch(line);
  });

  it('withholds an essay that is yours to read, and records what was shown', async () => {
    const { all, lead, as, list, state, keyOf } = await searched(spoilt().records, ['Ana']);
    const [{ subject, given, id }, second] = all;
    await expect(as('Ana')('suspects.list')).rejects.toThrow(/Only a lead or adjudicator/);
    await lead('team.update', { person: 'Ana', role: 'adjudicator' });
    await lead('rereads.send', { size: 1, readers: ['Ana'] });
    const ana = as('Ana');
    const seen = idsOf((await list({ show: 'all', reveal: true }, ana)).suspects);
    expect(seen).toHaveLength(78);
    expect(seen).not.toContain(id);
    await expect(ana('suspects.review', { subject, given, verdict: 'keep' })).rejects.toThrow(
      /yours to read/,
    );
    expect((await ana('rereads.list'))[0].result).toBeUndefined();
    const { key } = (await ana('project.overview')).me;
    expect(state().sightings.get(`${keyOf(second.id)}/${key}`)).toEqual({
      judgments: true,
      advice: true,
    });
    await expect(lead('rereads.send', { size: 1, readers: ['Ana'] })).rejects.toThrow(
      /None of these readers/,
    );
  });
});

describe('suspect labels', { timeout: 60_000 }, () => {
  function mislabelled() {
    const records = plannedEssays(40);
    const wanted = records[0].spans[2].label;
    records[0].spans[2].label = 'R';
    records[0].id = '=1+1';
    records.find(
      ({ paragraphSpans }, at) => at && paragraphSpans[0].label === 'I',
    )!.paragraphSpans[0].label = 'C';
    return { records, wanted };
  }

  it('ranks them first, changes one, undoes it and exports both', async () => {
    const { records, wanted } = mislabelled();
    const { all, of, lead, state } = await searched(records, [], 'labels');
    expect(
      all
        .slice(0, 2)
        .map(({ subject, given, expected }) => subject.kind + given + expected)
        .sort(),
    ).toEqual(['paragraphCI', `sentenceR${wanted}`]);
    const { subject, given, index, reasons } = of('=1+1');
    expect(index).toBe(2);
    expect(reasons[0]).toMatch(/never saw this label gives Support .* and Rebuttal .*, because of/);

    const before = new Map(state().labelDecisions);
    await lead('suspects.review', { subject, given, verdict: 'change', value: wanted });
    const { judgments } = await lead('essays.get', { essay: subject.essay });
    expect(judgments.goldLabels.sentence[2].label).toBe(wanted);
    const { text } = await lead('suspects.export', { kind: 'labels' });
    expect(text).toMatch(/'=1\+1"?,sentence,3,.*,Rebuttal,.*,Changed,Support,Lead/);
    expect(text).toMatch(/,paragraph,1,.*,Conclusion,Introduction,/);
    await lead('suspects.undo', { subject });
    expect(state().labelDecisions).toEqual(before);
  });

  it('holds a hasty read only against the labels that it gave', async () => {
    const { records } = mislabelled();
    const { spans, ...first } = records[0];
    const reads = {
      Ana: { activeMs: 2000, spans },
      Ben: { activeMs: 3000, spans: spans.slice(0, 1) },
    };
    const { of } = await searched([{ ...first, reads }, ...records.slice(1)], [], 'labels');
    expect(of('=1+1').reasons.filter((text) => text.includes('spent'))).toEqual([
      expect.stringMatching(/^Ana spent 2 seconds/),
    ]);
  });

  it('counts a re-read only if the label in question was checked', async () => {
    const { lead, score, of } = await searched(mislabelled().records, ['Ana'], 'labels');
    await lead('rereads.send', { kind: 'labels', size: 2, readers: ['Ana'] });
    const { subject } = of('=1+1');
    for (const { essay } of (await lead('rereads.list'))[0].result.items) {
      const labels = essay === subject.essay ? { sentence: { [subject.unit]: 'S' } } : {};
      await score('Ana', essay, 3, { labels });
    }
    expect((await lead('rereads.list'))[0].result.groups).toMatchObject({
      suspect: { sent: 2, waiting: 0, read: 1, overturned: 1 },
      control: { sent: 2, waiting: 0, read: 0 },
    });
  });
});

describe('blind re-reading', { timeout: 60_000 }, () => {
  it('hides the group and the earlier judgment, leaves gold alone and gives both rates', async () => {
    const { records, truth } = spoilt(100, 6);
    const { lead, as, state, score } = await searched(records, ['Ana', 'Ben']);
    const decisions = new Map(state().decisions);
    expect(await lead('rereads.send', { size: 6, controls: 8, readers: ['Ana', 'Ben'] })).toEqual({
      suspect: 6,
      control: 8,
    });

    const groups: string[] = [];
    const looks = new Set<string>();
    for (const name of ['Ana', 'Ben'])
      for (let turn = 0; turn < 7; turn++) {
        const { reading } = await as(name)('annotate.open', { next: true });
        const [{ key }, rest] = [
          reading,
          omit(reading, ['key', 'title', 'text', 'layout', 'suggestions']),
        ];
        looks.add(JSON.stringify({ ...rest, cursor: undefined }));
        const { id } = state().essays.get(key)!;
        groups.push(truth.has(id) ? 's' : 'c');
        expect(rest.work).toEqual({ scores: {}, labels: { sentence: {}, paragraph: {} } });
        await score(
          name,
          key,
          truth.get(id) ?? records.find((each) => each.id === id)!.scores.organization.final,
        );
      }
    expect(looks.size).toBe(1);
    for (const own of [groups.slice(0, 7), groups.slice(7)])
      expect([...own].sort().join('')).toBe('ccccsss');
    expect(groups.join('')).not.toMatch(/^(sssccccssscccc|ccccsssccccsss)$/);
    expect(state().decisions).toEqual(decisions);

    const [{ result }] = await lead('rereads.list');
    expect(result.groups.suspect).toMatchObject({
      read: 6,
      overturned: 6,
      rate: { low: expect.closeTo(0.61, 2) },
    });
    expect(result.groups.control).toMatchObject({
      read: 8,
      overturned: 0,
      rate: { high: expect.closeTo(0.324, 2) },
    });
    expect(result.difference.low).toBeGreaterThan(0);
    expect((await lead('suspects.list')).suspects[0].reasons.at(-1)).toMatch(
      /^Reading it again blind, (Ana|Ben) gave/,
    );
  });

  it('travels in a packet that names no group', async () => {
    const { lead, packet, merge } = await teamWith(spoilt().records, ['Ana']);
    await lead('rereads.send', { size: 3, readers: ['Ana'] });
    const file = await packet('Ana');
    expect(JSON.stringify(unzipped(file))).not.toMatch(/suspect|control/i);
    const laptop = await laptopWith(file);
    await laptop.read(3, 6);
    await merge(await laptop.sendBack());
    const { suspect, control } = (await lead('rereads.list'))[0].result.groups;
    expect([suspect.read, control.read]).toEqual([3, 3]);
  });

  it('withdraws what nobody has begun', async () => {
    const { lead, as, score, state } = await searched(spoilt().records, ['Ana']);
    await lead('rereads.send', { size: 3, readers: ['Ana'] });
    await score('Ana', (await as('Ana')('annotate.open')).reading.key, 3);
    await lead('rereads.withdraw', { batch: (await lead('rereads.list'))[0].key });
    expect(state().reads.size).toBe(1);
    expect((await lead('rereads.list'))[0].result.items).toHaveLength(1);
  });

  it('gives Newcombe’s (1998) interval for 56/70 against 48/80', () => {
    const rate = (hits: number, of: number) => ({ value: hits / of, ...wilson(hits / of, of) });
    const { low, high } = differenceOf(rate(56, 70), rate(48, 80));
    expect([low, high]).toEqual([expect.closeTo(0.0524, 4), expect.closeTo(0.3339, 4)]);
  });
});

it('the command lists every scored essay, the most doubtful first', { timeout: 60_000 }, () => {
  const [project, file] = ['project', 'essays.jsonl'].map((name) => join(scratchFolder(), name));
  writeFileSync(file, jsonLines(spoilt(60, 1).records));
  halfpoint('import', project, file);
  const { suspects } = JSON.parse(
    halfpoint('suspects', project, '--trait', 'organization', '--json').stdout,
  );
  expect(suspects).toHaveLength(60);
  expect(suspects[0]).toMatchObject({
    id: 'e1',
    given: expect.any(Number),
    expected: expect.any(Number),
    reasons: [expect.any(String)],
  });
  expect(halfpoint('suspects', project).stdout).toMatch(
    /^e1: given [\d.]+, expected [\d.]+\n {2}A model/,
  );
});
