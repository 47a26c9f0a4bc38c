/** The labelling rules of Persing, Davis and Ng (2010), as data. */
import rules from '#resources/rules.json';

/** The evidence for one sentence label. Each number is the points that it gives. */
export interface SentenceRule {
  label: string;
  /** Words or phrases that give a point each time they occur. */
  words?: string[];
  /** Words or phrases that give one point between them. */
  anyOf?: string[];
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

export interface Explanation {
  label: string;
  /** Phrases that read well after “Because of”. */
  clues: string[];
  /** The label with the next most evidence, if any other has some. */
  runnerUp?: string;
}

export interface Evidence {
  label: string;
  points: number;
  clues: string[];
}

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
  if (!best.points) return { label, clues: ['the lack of a clue for any other label'] };
  return second?.points ? { label, clues, runnerUp: second.label } : { label, clues };
}
