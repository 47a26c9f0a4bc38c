import { countBy, meanBy } from 'es-toolkit';
import { standardised, type Standard } from './curves';
import type { Features } from './features';
import type { ModelFlag } from './wording';
import { promptFit } from './measures';

/** What the training essays were like, as limits beyond which an essay is flagged. */
export interface Limits {
  fewestWords: number;
  leastOnPrompt: number;
  leastOnSubject: number;
  mostStrange: number;
  /** Hashes of words that several essays use most, and the share of the essays that do. */
  subjects: [hash: number, share: number][];
  /** Hashes of the prompts whose essays those subjects speak for. */
  prompts: number[];
}

const FEWEST_WORDS = 15;
const LEAST_ENGLISH = 0.5;
const MOST_REPEATED = 0.3;
/** Where training had no prompts: about one key word in ten, as one content word in fifty. */
const LEAST_ON_PROMPT = 0.014;
/** How many essays on a prompt, and what share of all, show what its subjects are. */
const [WELL_KNOWN, WELL_KNOWN_SHARE] = [20, 0.2];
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
  const onPrompt = essays.map(({ measures }) => promptFit(measures)).filter(Number.isFinite);
  const low = (of: (essay: Features) => number) => quantile(essays.map(of), 0.05);
  return {
    fewestWords: Math.max(FEWEST_WORDS, low(({ signs }) => signs.words) / 3),
    leastOnPrompt: onPrompt.length ? 0.65 * quantile(onPrompt, 0.05) : LEAST_ON_PROMPT,
    leastOnSubject: 0.6 * low((essay) => onSubject(essay, amongOthers)),
    // A small sample shows less than the full spread.
    mostStrange:
      (1.25 + 20 / essays.length) *
      quantile(
        essays.map((essay) => strangeness(standard, essay)),
        0.98,
      ),
    prompts: Object.entries(countBy(essays, ({ signs }) => signs.prompt))
      .filter(([, count]) => count >= Math.max(WELL_KNOWN, WELL_KNOWN_SHARE * essays.length))
      .map(([hash]) => Number(hash)),
    subjects: [...counts]
      .filter(([, count]) => count >= fewest)
      .map(([hash, count]) => [hash, count / essays.length]),
  };
}

export function flagger(limits: Limits, standard: Standard): (essay: Features) => ModelFlag[] {
  const shares = new Map(limits.subjects);
  function isOffPrompt(essay: Features): boolean {
    const fit = promptFit(essay.measures);
    if (fit < limits.leastOnPrompt) return true;
    // An essay on a new prompt has every right to new subjects.
    if (Number.isFinite(fit) && !limits.prompts.includes(essay.signs.prompt)) return false;
    return onSubject(essay, (hash) => shares.get(hash) ?? 0) < limits.leastOnSubject;
  }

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
