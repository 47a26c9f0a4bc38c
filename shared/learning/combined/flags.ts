import { meanBy } from 'es-toolkit';
import { standardised, type Standard } from './curves';
import type { Features } from './features';
import type { ModelFlag } from './wording';
import { ON_PROMPT } from './measures';

/** What the training essays were like, as limits beyond which an essay is flagged. */
export interface Limits {
  fewestWords: number;
  leastOnPrompt: number;
  leastOnSubject: number;
  mostStrange: number;
  /** Hashes of words that several essays use most, and the share of the essays that do. */
  subjects: [hash: number, share: number][];
}

const FEWEST_WORDS = 15;
const LEAST_ENGLISH = 0.5;
const MOST_REPEATED = 0.3;
/** As a root, like the measure: one content word in fifty comes from the prompt. */
const LEAST_ON_PROMPT = Math.sqrt(0.02);
/** No one measure makes an essay strange. */
const LARGEST_Z = 6;

const quantile = (values: readonly number[], share: number): number =>
  Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];

function strangeness(standard: Standard, { measures }: Features): number {
  const scores = standardised(standard, measures, LARGEST_Z);
  return scores.reduce((total, z) => total + z * z, 0) / scores.length;
}

const onSubject = ({ signs }: Features, shareOf: (hash: number) => number): number =>
  meanBy(signs.subjects, shareOf) || 0;

export function limitsOf(essays: readonly Features[], standard: Standard, fewest: number): Limits {
  const counts = new Map<number, number>();
  for (const { signs } of essays)
    for (const hash of signs.subjects) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  const amongOthers = (hash: number) => {
    const others = counts.get(hash)! - 1;
    return others < fewest ? 0 : others / essays.length;
  };
  const onPrompt = essays.map(({ measures }) => measures[ON_PROMPT]).filter(Number.isFinite);
  const low = (of: (essay: Features) => number) => quantile(essays.map(of), 0.05);
  return {
    fewestWords: Math.max(FEWEST_WORDS, low(({ signs }) => signs.words) / 3),
    leastOnPrompt: onPrompt.length ? 0.6 * quantile(onPrompt, 0.05) : LEAST_ON_PROMPT,
    leastOnSubject: 0.5 * low((essay) => onSubject(essay, amongOthers)),
    // A small sample shows less than the full spread.
    mostStrange:
      (1.25 + 20 / essays.length) *
      quantile(
        essays.map((essay) => strangeness(standard, essay)),
        0.98,
      ),
    subjects: [...counts]
      .filter(([, count]) => count >= fewest)
      .map(([hash, count]) => [hash, count / essays.length]),
  };
}

export function flagger(limits: Limits, standard: Standard): (essay: Features) => ModelFlag[] {
  const shares = new Map(limits.subjects);
  // An essay without a prompt is held to the subjects of the training essays.
  const isOffPrompt = (essay: Features) =>
    Number.isNaN(essay.measures[ON_PROMPT])
      ? onSubject(essay, (hash) => shares.get(hash) ?? 0) < limits.leastOnSubject
      : essay.measures[ON_PROMPT] < limits.leastOnPrompt;

  return (essay) => {
    const { words, repeated, english } = essay.signs;
    if (!words) return ['empty'];
    const flags: ModelFlag[] = [];
    if (words < limits.fewestWords) flags.push('veryShort');
    if (repeated > MOST_REPEATED) flags.push('repeated');
    if (english < LEAST_ENGLISH) return [...flags, 'notEnglish'];
    if (words >= FEWEST_WORDS && isOffPrompt(essay)) flags.push('offPrompt');
    if (!flags.length && strangeness(standard, essay) > limits.mostStrange) flags.push('unusual');
    return flags;
  };
}
