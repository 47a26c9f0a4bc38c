/** Confusion matrices whose cells know their essays. */
import type { Label } from '../domain/rows';
import { formatScore, pointAt, pointCount, pointIndex, type Scale } from '../domain/scale';
import type { Comparison } from './comparisons';
import { unitVisitor } from './figures';
import type { CountedRead, LabelRead, ScoreRead } from './reads';
import type { Unit } from './tally';

export interface MatrixCell {
  /** Pairs of judgments. */
  count: number;
  essays: string[];
}

export interface Matrix {
  headings: string[];
  /** Whose judgments run down and across. Without sides, each pair counts once, above the diagonal. */
  sides?: [string, string];
  cells: MatrixCell[][];
}

/** A longer scale is shown in bands of neighbouring scores. */
const MAX_BANDS = 13;

function matrixOf<R extends CountedRead>(
  { essays, fixed }: Comparison<R>,
  headings: string[],
  visitUnits: (panel: R[], visit: (unit: Unit) => void) => void,
): Matrix {
  const panel = essays[0]?.panels[0];
  const sided = fixed && panel?.length === 2;
  const cells = headings.map(() => headings.map((): MatrixCell => ({ count: 0, essays: [] })));
  for (const { id, panels } of essays) {
    const add = (unit: Unit) => {
      for (let i = 0; i < unit.length; i++)
        for (let j = i + 1; j < unit.length; j++) {
          const cell =
            sided || unit[i] < unit[j] ? cells[unit[i]][unit[j]] : cells[unit[j]][unit[i]];
          cell.count++;
          if (cell.essays.at(-1) !== id) cell.essays.push(id);
        }
    };
    for (const reads of panels) visitUnits(reads, add);
  }
  return { headings, cells, ...(sided && { sides: [panel[0].reader, panel[1].reader] }) };
}

export function bandsOf(scale: Scale): { headings: string[]; bandOf(score: number): number } {
  const points = pointCount(scale);
  const width = Math.ceil(points / MAX_BANDS);
  const headings = Array.from({ length: Math.ceil(points / width) }, (_, band) => {
    const ends = new Set([band * width, Math.min((band + 1) * width, points) - 1]);
    return [...ends].map((point) => formatScore(pointAt(scale, point))).join('–');
  });
  return { headings, bandOf: (score) => Math.floor(pointIndex(scale, score) / width) };
}

export function scoreMatrix(comparison: Comparison<ScoreRead>, scale: Scale): Matrix {
  const { headings, bandOf } = bandsOf(scale);
  return matrixOf(comparison, headings, (panel, add) =>
    add(panel.map(({ score }) => bandOf(score))),
  );
}

export const labelMatrix = (comparison: Comparison<LabelRead>, labels: Label[]): Matrix =>
  matrixOf(
    comparison,
    labels.map(({ letter }) => letter),
    unitVisitor(labels),
  );

export const describeMatrix = ({ sides }: Matrix): string =>
  `${sides ? `${sides[0]} runs down and ${sides[1]} across.` : 'Each pair of judgments counts once, whoever gave which.'} The diagonal is agreement.`;

/** How strongly to colour a cell, faintly enough for its number to stay readable. */
export function shadingOf({ cells }: Matrix): (cell: MatrixCell) => number {
  const most = Math.max(1, ...cells.flat().map(({ count }) => count));
  return ({ count }) => 0.45 * Math.sqrt(count / most);
}
