import type { UnitKind } from '../../domain/layout';
import { capitalised, count, percent } from '../../domain/words';

export const FEWEST_ESSAYS = 3;

export interface Marksheet {
  accuracy: number;
  /** Over the labels that people gave. */
  macroF1: number;
}

export interface Trial {
  /** How many essays and units people have labelled. */
  essays: number;
  units: number;
  heldOut?: { essays: number; rules: Marksheet; learned: Marksheet };
  /**
   * `oneSided`: it wins on what people labelled, but would undo more than that among the
   * suggestions that they left alone, as happens when they correct and never confirm.
   */
  verdict: 'tooFew' | 'behind' | 'oneSided' | 'inUse';
}

export function describeTrial(kind: UnitKind, { essays, heldOut, verdict }: Trial): string {
  const source = `${capitalised(kind)} labels come from`;
  if (!heldOut)
    return `${source} the rules. The labeller starts to learn once ${FEWEST_ESSAYS} essays have checked ${kind} labels; ${essays ? `so far there ${essays === 1 ? 'is' : 'are'} ${essays}` : 'none has yet'}.`;
  if (verdict === 'oneSided')
    return `${source} the rules. People correct wrong suggestions but seldom confirm right ones, so the labeller would change too many of those. Confirm them with Space.`;
  const contest = `On ${count(heldOut.essays, 'essay')} that it had not seen, it gets ${percent(heldOut.learned.accuracy)} right and the rules ${percent(heldOut.rules.accuracy)}.`;
  return verdict === 'inUse'
    ? `${source} the labeller, which has learned from ${count(essays, 'essay')}. ${contest}`
    : `${source} the rules until the labeller beats them, on rare labels too. ${contest}`;
}
