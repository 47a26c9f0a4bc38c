import { labelsFor } from '#shared/learning/goldData';
import { DEFAULT_RULES } from '#shared/labelling/rules';
import { suggestLabels } from '#shared/labelling/suggest';
import { segment } from '#shared/text/segment';
import { describe, expect, test, vi } from 'vitest';
import { madeUpEssays } from '../support/built';
import { projectWith, recordsFile } from '../support/core';
import { contentOf, teamWith } from '../support/packets';
import { asWork, lettersOf, taughtEssays, unlabelled } from '../support/taught';

vi.setConfig({ testTimeout: 60_000 });

const FRESH = taughtEssays(6, { seed: 2 });
const GOLD = taughtEssays(8);
const byRules = (text: string) => suggestLabels({ text, layout: segment(text) });
const shown = ({ reading }) => reading.suggestions.labels.sentences.join('');
const labelled = ({ paragraphs }) => lettersOf(paragraphs.flatMap(({ sentences }) => sentences));

async function taughtProject() {
  const project = await projectWith([...FRESH.map(unlabelled), ...GOLD], ['Ana', 'Ben']);
  const open = (person: string, id: string) =>
    project.as(person)('annotate.open', { essay: project.keyOf(id) });
  return { ...project, open };
}

describe('the labeller that learns', () => {
  test('takes over in the background, with a confidence and reasons', async () => {
    const { as, score, state, reopen } = await projectWith(taughtEssays(40).map(unlabelled), [
      'Ana',
    ]);
    const truthOf = (key) => taughtEssays(40)[state().essays.get(key)!.number - 1];
    const next = () => as('Ana')('annotate.open', { next: true });
    for (let done = 0; done < 6; done++) {
      const { key } = (await next()).reading;
      await score('Ana', key, 3, { labels: { sentence: asWork(truthOf(key).spans) } });
    }
    const desk = await vi.waitFor(
      async () => {
        const desk = await next();
        await score('Ana', desk.reading.key, 3);
        expect(desk.reading.suggestions.sentences[0].confidence).toBeGreaterThan(0);
        return desk;
      },
      { timeout: 30_000, interval: 1000 },
    );
    expect(shown(desk)).toBe(lettersOf(truthOf(desk.reading.key).spans));
    expect(desk.reading.suggestions.sentences.flatMap(({ clues }) => clues).join()).toMatch(
      /“Critics|“Once|“One/,
    );
    // Essays that nobody has opened are not rewritten.
    const learned = [...state().essays].filter(([, { labeller }]) => labeller === 'learned');
    expect(learned.every(([key]) => state().readsByEssay.has(key))).toBe(true);

    await as('Lead')('labeller.status');
    await reopen();
    expect((await next()).reading.suggestions.sentences[0].confidence).toBeGreaterThan(0);
  });

  test('one reader’s labels never reach the essay’s other readers', async () => {
    const { open, lead, score, keyOf } = await taughtProject();
    await lead('labeller.status');
    const [{ id, spans }, other] = FRESH;
    const first = await open('Ana', id);
    const odd = asWork(spans.map((span) => ({ ...span, label: 'U' })));
    await score('Ana', keyOf(id), 3, { labels: { sentence: odd } });
    await lead('essays.import', { files: [recordsFile([{ id: 'copy', text: FRESH[0].text }])] });
    expect((await lead('labeller.status')).trials.sentence).toMatchObject({
      essays: 9,
      verdict: 'inUse',
    });
    await lead('labeller.suggestAll');

    expect((await open('Ben', id)).reading.suggestions).toEqual(first.reading.suggestions);
    // Nor do they through a copy of the essay, or gold labels through an essay that is read later.
    for (const [seen, text] of [
      ['copy', FRESH[0].text],
      [GOLD[0].id, GOLD[0].text],
    ]) {
      const { labels, sentences } = (await open('Ben', seen)).reading.suggestions;
      expect([labels, sentences[0].confidence]).toEqual([byRules(text), undefined]);
    }
    expect((await open('Ben', other.id)).reading.suggestions.sentences[0].confidence).toBeDefined();
  });

  test('a check essay with gold labels comes with a confidence like any other', async () => {
    const { open, lead, score, keyOf } = await taughtProject();
    const [essay, { id }] = [keyOf(GOLD[0].id), GOLD[0]];
    await lead('adjudicate.decide', { essay, scores: { organization: 3 } });
    await lead('essays.setUse', { essay, use: 'check' });
    const confidence = async (person: string, of: string) =>
      (await open(person, of)).reading.suggestions.sentences[0].confidence;
    // Someone reads it while the rules still suggest.
    expect(await confidence('Ana', id)).toBeUndefined();
    await score('Ana', essay, 3);
    await lead('labeller.status');
    expect(await confidence('Ben', FRESH[0].id)).toBeGreaterThan(0);
    expect(await confidence('Ben', id)).toBeGreaterThan(0);
  });

  test('tells a screen that does not wait when it has learned', async () => {
    const { lead, workspace } = await taughtProject();
    const told = new Promise((resolve) => workspace.listeners.add(resolve));
    expect((await lead('labeller.status', { wait: false })).trials).toBeUndefined();
    expect(await told).toEqual({ type: 'changed' });
    const { trials } = await lead('labeller.status', { wait: false });
    expect(trials.sentence).toMatchObject({ essays: GOLD.length, verdict: 'inUse' });
  });

  test('leaves alone an essay that is on someone’s screen, and drafts teach nothing', async () => {
    const { as, lead, keyOf } = await projectWith(FRESH.map(unlabelled), ['Ana', 'Ben']);
    const essay = keyOf(FRESH[0].id);
    const before = await as('Ana')('annotate.open', { essay });
    await lead('essays.import', { files: [recordsFile(GOLD)] });
    const change = { labels: { sentence: asWork(FRESH[1].spans) } };
    await as('Ben')('annotate.save', { essay: keyOf(FRESH[1].id), change });
    expect((await lead('labeller.status')).trials.sentence.essays).toBe(GOLD.length);
    expect(await lead('labeller.suggestAll')).toEqual({ changed: FRESH.length - 2 });
    expect(shown(await as('Ben')('annotate.open', { essay }))).toBe(shown(before));
  });

  test('the rules arm gets the rules’ labels after suggestions have been replaced', async () => {
    const { lead, keyOf, workspace } = await taughtProject();
    await lead('labeller.suggestAll');
    const [{ id, text, spans }] = FRESH;
    expect(labelsFor(workspace.project!, keyOf(id), 'rules')).toEqual(byRules(text));
    expect(labelsFor(workspace.project!, keyOf(id), 'curated').sentences.join('')).toBe(
      lettersOf(spans),
    );
  });

  test('labels a file', async () => {
    const { lead } = await taughtProject();
    const files = [recordsFile(FRESH.map(unlabelled))];
    const [learned] = await lead('essays.label', { files, labeller: 'learned' });
    expect(labelled(learned)).toBe(lettersOf(FRESH[0].spans));
    const [ruled] = await lead('essays.label', { files });
    expect(labelled(ruled)).toBe(byRules(FRESH[0].text).sentences.join(''));
  });

  test('a packet leaves with its suggestions, which then stay', async () => {
    const { lead, packet, assign, state } = await teamWith(FRESH.map(unlabelled));
    await assign();
    await lead('essays.import', { files: [recordsFile(GOLD)] });
    const { essays } = contentOf(await packet('Ana'));
    const sent = essays.find(({ text }) => text === FRESH[0].text);
    expect(sent.suggested.sentences.join('')).toBe(lettersOf(FRESH[0].spans));
    const row = state().essays.get(sent.key);
    await lead('essays.import', { files: [recordsFile(taughtEssays(5, { seed: 3 }))] });
    await packet('Ben');
    expect(state().essays.get(sent.key)).toBe(row);
  });

  test('a scoring model keeps the labeller that made its labels, and no text', async () => {
    const scored = taughtEssays(60, { seed: 5 }).map((essay) => ({
      ...unlabelled(essay),
      scores: { organization: { final: essay.paragraphSpans[1].label === 'R' ? 1 : 4 } },
    }));
    const { lead, as } = await projectWith([...GOLD, ...scored]);
    await lead('labeller.suggestAll');
    const { text } = await lead('models.trainFile', { system: 'Hp' });
    expect(JSON.parse(text).model.labeller.paragraph).toBeDefined();
    expect(text).not.toMatch(/critics|canteens|survey/i);
    const fresh = taughtEssays(9, { seed: 6 });
    const scores = await as()('models.scoreFiles', {
      model: { name: 'model', bytes: Buffer.from(text) },
      files: [recordsFile(fresh.map(unlabelled))],
    });
    expect(scores.map(({ score }) => score)).toEqual(
      fresh.map(({ paragraphSpans }) => (paragraphSpans[1].label === 'R' ? 1 : 4)),
    );
    const byRules = await lead('models.trainFile', { system: 'Hp', arm: 'rules' });
    expect(JSON.parse(byRules.text).model.labeller.paragraph).toBeUndefined();
  });
});

