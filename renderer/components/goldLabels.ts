import type { Judgments } from '#shared/api/essays';
import { needsDecision } from '#shared/domain/goldLabels';
import { unitLabels, type UnitLabels } from './unitLabel';

/** Gold labels solid, suggestions dashed, and those on which readers differ marked. */
export const shownGold = ({ labels, goldLabels }: Judgments): UnitLabels =>
  unitLabels(labels, (kind, index) => {
    const gold = goldLabels[kind][index];
    const disputed = needsDecision(gold);
    return disputed
      ? { label: gold.label, checked: false, disputed, rivals: [...new Set(gold.given)] }
      : { checked: !!gold.label };
  });
