/** All gold scores and labels at one moment, and what differs between two such moments. */
import { sumBy } from 'es-toolkit';
import { goldOf } from '../domain/gold';
import { curatedLabelling, goldLabels } from '../domain/goldLabels';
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
import { currentId, schemeOf } from '../domain/scheme';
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

const frozenEssay = perEssay((state, essay): FrozenEssay | undefined => {
  const scores: FrozenEssay['scores'] = {};
  for (const trait of state.traits.keys()) {
    const { score } = goldOf(state, essay, trait);
    if (score !== undefined) scores[trait] = score;
  }
  const [sentence, paragraph] = UNIT_KINDS.map((kind) =>
    goldLabels(state, essay, kind).flatMap(({ label }, index) => (label ? index : [])),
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

export function presentGold(state: State): GoldVersion {
  const version: GoldVersion = {};
  for (const key of state.essays.keys()) {
    const essay = frozenEssay(state, key);
    if (essay) version[key] = essay;
  }
  return version;
}

export const sizeOf = (version: GoldVersion) => ({
  scores: sumBy(Object.values(version), ({ scores }) => Object.keys(scores).length),
  labels: sumBy(
    Object.values(version),
    ({ judged }) => judged.sentence.length + judged.paragraph.length,
  ),
});

/** Without the essays that have since been erased, and with merged labels as they read today. */
export function asOfToday(state: State, version: GoldVersion): GoldVersion {
  const today = (kind: UnitKind, ids: string) =>
    Array.from(ids, (id) => currentId(schemeOf(state, kind), id)).join('');
  return Object.fromEntries(
    Object.entries(version)
      .filter(([key]) => state.essays.has(key))
      .map(([key, essay]) => {
        const outline = today('paragraph', essay.labels.outline);
        const sentences = essay.labels.sentences.map((ids) => today('sentence', ids));
        return [key, { ...essay, labels: { outline, sentences } }];
      }),
  );
}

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

function goldOnUnits(kind: UnitKind, essay: FrozenEssay | undefined, layout: Layout) {
  if (!essay) return [];
  const ids = labelsOf(essay.labels, kind);
  const marks: { label: string }[] = [];
  for (const index of essay.judged[kind]) marks[index] = { label: ids[index] };
  const byRange = marksByUnit(unitsOf(essay.layout, kind), marks);
  return marksOnUnits(unitsOf(layout, kind), byRange).map((mark) => mark?.label);
}

/** Labels are compared on the later version's sentences and paragraphs. */
export function differences(
  before: GoldVersion,
  after: GoldVersion,
  trait: string,
  essays: string[],
) {
  const scores: ScoreChange[] = [];
  const labels = new Map<string, LabelChange>();
  let unchanged = 0;
  for (const essay of essays) {
    const [was, is]: (FrozenEssay | undefined)[] = [before[essay], after[essay]];
    if (!was && !is) continue;
    const [from, to] = [was?.scores[trait], is?.scores[trait]];
    if (from !== to)
      scores.push({ essay, before: from, after: to, advised: movedOnAdvice(trait, was, is) });
    else if (to !== undefined) unchanged++;

    const { layout } = (is ?? was)!;
    for (const kind of UNIT_KINDS) {
      const [old, now] = [was, is].map((side) => goldOnUnits(kind, side, layout));
      for (const index of unitsOf(layout, kind).keys()) {
        if (old[index] === now[index]) continue;
        const key = `${kind} ${old[index]} ${now[index]}`;
        if (!labels.has(key))
          labels.set(key, { kind, before: old[index], after: now[index], count: 0, essays: [] });
        const change = labels.get(key)!;
        change.count++;
        if (change.essays.at(-1) !== essay) change.essays.push(essay);
      }
    }
  }
  return { unchanged, scores, labels: [...labels.values()].sort((a, b) => b.count - a.count) };
}