describe('rules as data', () => {
  // “Firstly, it saves time.” becomes a Solution, and Solutions decide their paragraph.
  const rules: any = structuredClone(DEFAULT_RULES);
  rules.sentences.find(({ label }) => label === 'O').words.push(['saves time', 2]);
  const spans = [{ start: 30, end: 53, label: 'O' }];

  test('counts firing and overruling, and previews an edit without making it', async () => {
    const { lead, keyOf, state } = await projectWith(
      madeUpEssays(3, (at) => (at ? {} : { spans })),
    );
    const { sentences, confusion } = await lead('rules.audit');
    expect(sentences.M['“firstly”']).toEqual({
      fired: 3,
      checked: 1,
      overruled: 1,
      overruledIn: [keyOf('e1')],
    });
    expect(confusion.sentence.flat().filter(({ count }) => count)).toEqual([
      { count: 1, essays: [keyOf('e1')] },
    ]);
    const { changes } = await lead('rules.preview', { rules });
    expect(changes).toMatchObject([
      { kind: 'sentence', from: 'M', to: 'O', count: 3, fixed: 1, broken: 0 },
    ]);
    expect(state().rules.size).toBe(0);
  });

  test('saved rules are what import, label, clues, votes and the rules arm use', async () => {
    const { lead, as, keyOf, state, score, workspace } = await projectWith(madeUpEssays(2), [
      'Ana',
    ]);
    await score('Ana', keyOf('e1'), 3);
    const edited = structuredClone(rules);
    edited.paragraphs.votes.push({ from: 'U', name: 'suggestion', to: 'I', points: 9 });
    expect(await lead('rules.save', { rules: edited })).toEqual({ changed: 1 });
    await lead('essays.import', { files: [recordsFile(madeUpEssays(3))] });
    const second = (id) => state().essays.get(keyOf(id))!.suggested.sentences[1][0];
    expect(['e1', 'e2', 'e3'].map(second)).toEqual(['M', 'O', 'O']);
    expect(labelsFor(workspace.project!, keyOf('e1'), 'rules').sentences[1][0]).toBe('O');
    const [essay] = await lead('essays.label', { files: [recordsFile(madeUpEssays(1))] });
    expect(labelled(essay)[1]).toBe('O');
    const { reading } = await as('Ana')('annotate.open', { essay: keyOf('e2') });
    expect(reading.suggestions.sentences[1].clues).toEqual(['“saves time”']);
    await score('Ana', keyOf('e2'), 3, { labels: { sentence: { '30-53': 'U' } } });
    expect(labelsFor(workspace.project!, keyOf('e2'), 'curated').outline[1]).toBe('I');
  });

  test('refuses cues that could never fire, unknown labels and readers', async () => {
    const { lead, as } = await projectWith(madeUpEssays(1), ['Ana']);
    const save = (rule) => lead('rules.save', { rules: { ...rules, sentences: [rule] } });
    await expect(save({ label: 'E', words: [['50%', 1]] })).rejects.toThrow(
      '“50%” cannot be a cue',
    );
    await expect(save({ label: 'E', words: [['so', -1]] })).rejects.toThrow('Points run from');
    await expect(save({ label: 'Z' })).rejects.toThrow('not one of this project’s sentence labels');
    await expect(as('Ana')('rules.save', { rules })).rejects.toThrow('Only a lead');
  });

  test('counts leave out the labels of essays that the caller has yet to read', async () => {
    const { lead } = await projectWith(madeUpEssays(1, () => ({ spans })));
    await lead('team.assign', { readers: ['Lead'], reads: 1 });
    expect((await lead('rules.audit')).sentences.M['“firstly”'].checked).toBe(0);
  });
});
