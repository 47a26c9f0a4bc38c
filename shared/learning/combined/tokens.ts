/** What the scorer knows of a word or mark out of context. A tagger would cost more than training. */
import { hashOf } from '../../math/hash';
import { lookUp, type Entry } from '../style/wordTable';

/** Words that the skeleton keeps, by class. */
const CLOSED_CLASSES = {
  determiner: `a an the this that these those each every either neither some any no all both another
    such`,
  quantity: 'many much more most few less least several enough other others same own',
  pronoun: `i me you he him she it we us they them myself yourself himself herself itself ourselves
    themselves someone somebody something anyone anybody anything everyone everybody everything
    nobody nothing none there`,
  possessive: 'my your his her its our their mine yours hers ours theirs',
  relative: 'who whom whose which what whoever whatever when whenever where wherever why how',
  preposition: `about above across after against along among around as at before behind below beside
    between beyond by despite down during except for from in inside into like of off on onto out over
    per than through throughout toward towards under up upon with within without`,
  to: 'to',
  not: 'not',
  conjunction: 'and but or nor yet so',
  subordinator: 'although because if since though unless until whereas whether while',
  auxiliary: 'am is are was were be been being do does did have has had',
  modal: 'can cannot could may might must ought shall should will would',
  adverb: `again almost already always even ever here just never now often only perhaps rather really
    sometimes still then too very well`,
  connective: `additionally also besides consequently finally first firstly furthermore hence however
    instead last lastly likewise meanwhile moreover nevertheless next nonetheless otherwise overall
    second secondly similarly therefore third thirdly thus`,
  signpost: 'addition conclusion example instance reason reasons',
  numeral: 'one two three four five six seven eight nine ten',
};

type OpenClass = 'noun' | 'verb' | 'nounOrVerb' | 'adjective' | 'manner';
export type WordClass =
  keyof typeof CLOSED_CLASSES | OpenClass | 'name' | 'unknown' | 'number' | 'mark';

export interface Token {
  /** As written, but with plain quotes and without the number of a tag such as `@PERSON1`. */
  text: string;
  lower: string;
  /** The hash of `lower`. */
  id: number;
  class: WordClass;
  /** `s`, `ed`, `ing` or `irregular` on an inflected word, or the end of a contraction. */
  ending: string;
  isWord: boolean;
  isCapitalised: boolean;
  isFunctionWord: boolean;
  /** The hash of a content word's dictionary form; 0 for other tokens. */
  lemma: number;
  /** The hash of a function word or mark itself, and of any other word's class and ending. */
  skeleton: number;
  /** The hash of its class and ending. */
  tag: number;
  /** The age by which it is usually learned; 0 if that is not known. */
  age: number;
}

export const TOKEN =
  /@[A-Z]+\d*|[\p{L}\p{M}]+(?:['’_][\p{L}\p{M}]+)*|\d+(?:[.,:]\d+)*(?:st|nd|rd|th)?|\S/gu;
const MAX_REMEMBERED = 200_000;

const CLASS_OF = new Map(
  Object.entries(CLOSED_CLASSES).flatMap(([name, words]) =>
    words.split(/\s+/).map((word) => [word, name as WordClass] as const),
  ),
);
const BEFORE_NOT: Record<string, string> = { ca: 'can', wo: 'will', sha: 'shall', ai: 'is' };

function isVerb(lemma: string): boolean {
  const stems = [lemma, lemma.slice(0, -1), lemma + lemma.slice(-1)];
  return stems.some((stem) => lookUp(`${stem}ing`)?.lemma === lemma);
}

function openClass(word: string, { lemma, isNoun }: Entry): [OpenClass, ending: string] {
  const ending = word === lemma ? '' : (/(ing|ed|s)$/.exec(word)?.[0] ?? 'irregular');
  if (isVerb(lemma)) return [isNoun ? 'nounOrVerb' : 'verb', ending];
  return [isNoun ? 'noun' : word.endsWith('ly') ? 'manner' : 'adjective', ending];
}

type Analysis = Pick<Token, 'class'> & { ending?: string; lemma?: string; age?: number };

function analyse(lower: string, isCapitalised: boolean): Analysis {
  if (/^\d|^@(num|money|percent|date|time)/.test(lower)) return { class: 'number' };
  if (/^@.|._/.test(lower)) return { class: 'name' };
  if (!/^\p{L}/u.test(lower)) return { class: 'mark' };
  const [, stem, clitic = ''] = /^(.+?)(n't|'(?:s|m|re|ve|ll|d))?$/.exec(lower)!;
  const word = clitic === "n't" && Object.hasOwn(BEFORE_NOT, stem) ? BEFORE_NOT[stem] : stem;
  const closed = CLASS_OF.get(word);
  if (closed) return { class: closed, ending: clitic };
  const entry = lookUp(word.normalize('NFD').replace(/\p{M}/gu, ''));
  if (!entry) return { class: 'unknown', lemma: word };
  if (entry.isProperOnly) return { class: isCapitalised ? 'name' : 'unknown', lemma: word };
  const [open, ending] = openClass(word, entry);
  return { class: open, ending: clitic || ending, lemma: entry.lemma, age: entry.age };
}

function describe(written: string): Token {
  const text = written
    .normalize('NFC')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/, '"')
    .replace(/^(@[A-Z]+)\d+/, '$1');
  const lower = text.toLowerCase();
  const isCapitalised = text[0] !== lower[0];
  const { class: wordClass, ending = '', lemma, age = 0 } = analyse(lower, isCapitalised);
  const isFunctionWord = wordClass in CLOSED_CLASSES;
  const tag = wordClass === 'mark' ? text : `${wordClass} ${ending}`;
  return {
    text,
    lower,
    id: hashOf(lower),
    class: wordClass,
    ending,
    isWord: wordClass !== 'mark',
    isCapitalised,
    isFunctionWord,
    lemma: lemma ? hashOf(lemma) : 0,
    skeleton: hashOf(isFunctionWord ? text : isCapitalised ? `^${tag}` : tag),
    tag: hashOf(tag),
    age,
  };
}

const remembered = new Map<string, Token>();

export function tokenOf(written: string): Token {
  let token = remembered.get(written);
  if (!token) {
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    remembered.set(written, (token = describe(written)));
  }
  return token;
}

export const tokensOf = (text: string): Token[] => (text.match(TOKEN) ?? []).map(tokenOf);
