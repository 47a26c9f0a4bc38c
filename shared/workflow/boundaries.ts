/** Splitting and joining sentences and paragraphs. Labels are ranges, so most need no moving. */
import { isEqual, mapValues, maxBy } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { byParagraph, labelsOf, unitsOf } from '../domain/layout';
import type { Layout, Range, UnitKind } from '../domain/layout';
import { pairKey, readsOfEssay, rulesOf } from '../domain/lookup';
import { marksOnUnits, rangeKey } from '../domain/marks';
import type { Essay } from '../domain/rows';
import { splitEssay } from '../labelling/project';
import { suggestLabels } from '../labelling/suggest';
import { isSettled, type Suggestions } from '../labelling/suggestions';
import type { Source } from '../learning/goldData';
import { put, type Edit } from '../log/event';

export type Break = 'none' | UnitKind;

/** The layout with this kind of break before the text that starts at `at`. */
export function withBreak(text: string, layout: Layout, at: number, wanted: Break): Layout {
  const sentences = layout.flat();
  const index = sentences.findIndex(([start, end]) => start <= at && at < end);
  const [start, end] = sentences[index] ?? [];
  const isInside = index >= 0 && at > start;
  const before = isInside ? text.slice(start, at).trimEnd() : '';
  if (isInside ? !before || /[\s\udc00-\udfff]/.test(text[at]) : index < 1)
    throw new UserError('A break can only come between two words of the essay.');
  const opensParagraph = new Set(layout.map(([[first]]) => first));
  if (wanted === 'paragraph') opensParagraph.add(at);
  else opensParagraph.delete(at);
  if (isInside && wanted !== 'none')
    sentences.splice(index, 1, [start, start + before.length], [at, end]);
  if (!isInside && wanted === 'none')
    sentences.splice(index - 1, 2, [sentences[index - 1][0], end]);
  const paragraphs: Range[][] = [];
  for (const sentence of sentences)
    if (opensParagraph.has(sentence[0])) paragraphs.push([sentence]);
    else paragraphs[paragraphs.length - 1].push(sentence);
  return paragraphs;
}

const overlap = (a: Range, b: Range) => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** The place of the earlier unit that has most of this one, among those that qualify. */
const forerunner = (unit: Range, before: Range[], qualifies: (index: number) => unknown) =>
  maxBy(
    [...before.keys()].filter((index) => overlap(before[index], unit) > 0 && qualifies(index)),
    (index) => overlap(before[index], unit),
  );

/**
 * A labelled unit that is joined to a longer, unlabelled one passes its label on. The marks of the
 * parts are kept, so that splitting it again brings back just what was there.
 */
function carriedMarks<M extends { label: string }>(
  marks: Record<string, M>,
  before: Range[],
  after: Range[],
): Record<string, M> {
  const carried = { ...marks };
  const [stays, isOld] = [after, before].map((units) => new Set(units.map(rangeKey)));
  const restored = after.filter((unit) => !isOld.has(rangeKey(unit)) && marks[rangeKey(unit)]);
  for (const unit of before)
    if (!stays.has(rangeKey(unit)))
      if (restored.some((part) => unit[0] <= part[0] && part[1] <= unit[1]))
        delete carried[rangeKey(unit)];
  const had = marksOnUnits(before, carried);
  marksOnUnits(after, carried).forEach((mark, index) => {
    const isJoined = (old: number) =>
      had[old] && overlap(before[old], after[index]) === before[old][1] - before[old][0];
    const source = mark ? undefined : forerunner(after[index], before, isJoined);
    if (source === undefined) return;
    for (const unit of [before[source], after[index]]) carried[rangeKey(unit)] = had[source]!;
  });
  return carried;
}

/** What its readers have been shown stays on the same text; only text that is new gets the rules'. */
function carriedSuggestions(essay: Essay, layout: Layout, fresh: Suggestions): Suggestions {
  const carry = (kind: UnitKind) => {
    const before = unitsOf(essay.layout, kind);
    const [old, byRules] = [essay, fresh].map(({ suggested }) => labelsOf(suggested, kind));
    const units = unitsOf(layout, kind).map((unit, index) => {
      const source = forerunner(unit, before, () => true);
      if (source === undefined) return { label: byRules[index], reason: null };
      const reason = isEqual(before[source], unit) && essay.reasons?.[kind]?.[source];
      return { label: old[source], reason: reason || null };
    });
    const reasons = essay.reasons?.[kind] && units.map(({ reason }) => reason);
    return { labels: units.map(({ label }) => label), reasons };
  };
  const [sentence, paragraph] = [carry('sentence'), carry('paragraph')];
  return {
    suggested: {
      outline: paragraph.labels.join(''),
      sentences: byParagraph(layout, sentence.labels).map((row) => row.join('')),
    },
    labeller: essay.labeller === 'learned' ? 'learned' : 'carried',
    reasons: essay.reasons && { sentence: sentence.reasons, paragraph: paragraph.reasons },
  };
}

/** The edits that give an essay new boundaries. */
export function relaid(source: Source, key: string, layout: Layout): Edit[] {
  const { state } = source;
  const essay = state.essays.get(key)!;
  if (isEqual(layout, essay.layout)) return [];
  const suggested = suggestLabels({ ...splitEssay(source, key), layout }, rulesOf(state));
  const fresh = { suggested, labeller: 'rules', reasons: undefined };
  const suggestions = isSettled(state, key) ? carriedSuggestions(essay, layout, fresh) : fresh;
  const carry = <M extends { label: string }>(marks: Record<UnitKind, Record<string, M>>) =>
    mapValues(marks, (ofKind, kind) =>
      carriedMarks(ofKind, unitsOf(essay.layout, kind), unitsOf(layout, kind)),
    );
  const decided = state.labelDecisions.get(key);
  return [
    put('essays', key, { ...essay, layout, ...suggestions }),
    ...readsOfEssay(state, key).map((read) =>
      put('reads', pairKey(key, read.reader), { ...read, marks: carry(read.marks) }),
    ),
    ...(decided ? [put('labelDecisions', key, { marks: carry(decided.marks) })] : []),
  ];
}
