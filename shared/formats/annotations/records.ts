/** Between annotated essays and our records, each annotator's work kept apart. */
import { groupBy, memoize, uniq } from 'es-toolkit';
import type { UnitKind } from '../../domain/layout';
import { oncePer } from '../../domain/oncePer';
import type { Scheme } from '../../domain/rows';
import { findLabel, type Schemes } from '../../domain/scheme';
import { recordFromJson } from '../json';
import {
  dictionary,
  FINAL,
  type EssayRecord,
  type RecordRead,
  type SourcedRecord,
} from '../record';
import { flatLabel, GOLD, READERS, type AnnotatedEssay, type Annotation } from './annotated';
import type { LabelTarget } from './labels';

const SPAN_FIELDS = { sentence: 'spans', paragraph: 'paragraphSpans' } as const;
const NO_ONE = new RegExp(`^(${GOLD}|${FINAL}|all|curation|curated|adjudicated|consensus|)$`, 'i');

/** A folder or file names an annotator once another holds the same essay, or if we wrote it. */
function annotatorsOf(copies: readonly AnnotatedEssay[][]): Map<string | undefined, string> {
  const shared = copies.map((group) => uniq(group.flatMap(({ holder }) => holder ?? [])));
  const holders = uniq(shared.flat());
  const areApart = shared.some((group) => group.length > 1);
  // What all paths end in, such as `/essays` in `ana/essays` and `ben/essays`, names nobody.
  const paths = holders.map((holder) => holder.split('/'));
  while (
    paths.length > 1 &&
    paths.every((path) => path.length > 1 && path.at(-1) === paths[0].at(-1))
  )
    for (const path of paths) path.pop();
  return new Map(
    paths.flatMap((path, i) => {
      const isPerson = path.at(-2) === READERS || (areApart && !NO_ONE.test(path.at(-1)!));
      return isPerson ? [[holders[i], path.at(-1)!]] : [];
    }),
  );
}

export function recordsFromAnnotated(
  essays: readonly AnnotatedEssay[],
  targets: ReadonlyMap<string, LabelTarget | undefined>,
): SourcedRecord[] {
  const copies = Object.values(groupBy(essays, ({ id, text }) => `${JSON.stringify(id)} ${text}`));
  const annotators = annotatorsOf(copies);
  return copies.map((group) => {
    const [{ id, text, source, fields }] = group;
    const plain = Object.entries(fields ?? {}).filter(([, value]) => typeof value !== 'object');
    const { record } = recordFromJson({
      value: { ...Object.fromEntries(plain), id, text },
      source,
    });
    for (const { holder, annotations } of group)
      for (const { annotator = annotators.get(holder), spans, scores = {} } of annotations) {
        for (const [trait, score] of Object.entries(scores))
          ((record.scores ??= dictionary())[trait] ??= dictionary())[annotator ?? FINAL] = score;
        for (const span of spans) {
          const target = targets.get(flatLabel(span));
          if (!target || target === 'ignore') continue;
          const [kind, label] = target.split(/:(.*)/) as [UnitKind, string];
          const work: RecordRead = annotator
            ? ((record.reads ??= dictionary())[annotator] ??= {})
            : record;
          (work[SPAN_FIELDS[kind]] ??= []).push({ start: span.start, end: span.end, label });
        }
      }
    return { record, source };
  });
}

/** The gold annotation, then each reader's submitted work, with labels under their names. */
const namesIn = oncePer((scheme: Scheme) =>
  memoize((letter: string) => findLabel(scheme, letter)!.name),
);

export function annotatedFromRecord(record: EssayRecord, schemes: Schemes): AnnotatedEssay {
  const { id, text, prompt, set, fold, scores = {}, reads = {} } = record;
  const workOf = (rater: string, work: RecordRead): Annotation => ({
    annotator: rater === FINAL ? undefined : rater,
    spans: (['paragraph', 'sentence'] as const).flatMap((kind) =>
      (work[SPAN_FIELDS[kind]] ?? []).map(({ start, end, label }) => ({
        start,
        end,
        kind,
        label: namesIn(schemes[kind])(label),
      })),
    ),
    scores: Object.fromEntries(
      Object.entries(scores).flatMap(([trait, given]) =>
        Object.hasOwn(given, rater) ? [[trait, given[rater]]] : [],
      ),
    ),
  });
  const submitted = Object.entries(reads).filter(([, read]) => !read.draft && !read.kind);
  const annotations = [
    workOf(FINAL, record),
    ...submitted.map(([name, read]) => workOf(name, read)),
  ];
  return {
    source: '',
    id,
    text,
    fields: { prompt, set, fold },
    annotations: annotations.filter(
      (work) => work.spans.length || Object.keys(work.scores!).length,
    ),
  };
}
