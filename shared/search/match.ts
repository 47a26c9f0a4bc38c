/** Finds the sentences, paragraphs or essays that fit a pattern. */
import { escapeRegExp, once } from 'es-toolkit';
import { UserError } from '../domain/errors';
import {
  curatedLabelling,
  goldIds,
  goldLabels,
  labelsOfRead,
  needsDecision,
  overlaidIds,
  suggestedLabelling,
} from '../domain/goldLabels';
import { labelsOf, UNIT_KINDS, unitsOf, type Range, type UnitKind } from '../domain/layout';
import { countedReads, requirePerson } from '../domain/lookup';
import { marksOnUnits, NO_LABEL } from '../domain/marks';
import { currentId, schemeOf } from '../domain/scheme';
import type { Source } from '../learning/goldData';
import type { State } from '../log/state';
import {
  isComplete,
  labelKindOf,
  STANDINGS,
  TESTS,
  type Condition,
  type Pattern,
  type Target,
} from './pattern';

/** What a test may ask of one essay. Each part is worked out only if one does. */
export function factsOf({ state, textOf }: Source, key: string, target: Target) {
  const essay = state.essays.get(key)!;
  const kind: UnitKind = target === 'sentence' ? target : 'paragraph';
  const labelling = once(() => curatedLabelling(state, key));
  const suggested = once(() => labelsOf(suggestedLabelling(state, essay), kind));
  const ids = once(() => goldIds(state, key)[kind]);
  const text = textOf(key);
  const ranges: Range[] = target === 'essay' ? [[0, text.length]] : unitsOf(essay.layout, kind);
  return {
    key,
    text,
    ranges,
    labelling,
    // Sentences need none of the paragraphs' votes, which are most of the work.
    labels: once(() =>
      kind === 'sentence' ? overlaidIds(suggested(), ids()) : labelling().outline,
    ),
    suggested,
    gold: once(() => goldLabels(state, key, kind)),
    goldIds: ids,
    paragraphOf: once(() => essay.layout.flatMap((row, paragraph) => row.map(() => paragraph))),
  };
}

type Facts = ReturnType<typeof factsOf>;
type Check = (facts: Facts) => (unit: number) => boolean;

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;

