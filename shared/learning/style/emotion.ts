import { capitalised } from '../../domain/words';
import { highlightWords, ratio, type Family, type Feature } from './family';
import { emotionOf, sentimentOf, SENTIMENTS, strengthOf, STRENGTHS } from './norms';

/** Some of the eight pairs of a sentiment and a strength. */
interface Group {
  id: string;
  name: string;
  emotions: number[];
}

const sentiments: Group[] = SENTIMENTS.map((sentiment) => ({
  id: sentiment,
  name: sentiment === 'both' ? 'mixed' : sentiment,
  emotions: STRENGTHS.map((strength) => emotionOf(sentiment, strength)),
}));
const strengths: Group[] = STRENGTHS.map((strength) => ({
  id: strength,
  name: strength,
  emotions: SENTIMENTS.map((sentiment) => emotionOf(sentiment, strength)),
}));
const both = (a: Group, b: Group) => a.emotions.filter((emotion) => b.emotions.includes(emotion));
const pairs = (groups: Group[]) => groups.flatMap((a, i) => groups.slice(i + 1).map((b) => [a, b]));
const crossed = strengths.flatMap((strength) =>
  sentiments.map((sentiment) => [strength, sentiment]),
);

type Count = (emotions: number[]) => number;
type Measure = Feature & { of(count: Count, words: number): number };

const inEssay = ({ id, name, emotions }: Group): Measure => ({
  id: `${id}Share`,
  name: `${capitalised(name)} words`,
  unit: 'share',
  of: (count, words) => ratio(count(emotions), words),
});

function among(part: Group, whole: Group): Measure {
  const shared = both(part, whole);
  return {
    id: `${part.id}Among${capitalised(whole.id)}`,
    name: `${capitalised(part.name)} among ${whole.name} words`,
    unit: 'share',
    of: (count) => ratio(count(shared), count(whole.emotions)),
  };
}

/** One is added to each side, so that a ratio exists where a kind of word is absent. */
const against = ([a, b]: Group[]): Measure => ({
  id: `${a.id}To${capitalised(b.id)}`,
  name: `${capitalised(a.name)} to ${b.name} words`,
  unit: 'ratio',
  of: (count) => (count(a.emotions) + 1) / (count(b.emotions) + 1),
});

const MEASURES: Measure[] = [
  ...[...sentiments, ...strengths].map(inEssay),
  ...crossed.map(([a, b]) =>
    inEssay({ id: a.id + capitalised(b.id), name: `${a.name} ${b.name}`, emotions: both(a, b) }),
  ),
  ...crossed.map(([strength, sentiment]) => among(sentiment, strength)),
  ...crossed.map(([strength, sentiment]) => among(strength, sentiment)),
  ...[...pairs(sentiments), ...pairs(strengths)].map(against),
];

export const emotion: Family = {
  features: MEASURES.map(({ id, name, unit }) => ({ id, name, unit })),

  measure({ words }) {
    const counts = new Uint32Array(crossed.length);
    for (const word of words) if (word.emotion !== undefined) counts[word.emotion]++;
    const count: Count = (emotions) => emotions.reduce((total, each) => total + counts[each], 0);
    return MEASURES.map((measure) => measure.of(count, words.length));
  },

  highlight: ({ tokens }) =>
    highlightWords(tokens, ({ emotion }) =>
      emotion === undefined
        ? undefined
        : {
            kind: sentiments[SENTIMENTS.indexOf(sentimentOf(emotion))].name,
            note: strengthOf(emotion),
          },
    ),
};
