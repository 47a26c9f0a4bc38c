/** A page for each student: their score, what it means, and their essay with its checked labels. */
import { uniqBy } from 'es-toolkit';
import { paragraphRange, type UnitKind } from '../domain/layout';
import { CODE_NAMES, type Label, type Trait } from '../domain/rows';
import { describeScale, formatScore } from '../domain/scale';
import { findLabel } from '../domain/scheme';
import { finalScale, rescale } from '../domain/traitScales';
import { capitalised } from '../domain/words';
import { Markup, markup, render } from '../formats/markup';
import { FINAL, type EssayRecord } from '../formats/record';
import { fileNamer } from '../formats/fileNames';
import type { Bundle, Corpus } from './bundle';

const STYLE = new Markup(`
html { color: #1e2128; background: #fff; font: 15px/1.5 system-ui, sans-serif; print-color-adjust: exact; }
main { max-width: 44rem; margin: 2.5rem auto; padding: 0 1.5rem; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 2rem 0 .4rem; border-bottom: 2px solid #14635b; font-size: 1.1rem; }
small, .soft { color: #585d69; font-weight: 400; }
.essay p { margin: .2rem 0 1rem; font: 17px/1.7 Charter, Georgia, serif; }
.essay .soft, .note { white-space: pre-line; }
b { padding: 0 .3em; border: 1px solid; border-radius: 4px; font: 600 12px system-ui, sans-serif; }
ul { padding: 0; list-style: none; }`);

const chip = (label: Label | undefined, word = label?.letter) =>
  label &&
  markup`<b style="color: ${/^#[\da-f]{3,8}$/i.test(label.colour) && label.colour}">${word}</b> `;

/** The rubric's description of a score, or the two between which it lies. */
function meaningOf(trait: Trait, score: number): Markup[] {
  const levels = [...trait.rubric].sort((a, b) => a.score - b.score);
  const near = [
    levels.filter((level) => level.score <= score).pop(),
    levels.find((level) => level.score >= score),
  ];
  return [...new Set(near)].flatMap((level) =>
    level ? markup`<p><strong>${formatScore(level.score)}</strong> ${level.text}</p>` : [],
  );
}

function scoreSection({ scores, traits, set }: EssayRecord, trait: Trait): Markup | undefined {
  const [score, code] = [scores?.[trait.name]?.[FINAL], traits?.[trait.name]?.code];
  const name = capitalised(trait.name);
  if (score === undefined)
    return code && markup`<h2>${name}: not scored (${CODE_NAMES[code].toLowerCase()})</h2>`;
  const scale = finalScale(trait, set);
  return markup`<h2>${name}: ${formatScore(score)} <small>on a scale from ${describeScale(scale)}</small></h2>
${meaningOf(trait, rescale(score, scale, trait.scale))}`;
}

function essaySection(record: EssayRecord, { schemes }: Corpus): Markup {
  const { text, layout = [] } = record;
  const labelsAt = (kind: UnitKind, spans: EssayRecord['spans'] = []) =>
    new Map(spans.map(({ start, label }) => [start, findLabel(schemes[kind], label)!]));
  const [sentences, paragraphs] = [
    labelsAt('sentence', record.spans),
    labelsAt('paragraph', record.paragraphSpans),
  ];
  const ranges = layout.map(paragraphRange);
  const apart = (start = 0, end?: number) => {
    const lines = text
      .slice(start, end)
      .trim()
      .replace(/\n\s*\n/g, '\n');
    return lines && markup`<p class="soft">${lines}</p>`;
  };
  const body = layout.map((own, p) => {
    const label = paragraphs.get(ranges[p][0]);
    return markup`${apart(ranges[p - 1]?.[1], ranges[p][0])}${chip(label, label?.name)}
<p>${own.map(([start, end]) => markup`${chip(sentences.get(start))}${text.slice(start, end)} `)}</p>\n`;
  });
  const key = uniqBy([...sentences.values()], ({ id }) => id).map(
    (label) => markup`<li>${chip(label)}<strong>${label.name}.</strong> ${label.definition}</li>`,
  );
  return markup`<h2>Your essay</h2>${record.prompt && markup`<p class="soft">Prompt: ${record.prompt}</p>`}
<div class="essay">${body}${apart(ranges.at(-1)?.[1])}</div>
${key.length > 0 && markup`<h2>What the letters mean</h2><ul>${key}</ul>`}`;
}

/** Only essays with a gold score or code get a page. */
export function feedbackBundle(corpus: Corpus, readersNotes: boolean): Bundle {
  const pageName = fileNamer();
  return corpus.records.flatMap((record): Bundle => {
    const scores = corpus.traits.flatMap((trait) => scoreSection(record, trait) ?? []);
    if (!scores.length || record.use) return [];
    const reads = readersNotes ? Object.values(record.reads ?? {}) : [];
    const notes = reads.flatMap(({ note, draft }) =>
      note && !draft ? markup`<p class="note">${note}</p>` : [],
    );
    const title = `Feedback for ${record.student ?? record.id}`;
    const page = markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${STYLE}</style></head><body><main>
<h1>${title}</h1><p class="soft">${corpus.name}${corpus.notice && `. ${corpus.notice}`}</p>
${scores}${notes.length > 0 && markup`<h2>Comments</h2>${notes}`}
${essaySection(record, corpus)}
</main></body></html>
`;
    const name = record.student ? `${record.student} - ${record.id}` : record.id!;
    return [[`${pageName(name)}.html`, render(page)]];
  });
}