/** Whole words in any case; a comma means “or”, and `*` stands for the rest of a word. */
function wordFinder(phrases: string, isOpening: boolean): RegExp {
  const choices = phrases
    .split(',')
    .map((phrase) => phrase.trim().replace(/^["“”]|["“”]$/g, ''))
    .filter((phrase) => /[^\s*]/.test(phrase))
    .map((phrase) => {
      if (/\*[^\s*]*\*|\S\*[^\s*]/.test(phrase.replace(/\*+/g, '*')))
        throw new UserError('Use one * in a word, at its start or end.');
      // Anywhere in a text, a leading * only lifts the guard before the word, and is slow to match.
      const isLoose = !isOpening && /^\*+[^\s*]/.test(phrase);
      const body = escapeRegExp(isLoose ? phrase.replace(/^\*+/, '') : phrase)
        .replace(/(\\\*)+/g, `${LETTER}*`)
        .replace(/['’]/g, `['’]`)
        .replace(/\s+/g, String.raw`[\s,]+`);
      const edge = (end: string, guard: string) => (/[\p{L}\p{M}\p{N}*]/u.test(end) ? guard : '');
      return (
        (isLoose ? '' : edge(phrase[0], `(?<!${LETTER})`)) +
        body +
        edge(phrase.slice(-1), `(?!${LETTER})`)
      );
    });
  const start = isOpening ? String.raw`^[^\p{L}\p{N}]*` : '';
  return new RegExp(`${start}(?:${choices.join('|')})`, 'iu');
}

function labelledBy(state: State, key: string, kind: UnitKind, person: string): boolean[] {
  const read = countedReads(state, key).find(({ reader }) => reader === person);
  const labels = read && labelsOfRead(state, read, kind);
  const units = unitsOf(state.essays.get(key)!.layout, kind);
  const decided = state.labelDecisions.get(key)?.marks[kind];
  const decisions = decided && marksOnUnits(units, decided);
  return units.map(
    (_, unit) => decisions?.[unit]?.by === person || (!!labels && labels[unit] !== NO_LABEL),
  );
}

function standingCheck(standing: string): Check {
  if (!Object.hasOwn(STANDINGS, standing))
    throw new UserError(`Choose from ${Object.keys(STANDINGS).join(', ')}.`);
  if (standing === 'confirmed' || standing === 'changed')
    return ({ goldIds, suggested }) =>
      (unit) => {
        const label = goldIds()[unit];
        return !!label && (label === suggested()[unit]) === (standing === 'confirmed');
      };
  return ({ gold }) =>
    (unit) => {
      const { label, given } = gold()[unit];
      return standing === 'disputed' ? needsDecision(gold()[unit]) : !!(label ?? given);
    };
}

function checkOf(state: State, target: Target, { test, value }: Condition): Check {
  const scheme = schemeOf(state, labelKindOf(target, test));
  const ids = Array.from(value, (id) => currentId(scheme, id));
  const run = ids.join('');
  switch (test) {
    case 'label':
      return ({ labels }) =>
        (unit) =>
          ids.includes(labels()[unit]);
    case 'suggested':
      return ({ suggested }) =>
        (unit) =>
          ids.includes(suggested()[unit]);
    case 'words':
    case 'opening': {
      const finder = wordFinder(value, test === 'opening');
      return ({ text, ranges }) =>
        (unit) =>
          finder.test(text.slice(...ranges[unit]));
    }
    case 'by': {
      const [person] = requirePerson(state, value);
      return ({ key }) => {
        const marked = once(() =>
          target === 'essay'
            ? [UNIT_KINDS.some((kind) => labelledBy(state, key, kind, person).includes(true))]
            : labelledBy(state, key, target, person),
        );
        return (unit) => marked()[unit];
      };
    }
    case 'standing':
      return standingCheck(value);
    case 'later':
      return ({ labels }) =>
        (unit) =>
          ids.some((id) => labels().lastIndexOf(id) > unit);
    case 'earlier':
      return ({ labels }) =>
        (unit) =>
          ids.some((id) => labels().slice(0, unit).includes(id));
    case 'next':
      return ({ labels }) =>
        (unit) =>
          labels().startsWith(run, unit + 1);
    case 'previous':
      return ({ labels }) =>
        (unit) =>
          labels().endsWith(run, unit);
    case 'opensParagraph':
      return ({ paragraphOf }) =>
        (unit) =>
          paragraphOf()[unit] !== paragraphOf()[unit - 1];
    case 'endsParagraph':
      return ({ paragraphOf }) =>
        (unit) =>
          paragraphOf()[unit] !== paragraphOf()[unit + 1];
    case 'opensEssay':
      return () => (unit) => unit === 0;
    case 'endsEssay':
      return ({ ranges }) =>
        (unit) =>
          unit === ranges.length - 1;
    case 'within':
      return ({ labelling, paragraphOf }) =>
        (unit) =>
          ids.includes(labelling().outline[paragraphOf()[unit]]);
    case 'sentences':
      return ({ labelling }) =>
        (unit) => {
          const { sentences } = labelling();
          return (target === 'essay' ? sentences.join('') : sentences[unit]).includes(run);
        };
    case 'paragraphs':
      return ({ labels }) =>
        () =>
          labels().includes(run);
  }
}

/** Tells which units of an essay fit. An essay is its own only unit. */
export function matcherOf(source: Source, { target, conditions }: Pattern) {
  const checks = conditions.filter(isComplete).map((condition) => {
    const { is, targets } = TESTS[condition.test];
    if (!targets.includes(target)) throw new UserError(`“${is}” cannot be asked of ${target}s.`);
    return { check: checkOf(source.state, target, condition), not: !!condition.not };
  });
  return (key: string): number[] => {
    const facts = factsOf(source, key, target);
    let found = facts.ranges.map((_, unit) => unit);
    for (const { check, not } of checks) {
      const holds = check(facts);
      found = found.filter((unit) => holds(unit) !== not);
    }
    return found;
  };
}
