/** Evidence in words. */
import type { Judged, Subject } from '../domain/curation';
import { essayTitle, personName } from '../domain/lookup';
import { rangeOfKey } from '../domain/marks';
import { maskedText } from '../domain/masking';
import type { Code } from '../domain/rows';
import { formatScore } from '../domain/scale';
import { labelById, schemeOf } from '../domain/scheme';
import { formatValue } from '../domain/status';
import { capitalised, count, decimal, listOf, percent } from '../domain/words';
import { describeClue } from '../labelling/learned/clues';
import type { Source } from '../learning/goldData';
import type { State } from '../log/state';
import type { Evidence, Suspect } from './suspect';

/** A score, a code, or a label's name. */
export const valueText = (state: State, subject: Subject, value: Judged): string =>
  'trait' in subject
    ? formatValue(value as number | Code)
    : labelById(schemeOf(state, subject.kind), String(value)).name;

const within = ({ unit }: { unit: string }, text: string) => text.slice(...rangeOfKey(unit));

/** The sentence or paragraph as readers see it. */
export function unitText({ state, textOf }: Source, subject: Subject): string | undefined {
  if ('trait' in subject) return undefined;
  return within(subject, maskedText(state.essays.get(subject.essay)!, textOf(subject.essay)));
}

export const rereadText = (state: State, subject: Subject, reader: string, value: Judged) =>
  `Reading it again blind, ${personName(state, reader)} gave ${valueText(state, subject, value)}.`;

const chance = (share: number) =>
  share < 0.01 ? 'under 1%' : share > 0.99 ? 'over 99%' : percent(share);

function inWords(source: Source, suspect: Suspect, evidence: Evidence): string | undefined {
  const { state } = source;
  const { subject, given, expected } = suspect;
  switch (evidence.type) {
    case 'unchecked':
      return 'Its set has too few scored essays for a model, so it was not checked.';
    case 'model': {
      const gap = evidence.expected - Number(given);
      const how =
        Math.abs(gap) <= evidence.usualError
          ? 'near'
          : `${decimal(Math.abs(gap), 1)} ${gap > 0 ? 'above' : 'below'}`;
      return `A model that never saw this score expects ${decimal(evidence.expected, 1)} from the text, which is ${how} it. The model is usually off by about ${decimal(evidence.usualError, 1)}.`;
    }
    case 'reread':
      return rereadText(state, subject, evidence.reader, evidence.score);
    case 'traits': {
      const scores = evidence.scores.flatMap(([key, score]) => {
        const trait = state.traits.get(key);
        return trait ? `${trait.name} ${formatScore(score)}` : [];
      });
      return `With ${listOf(scores)}, such an essay usually gets ${decimal(evidence.expected, 1)}.`;
    }
    case 'readers': {
      const [[reader, score], ...others] = evidence.scores;
      if (!others.length && score === given)
        return `It rests on one read, by ${personName(state, reader)}.`;
      const how = evidence.doubted
        ? `Without the score of ${personName(state, evidence.doubted)}`
        : 'All told';
      return `${listOf(evidence.scores.map(([key, value]) => `${personName(state, key)} gave ${formatScore(value)}`))}. ${how}, that points to ${decimal(Number(expected), 1)}.`;
    }
    case 'severity':
      return `${personName(state, evidence.reader)} scores other essays ${decimal(Math.abs(evidence.severity))} too ${evidence.severity > 0 ? 'low' : 'high'} on average.`;
    case 'twin': {
      const twin = state.essays.get(evidence.essay);
      const likeness = evidence.share === 1 ? 'the same text' : 'nearly the same text';
      return (
        twin && `${essayTitle(twin)} has ${likeness} and a score of ${formatScore(evidence.score)}.`
      );
    }
    case 'haste':
      return `${personName(state, evidence.reader)} spent ${count(Math.ceil(evidence.seconds), 'second')} on its ${count(evidence.words, 'word')}.`;
    case 'labeller': {
      if (!('unit' in subject)) return undefined;
      const [text, shown] = [
        within(subject, source.textOf(subject.essay)),
        unitText(source, subject)!,
      ];
      const clues = evidence.clues.map((clue) => describeClue(clue, text, shown));
      return `A labeller that never saw this label gives ${valueText(state, subject, expected)} ${chance(evidence.forExpected)} and ${valueText(state, subject, given)} ${chance(evidence.forGiven)}${clues.length ? `, because of ${listOf(clues)}` : ''}.`;
    }
    case 'support': {
      const who = evidence.readers === 1 ? 'only one reader' : `${evidence.readers} readers`;
      return capitalised(
        `${who} gave this label${evidence.accepted ? ', by confirming a suggestion' : ''}.`,
      );
    }
  }
}

/** A twin whose judgments are withheld is not mentioned. */
export const reasonsOf = (
  source: Source,
  suspect: Suspect,
  isWithheld: (essay: string) => unknown,
): string[] =>
  suspect.evidence
    .filter((evidence) => evidence.type !== 'twin' || !isWithheld(evidence.essay))
    .flatMap((evidence) => inWords(source, suspect, evidence) ?? []);

/** The essays whose judgments a suspect's reasons give away. */
export const essaysTold = ({ subject, evidence }: Suspect): string[] => [
  subject.essay,
  ...evidence.flatMap((each) => (each.type === 'twin' ? each.essay : [])),
];
