/** The labeller takes over from the rules only where it beats them on essays that it has not seen. */
import { mean } from 'es-toolkit';
import { labelsOf, UNIT_KINDS, type UnitKind } from '../../domain/layout';
import {
  labelsBy,
  withTagger,
  type Groundwork,
  type LabelledEssay,
  type Labeller,
} from './labeller';
import { FEWEST_ESSAYS, type Marksheet, type Trial } from './verdict';

export interface Example extends LabelledEssay {
  /** The suggestions that a reader saw and left alone. They are never learned from. */
  passed?: Record<UnitKind, readonly (string | undefined)[]>;
}

export interface Outcome {
  /** It has a tagger for each kind whose verdict is `inUse`. */
  labeller: Labeller;
  trials: Record<UnitKind, Trial>;
}

const FOLDS = 4;
/** Folds are tried until this many essays have been held out. */
const ENOUGH_HELD_OUT = 24;

type Pair = readonly [wanted: string, given: string];

const hitsIn = (pairs: readonly Pair[]) =>
  pairs.filter(([wanted, given]) => wanted === given).length;

function marksheetOf(pairs: readonly Pair[]): Marksheet {
  const f1 = [...new Set(pairs.map(([wanted]) => wanted))].map((label) => {
    const involved = pairs.filter((pair) => pair.includes(label));
    return (2 * hitsIn(involved)) / (involved.length + hitsIn(involved));
  });
  return { accuracy: hitsIn(pairs) / pairs.length, macroF1: mean(f1) };
}

function tryOut(rival: Labeller, kind: UnitKind, all: readonly Example[]): Trial {
  const examples = all.filter(({ gold }) => gold[kind].some(Boolean));
  const units = examples.flatMap(({ gold }) => gold[kind].filter(Boolean)).length;
  const size = { essays: examples.length, units };
  if (examples.length < FEWEST_ESSAYS) return { ...size, verdict: 'tooFew' };

  const sides = [0, 1].map(() => ({ gold: [] as Pair[], passed: [] as Pair[] }));
  let essays = 0;
  for (let fold = 0; fold < Math.min(FOLDS, examples.length) && essays < ENOUGH_HELD_OUT; fold++) {
    const training = examples.filter((_, at) => at % FOLDS !== fold);
    // The paragraph trial is of its own tagger alone: both sides get the same sentence labels.
    const labellers = [rival, withTagger(rival, kind, training)];
    for (let at = fold; at < examples.length; at += FOLDS, essays++)
      labellers.forEach((labeller, side) => {
        const given = labelsOf(labelsBy(labeller, examples[at]), kind);
        for (const source of ['gold', 'passed'] as const)
          examples[at][source]?.[kind].forEach(
            (wanted, unit) => wanted && sides[side][source].push([wanted, given[unit]]),
          );
      });
  }
  const [rules, learned] = sides.map(({ gold }) => marksheetOf(gold));
  const [before, after] = sides.map(({ gold, passed }) => hitsIn(gold) + hitsIn(passed));
  const isAhead = learned.macroF1 > rules.macroF1 && learned.accuracy >= rules.accuracy;
  const verdict = !isAhead ? 'behind' : after < before ? 'oneSided' : 'inUse';
  return { ...size, heldOut: { essays, rules, learned }, verdict };
}

export function teach(examples: readonly Example[], ground: Groundwork): Outcome {
  let labeller: Labeller = ground;
  const trials = {} as Outcome['trials'];
  for (const kind of UNIT_KINDS) {
    trials[kind] = tryOut(labeller, kind, examples);
    if (trials[kind].verdict === 'inUse') labeller = withTagger(labeller, kind, examples);
  }
  return { labeller, trials };
}
