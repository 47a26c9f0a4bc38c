/** Ranks gold labels by how strongly a labeller taught by other essays prefers another. */
import { countBy, maxBy } from 'es-toolkit';
import { UNIT_KINDS, unitsOf, type UnitKind } from '../domain/layout';
import { rangeKey } from '../domain/marks';
import {
  fitLabeller,
  MAX_LESSONS,
  paragraphUnits,
  predictLabels,
  sentenceUnits,
  type Groundwork,
  type LabelledEssay,
} from '../labelling/learned/labeller';
import { cluesFor, guess } from '../labelling/learned/tagger';
import type { Setting } from '../learning/evaluation/dataset';
import { foldsOf } from '../learning/evaluation/splits';
import { ranked, WORTH_A_LOOK, type Evidence, type Suspect } from './suspect';

/** For each unit, of the readers who gave its gold label. A decided or imported one may have none. */
interface Support {
  readers: number[];
  accepted: boolean[];
  haste: Partial<Record<number, Evidence[]>>;
}

export interface LabelCase extends LabelledEssay {
  key: string;
  fingerprint: string;
  support: Record<UnitKind, Support>;
}

export interface LabelSearch {
  ground: Groundwork;
  essays: LabelCase[];
}

/** A label is worth a look once another is this many times as likely. */
const ODDS_WORTH_A_LOOK = 20;
/** What the odds are multiplied by. Confirming a suggestion is less of a judgment than choosing. */
const ODDS = { furtherReader: 1 / 10, accepted: 1.5, haste: 3 };
/** A labeller that has met a label less often than this cannot tell where it belongs. */
const FEWEST_USES = 5;
/** More than a team could review. */
const MAX_LISTED = 10_000;
const LEAST_PROBABILITY = 1e-9;

/** The labels that are less likely than another one. The essays are in the order of a hash. */
export function suspectLabels(
  { ground, essays }: LabelSearch,
  { seed, progress }: Pick<Setting, 'seed' | 'progress'>,
): Suspect<string>[] {
  const placed = essays.map(({ fingerprint }) => ({ fingerprint }));
  const folds = foldsOf('folds', placed, seed);
  const lastLesson = Math.max(...folds.map(({ train }) => train.slice(0, MAX_LESSONS).at(-1)!));
  const suspects: Suspect<string>[] = [];
  for (const [fold, { train, test }] of folds.entries()) {
    progress(fold / folds.length, `Fold ${fold + 1} of ${folds.length}`);
    const lessons = train.slice(0, MAX_LESSONS).map((row) => essays[row]);
    const labeller = fitLabeller(lessons, ground);
    const uses = UNIT_KINDS.map((kind) =>
      countBy(
        lessons.flatMap(({ gold }) => gold[kind]),
        String,
      ),
    );
    for (const [done, row] of test.entries()) {
      progress((fold + (1 + done / test.length) / 2) / folds.length);
      // Of one that teaches no fold a copy, so that what was read of it can be let go at once.
      const essay = row <= lastLesson ? essays[row] : { ...essays[row] };
      UNIT_KINDS.forEach((kind, at) => {
        const tagger = labeller[kind];
        if (!tagger || !essay.gold[kind].some(Boolean)) return;
        const ranges = unitsOf(essay.layout, kind);
        const units =
          kind === 'sentence'
            ? sentenceUnits(labeller, essay)
            : paragraphUnits(labeller, essay, predictLabels(labeller, essay).labels.sentences);
        const guesses = guess(tagger, units, essay.gold[kind]);
        essay.gold[kind].forEach((given, index) => {
          if (!given || (uses[at][given] ?? 0) < FEWEST_USES) return;
          const { probabilities } = guesses[index];
          const [expected, forExpected] = maxBy(Object.entries(probabilities), ([, p]) => p)!;
          if (expected === given) return;
          const forGiven = Math.max(probabilities[given], LEAST_PROBABILITY);
          const readers = essay.support[kind].readers[index];
          const support = { readers, accepted: readers > 0 && essay.support[kind].accepted[index] };
          const haste = essay.support[kind].haste[index] ?? [];
          const odds =
            (forExpected / forGiven) *
            ODDS.furtherReader ** Math.max(support.readers - 1, 0) *
            (support.accepted ? ODDS.accepted : 1) *
            (haste.length && support.readers === 1 ? ODDS.haste : 1);
          const clues = cluesFor(tagger, units, index, [expected, given]);
          suspects.push({
            subject: { essay: essay.key, kind, unit: rangeKey(ranges[index]) },
            given,
            expected,
            doubt: (WORTH_A_LOOK * Math.log(odds)) / Math.log(ODDS_WORTH_A_LOOK),
            evidence: [
              { type: 'labeller', forGiven, forExpected, clues },
              ...(support.readers ? [{ type: 'support', ...support } as const, ...haste] : []),
            ],
          });
        });
      });
    }
  }
  return ranked(suspects).slice(0, MAX_LISTED);
}
