import { ratio, type Family, type Passage, type Token } from './family';
import type { NameKind } from './wordTable';

const wordSet = (words: string) => new Set(words.split(/\s+/));

const PERSONAL = wordSet(`i me my mine myself we us our ours ourselves you your yours yourself
  yourselves he him his himself she her hers herself they them their theirs themselves`);
const RELATIVE = wordSet('who which where');
/** Words other than nouns and names that end a noun phrase, as in "those who". */
const NOUN_LIKE = wordSet(`those these one ones other others some many someone somebody something
  somewhere anyone anybody anything anywhere everyone everybody everything`);
const TITLES = wordSet('mr mrs ms dr prof');
/** These have other uses, so they make a title only with a capital and no full stop. */
const RANKS = wordSet('miss sir president professor doctor coach senator uncle aunt principal');

type Kind = NameKind | 'personal' | 'who' | 'whichOrWhere';

interface Mention {
  start: number;
  end: number;
  kind: Kind;
}

const isCapital = (letter: string) => letter !== letter.toLowerCase();

function nameKind(text: string, token: Token, before: Token | undefined): NameKind | undefined {
  const { word, start, end } = token;
  if (word.isPlaceholder) return word.name;
  const first = text.charCodeAt(start);
  if ((first >= 97 && first <= 122) || !isCapital(text[start])) return undefined;
  const gap = before ? text.slice(before.end, start) : '';
  if (before && TITLES.has(before.word.key) && /^\.? *$/.test(gap)) return 'person';
  if (before && RANKS.has(before.word.key) && gap === ' ' && isCapital(text[before.start]))
    return 'person';
  if (TITLES.has(word.key)) return undefined;
  if (word.isProperOnly) return word.name;
  // A capital says nothing at the start of a sentence, or in a word that is all capitals.
  if (!/^[,;]? +$/.test(gap) || isCapital(text[end - 1])) return undefined;
  return word.isKnown ? word.name : 'other';
}

function findMentions({ text, tokens }: Passage): Mention[] {
  const mentions: Mention[] = [];
  let lastName: Mention | undefined;
  tokens.forEach((token, index) => {
    const { word, start, end } = token;
    const before: Token | undefined = tokens[index - 1];
    const nameBefore = lastName?.end === before?.end ? lastName : undefined;
    if (PERSONAL.has(word.key)) {
      const isCountry = text.startsWith('US', start) && text.endsWith('the ', start);
      mentions.push({ start, end, kind: isCountry ? 'location' : 'personal' });
    } else if (RELATIVE.has(word.key)) {
      const followsNoun =
        before &&
        (nameBefore || before.word.isNoun || NOUN_LIKE.has(before.word.key)) &&
        /^,?\s*$/.test(text.slice(before.end, start));
      if (followsNoun)
        mentions.push({ start, end, kind: word.key === 'who' ? 'who' : 'whichOrWhere' });
    } else {
      const kind = nameKind(text, token, before);
      if (!kind) return;
      if (nameBefore && !word.isPlaceholder && text.slice(nameBefore.end, start) === ' ') {
        // "Maria Lopez" is one name, of the first kind that is known.
        nameBefore.end = end;
        if (nameBefore.kind === 'other') nameBefore.kind = kind;
      } else mentions.push((lastName = { start, end, kind }));
    }
  });
  return mentions;
}

const ANIMATE: Kind[] = ['person', 'personal', 'who'];
const INANIMATE: Kind[] = ['organization', 'location'];
const GROUPS: [id: string, name: string, kinds: Kind[]][] = [
  ['persons', 'Names of people', ['person']],
  ['organizations', 'Names of organizations', ['organization']],
  ['locations', 'Names of places', ['location']],
  ['proper', 'All names', ['person', 'organization', 'location', 'other']],
  ['personal', 'Personal pronouns', ['personal']],
  ['relative', 'Relative pronouns', ['who', 'whichOrWhere']],
  ['animate', 'Animate mentions', ANIMATE],
  ['inanimate', 'Inanimate mentions', INANIMATE],
];

const DESCRIPTIONS: Record<Kind, { kind: string; note: string }> = {
  person: { kind: 'name', note: 'a person' },
  organization: { kind: 'name', note: 'an organization' },
  location: { kind: 'name', note: 'a place' },
  other: { kind: 'name', note: 'some other name' },
  personal: { kind: 'personal pronoun', note: 'animate' },
  who: { kind: 'relative pronoun', note: 'animate' },
  whichOrWhere: { kind: 'relative pronoun', note: 'after a noun' },
};

export const people: Family = {
  features: [
    ...GROUPS.flatMap(([id, name]) => [
      { id: `${id}Count`, name, unit: 'count' as const },
      { id: `${id}Share`, name: `${name} per word`, unit: 'share' as const },
    ]),
    { id: 'animacy', name: 'Animate among animate and inanimate', unit: 'share' },
  ],

  measure(passage) {
    const mentions = findMentions(passage);
    const count = (kinds: Kind[]) => mentions.filter(({ kind }) => kinds.includes(kind)).length;
    return [
      ...GROUPS.map(([, , kinds]) => count(kinds)).flatMap((n) => [
        n,
        ratio(n, passage.words.length),
      ]),
      ratio(count(ANIMATE), count([...ANIMATE, ...INANIMATE])),
    ];
  },

  highlight: (passage) =>
    findMentions(passage).map(({ start, end, kind }) => ({ start, end, ...DESCRIPTIONS[kind] })),
};
