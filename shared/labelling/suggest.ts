import { byParagraph, type Labelling, type Layout } from '../domain/layout';
import { oncePer } from '../domain/oncePer';
import { isContentWord } from './contentWords';
import {
  DEFAULT_RULES,
  phraseClue,
  SIGNS,
  strongest,
  weighedWords,
  type Evidence,
  type Explanation,
  type Rules,
} from './rules';
import { voteParagraphs } from './vote';

export interface SplitEssay {
  text: string;
  layout: Layout;
  prompt?: string;
}

interface Cue {
  words: string[];
  clue: string;
  points: number;
  /** Its rule's place in the list. */
  rule: number;
  /** Whether it shares one point with the others of its list. */
  once: boolean;
}

export const WORDS = /[\p{L}\p{M}]+/gu;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(WORDS) ?? [];

/** Cues by their first word, so that a sentence is read once however long the lists are. */
const cueIndex = oncePer((rules: Rules) => {
  const index = new Map<string, Cue[]>();
  const add = (phrase: string, points: number, rule: number, once: boolean) => {
    const words = wordsOf(phrase);
    index.set(words[0], [
      ...(index.get(words[0]) ?? []),
      { words, clue: phraseClue(phrase), points, rule, once },
    ]);
  };
  rules.sentences.forEach((rule, place) => {
    for (const [phrase, points] of weighedWords(rule)) add(phrase, points, place, false);
    for (const phrase of rule.anyOf ?? []) add(phrase, rule.anyOfPoints ?? 1, place, true);
  });
  return index;
});

function give(evidence: Evidence, points: number | undefined, clue: string): void {
  if (!points) return;
  evidence.points += points;
  if (!evidence.clues.includes(clue)) evidence.clues.push(clue);
}

function cueEvidence(words: readonly string[], rules: Rules): Evidence[] {
  const index = cueIndex(rules);
  const evidence = rules.sentences.map(({ label }): Evidence => ({ label, points: 0, clues: [] }));
  const spent: boolean[] = [];
  for (let at = 0; at < words.length; at++) {
    const cues = index.get(words[at]);
    if (!cues) continue;
    for (const cue of cues) {
      if (cue.once && spent[cue.rule]) continue;
      if (!cue.words.every((word, i) => words[at + i] === word)) continue;
      spent[cue.rule] ||= cue.once;
      give(evidence[cue.rule], cue.points, cue.clue);
    }
  }
  return evidence;
}

export function shareInPrompt(words: readonly string[], prompt: ReadonlySet<string>): number {
  if (!prompt.size) return 0;
  const content = words.filter(isContentWord);
  return content.filter((word) => prompt.has(word)).length / (content.length || 1);
}

/** For each sentence in reading order, the evidence that each rule finds. */
export function sentenceEvidence(essay: SplitEssay, rules: Rules): Evidence[][] {
  const prompt = new Set(wordsOf(essay.prompt ?? ''));
  return essay.layout.flatMap((sentences, paragraph) =>
    sentences.map(([start, end], place) => {
      const text = essay.text.slice(start, end);
      const words = wordsOf(text);
      const evidence = cueEvidence(words, rules);
      const share = shareInPrompt(words, prompt);
      rules.sentences.forEach((rule, i) => {
        if (rule.question && text.includes('?')) give(evidence[i], rule.question, SIGNS.question);
        if (paragraph === 0 && place === 0)
          give(evidence[i], rule.firstSentence, SIGNS.firstSentence);
        if (place === sentences.length - 1)
          give(evidence[i], rule.endsParagraph, SIGNS.endsParagraph);
        give(evidence[i], (rule.promptShare ?? 0) * share, SIGNS.promptShare);
      });
      return evidence;
    }),
  );
}

/** Each sentence's label with the clues for it, in reading order. */
export const explainSentences = (essay: SplitEssay, rules: Rules = DEFAULT_RULES): Explanation[] =>
  sentenceEvidence(essay, rules).map(strongest);

const letters = (explanations: readonly Explanation[]): string =>
  explanations.map(({ label }) => label).join('');

export function suggestLabels(essay: SplitEssay, rules: Rules = DEFAULT_RULES): Labelling {
  const sentences = byParagraph(essay.layout, explainSentences(essay, rules)).map(letters);
  return { outline: letters(voteParagraphs(sentences, rules)), sentences };
}
