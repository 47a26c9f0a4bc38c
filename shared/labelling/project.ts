/** A project's rules, labels and essays as the labellers take them. */
import { goldIds } from '../domain/goldLabels';
import type { UnitKind } from '../domain/layout';
import { promptOf, rulesOf } from '../domain/lookup';
import { activeLabels, schemeOf } from '../domain/scheme';
import type { Source } from '../learning/goldData';
import type { State } from '../log/state';
import type { Groundwork, LabelledEssay } from './learned/labeller';
import type { SplitEssay } from './suggest';

const perKind = <T>(make: (kind: UnitKind) => T) => ({
  sentence: make('sentence'),
  paragraph: make('paragraph'),
});

export const groundworkOf = (state: State): Groundwork => ({
  rules: rulesOf(state),
  labels: perKind((kind) =>
    activeLabels(schemeOf(state, kind))
      .map(({ id }) => id)
      .join(''),
  ),
  merged: perKind((kind) =>
    Object.fromEntries(
      schemeOf(state, kind).labels.flatMap(({ id, mergedInto }) =>
        mergedInto ? [[id, mergedInto]] : [],
      ),
    ),
  ),
});

export function splitEssay({ state, textOf }: Source, key: string): SplitEssay {
  const essay = state.essays.get(key)!;
  return { text: textOf(key), layout: essay.layout, prompt: promptOf(state, essay) };
}

/** With its gold labels, which are human judgments only. */
export const labelledEssay = (source: Source, key: string): LabelledEssay => ({
  ...splitEssay(source, key),
  gold: goldIds(source.state, key),
});
