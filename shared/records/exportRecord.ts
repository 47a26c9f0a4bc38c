/** An essay with all its judgments, as a record that `import` reads back whole. */
import { goldOf } from '../domain/gold';
import { goldLabels, marksOfRead } from '../domain/goldLabels';
import { unitsOf, type UnitKind } from '../domain/layout';
import { personName, promptOf, readsOfEssay, traitsOf } from '../domain/lookup';
import type { Read } from '../domain/rows';
import { sameScale } from '../domain/scale';
import { labelById, schemeOf } from '../domain/scheme';
import { finalScale, readerScale } from '../domain/traitScales';
import { FINAL, type EssayRecord, type RecordRead, type RecordTrait } from '../formats/record';
import type { State } from '../log/state';

const orNothing = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length ? value : undefined;

const letterOf = (state: State, kind: UnitKind, id: string): string =>
  labelById(schemeOf(state, kind), id).letter;

function readRecord(state: State, read: Read): RecordRead {
  const spans = (kind: UnitKind) => {
    const units = unitsOf(state.essays.get(read.essay)!.layout, kind);
    return marksOfRead(state, read, kind).flatMap((mark, index) => {
      if (!mark) return [];
      const [start, end] = units[index];
      const suggested = mark.suggested && letterOf(state, kind, mark.suggested);
      return { start, end, label: letterOf(state, kind, mark.label), suggested };
    });
  };
  const draft = Object.entries(read.scores).map(([key, score]) => [
    state.traits.get(key)!.name,
    score,
  ]);
  return {
    spans: orNothing(spans('sentence')),
    paragraphSpans: orNothing(spans('paragraph')),
    code: read.code,
    note: read.note,
    flag: read.flag,
    kind: read.kind === 'live' ? undefined : read.kind,
    draft: read.status === 'submitted' ? undefined : Object.fromEntries(draft),
    labeller: read.labeller,
    guideline: read.guideline,
    activeMs: read.activeMs || undefined,
    submittedAt: read.submittedAt ? new Date(read.submittedAt).toISOString() : undefined,
    notBlind: read.notBlind,
    sawAdvice: read.sawAdvice,
  };
}

function goldSpans(state: State, essay: string, kind: UnitKind): EssayRecord['spans'] {
  const units = unitsOf(state.essays.get(essay)!.layout, kind);
  const spans = goldLabels(state, essay, kind).flatMap(({ label, decision }, index) => {
    if (!label) return [];
    const [start, end] = units[index];
    return { start, end, label: letterOf(state, kind, label), byRule: !decision || undefined };
  });
  return orNothing(spans);
}

/** The essay alone, for someone who may not see its judgments. */
export function bareRecord(state: State, key: string, text: string): EssayRecord {
  const essay = state.essays.get(key)!;
  return {
    id: essay.id,
    text,
    prompt: promptOf(state, essay),
    set: essay.set,
    fold: essay.fold,
    student: essay.student,
    use: essay.use === 'corpus' ? undefined : essay.use,
    columns: orNothing(Object.fromEntries(essay.columns)),
    layout: essay.layout,
    masked: essay.masked,
  };
}

export function fullRecord(state: State, key: string, text: string): EssayRecord {
  const { set } = state.essays.get(key)!;
  const reads = readsOfEssay(state, key).filter((read) => read.status !== 'assigned');
  const scores = new Map<string, Record<string, number>>();
  const traits = new Map<string, RecordTrait>();
  for (const [traitKey, trait] of traitsOf(state)) {
    const given = reads
      .filter((read) => read.status === 'submitted' && traitKey in read.scores)
      .map((read) => [personName(state, read.reader), read.scores[traitKey]]);
    const gold = goldOf(state, key, traitKey);
    if (gold.score !== undefined) given.push([FINAL, gold.score]);
    if (given.length) scores.set(trait.name, Object.fromEntries(given));
    const decision = state.decisions.get(`${key}/${traitKey}`);
    const [scale, final] = [readerScale(trait, set), finalScale(trait, set)];
    traits.set(trait.name, {
      scale,
      finalScale: sameScale(scale, final) ? undefined : final,
      byRule: (gold.source && !decision) || undefined,
      code: gold.code,
      decidedBy: decision?.by && personName(state, decision.by),
      reason: decision?.reason,
      advised: decision?.advised,
    });
  }
  const byReader = reads.map((read) => [personName(state, read.reader), readRecord(state, read)]);
  return {
    ...bareRecord(state, key, text),
    scores: orNothing(Object.fromEntries(scores)),
    traits: Object.fromEntries(traits),
    spans: goldSpans(state, key, 'sentence'),
    paragraphSpans: goldSpans(state, key, 'paragraph'),
    reads: orNothing(Object.fromEntries(byReader)),
  };
}
