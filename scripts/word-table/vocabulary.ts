import dictionary from 'dictionary-en';
import nspell from 'nspell';
import lemmatize from 'wink-lemmatizer';
import { likenessTo, wordsByFrequency } from './vectors';
import { commonSenses, mainProperSense, weightOf } from './wordnet';

const speller = nspell(Buffer.from(dictionary.aff), Buffer.from(dictionary.dic));

/** WordNet lists some of these in senses that essays never mean, such as the inch and iodine. */
export const FUNCTION_WORDS = new Set(
  `a about above across after again against all almost along also although always am among an and
  another any anybody anyone anything are around as at be because been before behind being below
  beside between both but by can cannot could did do does doing done down during each either else
  even ever every everybody everyone everything few for from had has have having he her here hers
  herself him himself his how i if in into is it its itself just many may me might mine more most
  much must my myself neither never no nobody none nor not nothing now of off on once one only onto
  or other our ours ourselves out over shall she should since so some somebody someone something
  still such than that the their theirs them themselves then there these they this those though
  through to too under unless until up upon us very was we were what whatever when whenever where
  whether which while who whom whose why will with within without would yes yet you your yours
  yourself yourselves`.split(/\s+/),
);

/** The speller lists these with capitals, but they name nothing. */
const ABBREVIATIONS = ['mr', 'mrs', 'ms', 'dr', 'ok', 'tv'];
const AUXILIARIES = ['be', 'have', 'do'];

/** Rarer words than this would double the table, and students hardly use them. */
const WORD_RANKS = 120_000;
const NAME_RANKS = 50_000;

export const rankOf = new Map(wordsByFrequency.map((word, index) => [word, index + 1]));
// The package leaves out these two.
rankOf.set('a', 1).set('i', 1);
const upTo = (rank: number) => wordsByFrequency.slice(0, rank).filter((w) => /^[a-z]+$/.test(w));

/** The dictionary form that is met most often: `running` is run, and `meeting` stays meeting. */
export function lemmaOf(word: string): string {
  if (FUNCTION_WORDS.has(word)) return AUXILIARIES.find((a) => a === lemmatize.verb(word)) ?? word;
  const senses = (lemma: string, isNoun: boolean) =>
    commonSenses(lemma).filter((sense) => sense.isNoun === isNoun);
  const own = weightOf(commonSenses(word));
  const [noun, verb, adjective] = [lemmatize.noun, lemmatize.verb, lemmatize.adjective].map(
    (find): string => find(word),
  );
  // The lemmatizer stops at the first verb that fits, and would read `hated` as hat.
  const verbInE = word.replace(/(es|ed|ing)$/, 'e');
  // A base form's weight is shared among its inflections, so only a quarter counts for this one.
  const [best, weight] = [
    [noun, weightOf(senses(noun, true))] as const,
    [verb, weightOf(senses(verb, false))] as const,
    [verbInE, weightOf(senses(verbInE, false))] as const,
    [adjective, own ? 0 : weightOf(senses(adjective, false))] as const,
  ]
    .filter(([lemma]) => lemma !== word && rankOf.has(lemma))
    .sort((a, b) => b[1] - a[1])[0] ?? [word, 0];
  return weight / 4 > own ? best : word;
}

/** The speller is American, so WordNet vouches for British spellings. */
const isCommonWord = (word: string): boolean =>
  FUNCTION_WORDS.has(word) ||
  ABBREVIATIONS.includes(word) ||
  (word.length > 1 && speller.correct(word)) ||
  (word.length > 4 && commonSenses(lemmaOf(word)).length > 0);

export const commonWords = ['a', 'i', ...upTo(WORD_RANKS).filter(isCommonWord)];

const NAME_SEEDS = Object.entries({
  p: 'michael sarah david emily smith johnson garcia jennifer kevin lisa brown miller',
  l: 'texas france chicago brazil kenya tokyo ohio denver europe india spain oregon',
  o: 'microsoft nasa google toyota unicef harvard nike fbi ibm pepsi netflix nba',
  '': 'monday january english christian spanish christmas internet victorian tv dvd latin bible',
}).map(([code, seeds]) => ({ code, likeness: likenessTo(seeds) }));

const [GROUPS, PLACES, LANDFORMS, PEOPLE, TIMES] = [14, 15, 17, 18, 28];

/** p, l or o for the name of a person, location or organization. */
function nameCode(word: string): string {
  const sense = mainProperSense(word);
  if (sense?.file === PLACES || sense?.file === LANDFORMS) return 'l';
  if (sense?.file === TIMES) return '';
  if (sense?.file === GROUPS) return 'o';
  if (sense?.file === PEOPLE) return sense.isInstance ? 'p' : '';
  return NAME_SEEDS.reduce((a, b) => (b.likeness(word) > a.likeness(word) ? b : a)).code;
}

const capitalised = Buffer.from(dictionary.dic)
  .toString()
  .match(/^[A-Z][A-Za-z]{2,}(?=\/|$)/gm)!;
const listedNames = new Set(capitalised.map((name) => name.toLowerCase()));

/** Words that the speller lists with a capital. Those that name no one, like Monday, have no code. */
export const properWords = new Map(
  upTo(NAME_RANKS)
    .filter((word) => listedNames.has(word) && !FUNCTION_WORDS.has(word))
    .map((word) => [word, nameCode(word)]),
);
