/** The labelling rules of Persing, Davis and Ng (2010), as data. */
import rules from '#resources/rules.json';

/** The evidence for one sentence label. Each number is the points that it gives. */
export interface SentenceRule {
  label: string;
  /** Words or phrases that give their points each time they occur: one, unless they say. */
  words?: (string | [phrase: string, points: number])[];
  /** Words or phrases that give `anyOfPoints` between them, or else one. */
  anyOf?: string[];
  anyOfPoints?: number;
  question?: number;
  firstSentence?: number;
  endsParagraph?: number;
  /** Multiplied by the share of the sentence's content words that are in the prompt. */
  promptShare?: number;
}

/** A sentence labelled `from` gives a vote to each paragraph label in `to`. */
export interface Vote {
  from: string;
  /** What clues call such a sentence. */
  name: string;
  to: string;
  /** One, if absent. */
  points?: number;
  amongFirst?: number;
  amongLast?: number;
}

export interface Rules {
  /** On a tie the earlier one wins. */
  sentences: SentenceRule[];
  paragraphs: {
    /** On a tie the earlier one wins. */
    order: string;
    votes: Vote[];
    /** The labels that get a vote from a paragraph's place in the essay. */
    first: string;
    middle: string;
    last: string;
  };
}

export const DEFAULT_RULES: Rules = rules;

/** The evidence that a rule can weigh beside words, as clues name it. */
export const SIGNS = {
  question: 'its question mark',
  firstSentence: 'its place at the start of the essay',
  endsParagraph: 'its place at the end of a paragraph',
  promptShare: 'the words that it shares with the prompt',
};

export const phraseClue = (phrase: string): string => `“${phrase}”`;

export const weighedWords = ({ words = [] }: SentenceRule): [phrase: string, points: number][] =>
  words.map((word) => (typeof word === 'string' ? [word, 1] : word));

export interface Explanation {
  label: string;
  /** Phrases that read well after “Because of”. */
  clues: string[];
  /** The label with the next most evidence, if any other has some. */
  runnerUp?: string;
  /** The probability of the label, where the labeller that learns gave it. */
  confidence?: number;
}

export interface Evidence {
  label: string;
  points: number;
  clues: string[];
}

export const NO_CLUE = 'the lack of a clue for any other label';

/** The label with the most points; on a tie the earlier one. */
export function strongest(evidence: readonly Evidence[]): Explanation {
  let best = evidence[0];
  let second: Evidence | undefined;
  for (let i = 1; i < evidence.length; i++) {
    const other = evidence[i];
    if (other.points > best.points) [best, second] = [other, best];
    else if (!second || other.points > second.points) second = other;
  }
  const { label, clues } = best;
  if (!best.points) return { label, clues: [NO_CLUE] };
  return second?.points ? { label, clues, runnerUp: second.label } : { label, clues };
}
