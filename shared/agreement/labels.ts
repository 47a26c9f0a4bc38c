/** Everything that is measured about one kind of label. */
import type { UnitKind } from '../domain/layout';
import type { Label } from '../domain/rows';
import {
  breakdowns,
  bySuggestions,
  everyone,
  keepingReads,
  type Breakdowns,
  type Comparison,
} from './comparisons';
import {
  unitVisitor,
  labelFigures,
  ROW_RESAMPLES,
  type Estimate,
  type LabelFigures,
} from './figures';
import { labelFindings, type Finding } from './findings';
import { labelMatrix, type Matrix } from './matrix';
import { inOrder, isShared, type LabelRead, type ReadEssay } from './reads';
import { leftOutOf, type Candidate, type LeftOut } from './selection';

export interface LabelInput {
  kind: UnitKind;
  /** The labels in use. */
  labels: Label[];
  essays: ReadEssay<LabelRead>[];
  seed?: number;
  /** Leaves out the breakdowns that no finding needs, which are most of the work. */
  brief?: boolean;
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

export function labelAgreement(input: LabelInput): LabelAgreement {
  const { kind, labels, seed } = input;
  const essays = inOrder(input.essays);
  // Someone who judged no label of an essay is not one of its readers here.
  const judged = keepingReads(essays, (read) => read.labels.trim() !== '');
  const all = everyone(judged);
  const { f1, ...overall } = labelFigures(all, labels, { seed, withF1: true });
  const chosen = labels.map(() => 0);
  const visitJudged = unitVisitor(labels);
  const choose = (unit: number[]) => {
    for (const label of unit) chosen[label]++;
  };
  for (const { panels } of all.essays) visitJudged(panels[0], choose);
  let units = 0;
  for (const { reads } of essays.filter(isShared)) units += reads[0].labels.length;
  const rowOf = (comparison: Comparison<LabelRead>) =>
    labelFigures(comparison, labels, { seed, resamples: ROW_RESAMPLES });
  return {
    kind,
    overall,
    unitsLeftOut: units - overall.units,
    labels: labels.map((label, at) => ({
      ...label,
      f1: f1?.[at] ?? overall.statistics.exact,
      chosen: chosen[at],
    })),
    matrix: labelMatrix(all, labels),
    by: input.brief
      ? { ...breakdowns([], rowOf), suggestions: bySuggestions(judged, rowOf) }
      : breakdowns(judged, rowOf),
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
