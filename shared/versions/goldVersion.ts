/** All gold scores and labels at one moment, and what differs between two such moments. */
import { sumBy } from 'es-toolkit';
import { goldOf } from '../domain/gold';
import { curatedLabelling, goldIds } from '../domain/goldLabels';
import {
  labelsOf,
  UNIT_KINDS,
  unitsOf,
  type Labelling,
  type Layout,
  type UnitKind,
} from '../domain/layout';
import { countedReads, pairKey } from '../domain/lookup';
import { marksByUnit, marksOnUnits } from '../domain/marks';
import { perEssay } from '../log/memo';
import type { State } from '../log/state';

/** It holds no text, which never changes and may have to be erased. */
export interface FrozenEssay {
  /** By trait. */
  scores: Record<string, number>;
  /** The traits whose score someone gave or decided after seeing a model's. */
  advised: string[];
  layout: Layout;
  /** What a model would have trained on: people's labels, and suggestions elsewhere. */
  labels: Labelling;
  /** The places of the units whose label is gold. */
  judged: Record<UnitKind, number[]>;
}

/** By essay. Essays without any gold are not in it. */
export type GoldVersion = Record<string, FrozenEssay>;

function isAdvised(state: State, essay: string, trait: string): boolean {
  const decision = state.decisions.get(pairKey(essay, trait));
  if (decision) return decision.advised ?? false;
  return countedReads(state, essay).some((read) => read.sawAdvice);
}

export const frozenEssay = perEssay((state, essay): FrozenEssay | undefined => {
  const scores: FrozenEssay['scores'] = {};
  for (const trait of state.traits.keys()) {
    const { score } = goldOf(state, essay, trait);
    if (score !== undefined) scores[trait] = score;
  }
  const gold = goldIds(state, essay);
  const [sentence, paragraph] = UNIT_KINDS.map((kind) =>
    [...gold[kind].keys()].filter((index) => gold[kind][index]),
  );
  if (!Object.keys(scores).length && !sentence.length && !paragraph.length) return undefined;
  return {
    scores,
    advised: Object.keys(scores).filter((trait) => isAdvised(state, essay, trait)),
    layout: state.essays.get(essay)!.layout,
    labels: curatedLabelling(state, essay),
    judged: { sentence, paragraph },
  };
});

export const sizeOf = (version: GoldVersion) => ({
  scores: sumBy(Object.values(version), ({ scores }) => Object.keys(scores).length),
  labels: sumBy(
    Object.values(version),
    ({ judged }) => judged.sentence.length + judged.paragraph.length,
  ),
});

/** Whether a score is new or different, and a model had a say in either version of it. */
export const movedOnAdvice = (trait: string, was?: FrozenEssay, is?: FrozenEssay): boolean =>
  was?.scores[trait] !== is?.scores[trait] &&
  [was, is].some((essay) => essay?.advised.includes(trait));

export interface ScoreChange {
  essay: string;
  before?: number;
  after?: number;
  advised: boolean;
}

/** `before` is absent for labels that are new, and `after` for those that are gone. */
export interface LabelChange {
  kind: UnitKind;
  before?: string;
  after?: string;
  count: number;
  essays: string[];
}

const sameLayout = (a: Layout, b: Layout) =>
  a.length === b.length &&
  a.every(
    (row, p) =>
      row.length === b[p].length &&
      row.every(([start, end], s) => start === b[p][s][0] && end === b[p][s][1]),
  );

function goldOnUnits(kind: UnitKind, essay: FrozenEssay | undefined, layout: Layout) {
  if (!essay) return [];
  const ids = labelsOf(essay.labels, kind);
  const marks: { label: string }[] = [];
  for (const index of essay.judged[kind]) marks[index] = { label: ids[index] };
  if (sameLayout(essay.layout, layout)) return marks.map(({ label }) => label);
  const byRange = marksByUnit(unitsOf(essay.layout, kind), marks);
  return marksOnUnits(unitsOf(layout, kind), byRange).map((mark) => mark?.label);
}

export interface Changes {
  unchanged: number;
  scores: ScoreChange[];
  labels: LabelChange[];
}

/** Adds an essay's differences. Labels are compared on the later version's sentences and paragraphs. */
export function addDifferences(
  found: Changes,
  essay: string,
  trait: string,
  [was, is]: (FrozenEssay | undefined)[],
): void {
  const [from, to] = [was?.scores[trait], is?.scores[trait]];
  if (from !== to)
    found.scores.push({ essay, before: from, after: to, advised: movedOnAdvice(trait, was, is) });
  else if (to !== undefined) found.unchanged++;

  const { layout } = (is ?? was)!;
  for (const kind of UNIT_KINDS) {
    const [old, now] = [was, is].map((side) => goldOnUnits(kind, side, layout));
    for (let unit = 0; unit < Math.max(old.length, now.length); unit++) {
      const [before, after] = [old[unit], now[unit]];
      if (before === after) continue;
      let change = found.labels.find(
        (each) => each.kind === kind && each.before === before && each.after === after,
      );
      if (!change) found.labels.push((change = { kind, before, after, count: 0, essays: [] }));
      change.count++;
      if (change.essays.at(-1) !== essay) change.essays.push(essay);
    }
  }
}
