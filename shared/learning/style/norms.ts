/** A norm gives lower-case words a number: imagery from 0 to 999, years, or an `emotionOf`. */
export const NORM_KINDS = ['imagery', 'age', 'emotion'] as const;
export type NormKind = (typeof NORM_KINDS)[number];

export const SENTIMENTS = ['positive', 'negative', 'neutral', 'both'] as const;
export const STRENGTHS = ['strong', 'weak'] as const;
export type Sentiment = (typeof SENTIMENTS)[number];
export type Strength = (typeof STRENGTHS)[number];

/** A sentiment and a strength as one number from 0 to 7, so that every norm is a table of numbers. */
export const emotionOf = (sentiment: Sentiment, strength: Strength): number =>
  SENTIMENTS.indexOf(sentiment) * 2 + STRENGTHS.indexOf(strength);
export const sentimentOf = (emotion: number): Sentiment => SENTIMENTS[emotion >> 1];
export const strengthOf = (emotion: number): Strength => STRENGTHS[emotion & 1];

/** The paper's imagery scale runs from 0 to this. A word is visual above its middle. */
export const IMAGERY_MAX = 999;

export const NORM_SOURCES: Record<NormKind, { name: string; standIn: string; rated: string }> = {
  imagery: {
    name: 'Imagery',
    standIn: 'concrete WordNet senses and word vectors',
    rated: 'Glasgow Norms (Scott et al. 2019)',
  },
  age: {
    name: 'Age of acquisition',
    standIn: 'word frequency, length and lists of easy words',
    rated: 'Kuperman, Stadthagen-Gonzalez and Brysbaert 2012',
  },
  emotion: {
    name: 'Emotion',
    standIn: 'the VADER and AFINN word lists',
    rated: 'MPQA subjectivity lexicon (Wilson, Wiebe and Hoffmann 2005)',
  },
};
