import type { UnitKind } from '#shared/domain/layout';
import type { Scheme } from '#shared/domain/rows';
import { activeLabels } from '#shared/domain/scheme';
import { uniq } from 'es-toolkit';
import { weighedWords, type Rules, type SentenceRule } from '#shared/labelling/rules';

export interface DraftRule extends Required<SentenceRule> {
  words: [phrase: string, points: number][];
}

export interface Draft extends Rules {
  sentences: DraftRule[];
}

/** The rules with every field spelt out, and with a place for each of the project's own labels. */
export function draftOf(
  { sentences, paragraphs }: Rules,
  schemes: Record<UnitKind, Scheme>,
): Draft {
  const idsOf = (kind: UnitKind) => activeLabels(schemes[kind]).map(({ id }) => id);
  const labels = uniq([...sentences.map(({ label }) => label), ...idsOf('sentence')]);
  return {
    sentences: labels.map((label) => {
      const rule = sentences.find((each) => each.label === label) ?? { label };
      const signs = { question: 0, firstSentence: 0, endsParagraph: 0, promptShare: 0 };
      return { ...signs, anyOf: [], anyOfPoints: 1, ...rule, words: weighedWords(rule) };
    }),
    paragraphs: {
      ...paragraphs,
      order: uniq([...paragraphs.order, ...idsOf('paragraph')]).join(''),
      votes: paragraphs.votes.map((vote) => ({ points: 1, ...vote })),
    },
  };
}

/** Phrases as people type or paste them: between commas, semicolons or lines, in any case. */
export const phrasesIn = (typed: string): string[] =>
  uniq(
    typed
      .split(/[,;\n]/)
      .map((phrase) => phrase.replace(/["“”]/g, '').replace(/\s+/g, ' ').trim().toLowerCase())
      .filter(Boolean),
  );
