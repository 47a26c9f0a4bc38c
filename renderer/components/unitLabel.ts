import { labelsOf, type Labelling, type UnitKind } from '#shared/domain/layout';

/** How a sentence or paragraph is shown. */
export interface UnitLabel {
  label?: string;
  checked: boolean;
  changed?: boolean;
  /** Readers differ on it, or it is in doubt for another reason. */
  disputed?: boolean;
  /** The labels that its readers gave, shown side by side while it has none of its own. */
  rivals?: string[];
}

export type UnitLabels = Record<UnitKind, UnitLabel[]>;

export interface Cursor {
  kind: UnitKind;
  index: number;
}

export function unitLabels(
  labelling: Labelling,
  describe: (kind: UnitKind, index: number) => Omit<UnitLabel, 'label'> & { label?: string },
): UnitLabels {
  const ofKind = (kind: UnitKind) =>
    [...labelsOf(labelling, kind)].map((label, index) => ({ label, ...describe(kind, index) }));
  return { sentence: ofKind('sentence'), paragraph: ofKind('paragraph') };
}
