/** An essay with all its judgments, as a record that `import` reads back whole. */
import { goldOf } from '../domain/gold';
import { goldLabels } from '../domain/goldLabels';
import { unitsOf, type UnitKind } from '../domain/layout';
import { pairKey, personName, promptOf, readsOfEssay, traitsOf } from '../domain/lookup';
import { marksOnUnits } from '../domain/marks';
import type { Read } from '../domain/rows';
import { sameScale } from '../domain/scale';
import { labelById, schemeOf } from '../domain/scheme';
import { finalScale, readerScale } from '../domain/traitScales';
import {
  FINAL,
  type EssayRecord,
  type RecordMark,
  type RecordRead,
  type RecordTrait,
} from '../formats/record';
import { perCorpus } from '../log/memo';
import type { State } from '../log/state';

const orNothing = <T extends object>(value: T): T | undefined =>
  Object.keys(value).length ? value : undefined;

const lettersOf = perCorpus((state, kind: UnitKind) => {
  const scheme = schemeOf(state, kind);
  return new Map(scheme.labels.map(({ id }) => [id, labelById(scheme, id).letter]));
});

function readSpans(state: State, read: Read, kind: UnitKind): RecordMark[] | undefined {
  const units = unitsOf(state.essays.get(read.essay)!.layout, kind);
  const letters = lettersOf(state, kind);
  const spans: RecordMark[] = [];
  marksOnUnits(units, read.marks[kind]).forEach((mark, at) => {
    if (!mark) return;
    const suggested = mark.suggested && letters.get(mark.suggested);
    spans.push({
      start: units[at][0],
      end: units[at][1],
      label: letters.get(mark.label)!,
      suggested,
    });
  });
  return spans.length ? spans : undefined;
}

function goldSpans(state: State, essay: string, kind: UnitKind): EssayRecord['spans'] {
  const units = unitsOf(state.essays.get(essay)!.layout, kind);
  const letters = lettersOf(state, kind);
  const spans: EssayRecord['spans'] = [];
  goldLabels(state, essay, kind).forEach(({ label, decision }, at) => {
    const byRule = !decision || undefined;
    if (label)
      spans.push({ start: units[at][0], end: units[at][1], label: letters.get(label)!, byRule });
  });
  return spans.length ? spans : undefined;
}

function readRecord(state: State, read: Read, withLabels: boolean): RecordRead {
  const spans = (kind: UnitKind) => (withLabels ? readSpans(state, read, kind) : undefined);
  const draft = Object.entries(read.scores).map(([key, score]) => [
    state.traits.get(key)!.name,
    score,
  ]);
  return {
    spans: spans('sentence'),
    paragraphSpans: spans('paragraph'),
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

/** Labels are most of the work, so a table of scores goes without them. */
export function fullRecord(
  state: State,
  key: string,
  text: string,
  withLabels: boolean,
): EssayRecord {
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
    const decision = state.decisions.get(pairKey(key, traitKey));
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
  const byReader = reads.map((read) => [
    personName(state, read.reader),
    readRecord(state, read, withLabels),
  ]);
  return {
    ...bareRecord(state, key, text),
    scores: orNothing(Object.fromEntries(scores)),
    traits: Object.fromEntries(traits),
    spans: withLabels ? goldSpans(state, key, 'sentence') : undefined,
    paragraphSpans: withLabels ? goldSpans(state, key, 'paragraph') : undefined,
    reads: orNothing(Object.fromEntries(byReader)),
  };
}
