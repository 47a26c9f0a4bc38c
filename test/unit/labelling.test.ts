import { expect, test } from 'vitest';
import { DEFAULT_RULES } from '#shared/labelling/rules';
import { explainSentences, suggestLabels } from '#shared/labelling/suggest';
import { voteParagraphs } from '#shared/labelling/vote';
import { segment } from '#shared/text/segment';
import { PARAGRAPHS } from '../support/essay';

const essay = (text, prompt?) => ({ text, layout: segment(text), prompt });
const inMiddle = (sentence, prompt?, rules?) =>
  explainSentences(essay(`We begin. ${sentence} We end.`, prompt), rules)[1];

test('an essay gets the labels that the 2010 rules give when worked through', () => {
  expect(suggestLabels(essay(PARAGRAPHS.join('\n\n')))).toEqual({
    sentences: ['PHC', 'MEC', 'REC', 'CEC'],
    // The last paragraph ties at three votes, and B comes before C.
    outline: 'IBBB',
  });
});

test.each([
  ['Rain falls.', 'E'],
  ['HOWEVER, rain falls.', 'R'],
  ['But they stay.', 'E'],
  ['But they argue.', 'R'],
  ['Butter melts.', 'E'],
  ['On the other hand, it rains.', 'T'],
  ['Also, moreover, we should and must.', 'U'],
  ['Is it so?', 'T'],
])('%s is %s', (sentence, label) => expect(inMiddle(sentence).label).toBe(label));

test('the prompt counts by the share of content words', () => {
  expect(inMiddle('The gardens of schools should.', 'Do schools need gardens?').label).toBe('P');
  expect(inMiddle('The gardens should feed hungry pupils.', 'Gardens?').label).toBe('U');
});

test('clues name the evidence, and the runner-up has the next most', () => {
  expect(inMiddle('However, some argue that we must.')).toEqual({
    label: 'R',
    clues: ['“however”', '“argue”'],
    runnerUp: 'U',
  });
});

test('other rules give other labels', () => {
  const sentences = [...DEFAULT_RULES.sentences, { label: 'X', words: ['Rain falls'] }];
  expect(inMiddle('Rain falls.', '', { ...DEFAULT_RULES, sentences }).label).toBe('X');
});

test('paragraphs are voted by their sentences and place, ties going I, B, C, R', () => {
  const outline = (labels) =>
    voteParagraphs(labels)
      .map(({ label }) => label)
      .join('');
  expect(outline(['T', 'T', 'T'])).toBe('IBC');
  expect(outline(['SS', 'HH', 'RR'])).toBe('BIB');
  expect(outline(['TTTM', 'MTTT'])).toBe('IC');
  expect(outline(['MTTT', 'TTTM'])).toBe('II');
  expect(voteParagraphs(['HP'])[0].clues).toContain('its place at the start of the essay');
});
