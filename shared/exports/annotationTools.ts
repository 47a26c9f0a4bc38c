/** The gold labels and each reader's, as brat, doccano and Label Studio take them. */
import { UNIT_KINDS } from '../domain/layout';
import { activeLabels } from '../domain/scheme';
import {
  GOLD,
  READERS,
  type AnnotatedEssay,
  type NamedSpan,
} from '../formats/annotations/annotated';
import { bratConfig, writeBrat } from '../formats/annotations/brat';
import { writeDoccano } from '../formats/annotations/doccano';
import { labelStudioConfig, writeLabelStudio } from '../formats/annotations/labelStudio';
import { annotatedFromRecord } from '../formats/annotations/records';
import { fileNamer } from '../formats/fileNames';
import type { Bundle, Corpus } from './bundle';

const essaysOf = ({ records, schemes }: Corpus) =>
  records.map((record) => annotatedFromRecord(record, schemes));

/** Every essay under `gold`, labelled or not, and under `readers/NAME` those that each labelled. */
function byHolder(corpus: Corpus): Map<string, [AnnotatedEssay, NamedSpan[]][]> {
  const readerName = fileNamer();
  const holders = new Map<string, [AnnotatedEssay, NamedSpan[]][]>([[GOLD, []]]);
  for (const essay of essaysOf(corpus)) {
    const gold = essay.annotations.find(({ annotator }) => annotator === undefined);
    holders.get(GOLD)!.push([essay, gold?.spans ?? []]);
    for (const { annotator, spans } of essay.annotations) {
      if (annotator === undefined || !spans.length) continue;
      const holder = `${READERS}/${readerName(annotator)}`;
      if (!holders.has(holder)) holders.set(holder, []);
      holders.get(holder)!.push([essay, spans]);
    }
  }
  return holders;
}

export function bratBundle(corpus: Corpus): Bundle {
  const essayName = fileNamer();
  const labels = UNIT_KINDS.flatMap((kind) =>
    activeLabels(corpus.schemes[kind]).map(({ name }) => ({ kind, label: name })),
  );
  const documents = [...byHolder(corpus)].flatMap(([holder, works]) =>
    works.flatMap(([{ id, text }, spans]): Bundle => [
      [`${holder}/${essayName(id!)}.txt`, text],
      [`${holder}/${essayName(id!)}.ann`, writeBrat(text, spans)],
    ]),
  );
  return [['annotation.conf', bratConfig(labels)], ...documents];
}

export const doccanoBundle = (corpus: Corpus): Bundle =>
  [...byHolder(corpus)].map(([holder, works]) => [
    `${holder}.jsonl`,
    works.map(([essay, spans]) => writeDoccano(essay, spans)).join(''),
  ]);

export function labelStudioBundle(corpus: Corpus): Bundle {
  const { sentence, paragraph } = corpus.schemes;
  const labels = { sentence: activeLabels(sentence), paragraph: activeLabels(paragraph) };
  return [
    ['tasks.json', writeLabelStudio(essaysOf(corpus))],
    ['config.xml', labelStudioConfig(labels, corpus.traits)],
  ];
}
