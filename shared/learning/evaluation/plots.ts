import { bandsOf, type MatrixCell } from '../../agreement/matrix';
import type { Dot, RunPlots } from '../../api/runs';
import type { Predictions } from './results';

/** How many dots fit along the scale. */
const GRID = 40;

/** Counts hold every tested essay. The lists hold only those that `mayList` lets through. */
export function plotsOf(
  predictions: Predictions,
  system: string,
  part: number,
  mayList: (key: string) => boolean,
): RunPlots {
  const { scale } = predictions.parts[part];
  const { raw, score } = predictions.systems[system];
  const { headings, bandOf } = bandsOf(scale);
  const cells = headings.map(() => headings.map((): MatrixCell => ({ count: 0, essays: [] })));
  const pitch = (scale.max - scale.min) / GRID;
  const snapped = (value: number) => scale.min + Math.round((value - scale.min) / pitch) * pitch;
  const dots = new Map<string, Dot>();
  predictions.essays.forEach(({ key, gold, part: own }, at) => {
    if (own !== part) return;
    const place = `${snapped(gold)} ${snapped(raw[at])}`;
    if (!dots.has(place)) dots.set(place, { gold: 0, raw: snapped(raw[at]), count: 0, essays: [] });
    const dot = dots.get(place)!;
    dot.gold += (gold - dot.gold) / (dot.count + 1);
    for (const bin of [dot, cells[bandOf(gold)][bandOf(score[at])]]) {
      bin.count++;
      if (mayList(key)) bin.essays.push(key);
    }
  });
  return { scale, dots: [...dots.values()], matrix: { headings, cells, sides: ['Gold', system] } };
}
