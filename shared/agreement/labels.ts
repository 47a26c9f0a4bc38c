/** Everything that is measured about one kind of label. */
import type { UnitKind } from '../domain/layout';
import type { Label } from '../domain/rows';
import { breakdowns, everyone, keepingReads, type Breakdowns } from './comparisons';
import {
  visitJudged,
  labelFigures,
  ROW_RESAMPLES,
  type Estimate,
  type LabelFigures,
} from './figures';
import { labelFindings, type Finding } from './findings';
import { matrixOf, type Matrix } from './matrix';
import { inOrder, isShared, UNJUDGED, type LabelRead, type ReadEssay } from './reads';
import { leftOutOf, type Candidate, type LeftOut } from './selection';

export interface LabelInput {
  kind: UnitKind;
  /** The labels in use, which `LabelRead.labels` counts along. */
  labels: Label[];
  essays: ReadEssay<LabelRead>[];
  seed?: number;
}

export interface LabelAgreement {
  kind: UnitKind;
  overall: LabelFigures;
  /** Units of shared essays that fewer than two readers confirmed or changed. */
  unitsLeftOut: number;
  /** In the order of the matrix. `chosen` counts judgments of the units that were compared. */
  labels: (Label & { f1: Estimate; chosen: number })[];
  matrix: Matrix;
  by: Breakdowns<LabelFigures>;
}

export function labelAgreement({ kind, labels, essays: given, seed }: LabelInput): LabelAgreement {
  const essays = inOrder(given);
  // Someone who judged no label of an essay is not one of its readers here.
  const judged = keepingReads(essays, (read) => read.labels.some((label) => label !== UNJUDGED));
  const all = everyone(judged);
  const { f1, ...overall } = labelFigures(all, labels.length, { seed, withF1: true });
  const chosen = labels.map(() => 0);
  for (const { panels } of all.essays)
    visitJudged(panels[0], (unit) => unit.forEach((label) => chosen[label]++));
  let units = 0;
  for (const { reads } of essays.filter(isShared)) units += reads[0].labels.length;
  return {
    kind,
    overall,
    unitsLeftOut: units - overall.units,
    labels: labels.map((label, at) => ({
      ...label,
      f1: f1?.[at] ?? overall.statistics.exact,
      chosen: chosen[at],
    })),
    matrix: matrixOf(
      all,
      labels.map(({ letter }) => letter),
      visitJudged,
    ),
    by: breakdowns(judged, (comparison) =>
      labelFigures(comparison, labels.length, { seed, resamples: ROW_RESAMPLES }),
    ),
  };
}

export interface LabelResult extends LabelAgreement {
  findings: Finding[];
  leftOut: LeftOut;
}

type CandidateInput = LabelInput & { essays: Candidate<LabelRead>[] };

function labelResult(input: CandidateInput): LabelResult {
  const agreement = labelAgreement(input);
  const compared = new Set(agreement.overall.essays);
  const accounted = input.essays.map((essay: Candidate<LabelRead>) =>
    isShared(essay) && !compared.has(essay.id)
      ? { ...essay, reads: [], dropped: ['unlabelled' as const] }
      : essay,
  );
  return { ...agreement, findings: labelFindings(agreement), leftOut: leftOutOf(accounted) };
}

export const labelResults = (inputs: CandidateInput[]): LabelResult[] => inputs.map(labelResult);
