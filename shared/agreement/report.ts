/** The agreement report: one printable page that needs no other file and runs no script. */
import { capitalised } from '../domain/words';
import { Markup, markup, render } from '../formats/markup';
import type { Finding } from './findings';
import type { LabelResult } from './labels';
import { describeMatrix, shadingOf, type Matrix } from './matrix';
import { INTERVAL_METHODS, labelMethods, scoreMethods } from './methods';
import { REPORT_STYLE } from './reportStyle';
import { describeLabelsLeftOut, describeLeftOut } from './selection';
import type { TraitAgreement } from './trait';
import {
  breakdownView,
  labelsView,
  partTitle,
  readersView,
  statisticsView,
  tellingBreakdowns,
  type Bar,
  type TableView,
  type ViewCell,
} from './views';

export interface ReportInput {
  project: string;
  /** Who wrote and labelled a sample project. */
  notice?: string;
  time: number;
  traits: (TraitAgreement & { waiting: Finding[] })[];
  labels: LabelResult[];
}

const along = (share: number) => `${(share * 100).toFixed(1)}%`;

const bar = ({ low, value, high, mark }: Bar) =>
  markup`<svg class="bar" aria-hidden="true"><line class="mark" x1="${along(mark)}" x2="${along(mark)}" y2="100%"/><line x1="${along(low)}" x2="${along(high)}" y1="50%" y2="50%"/><circle cx="${along(value)}" cy="50%" r="3.5"/></svg>`;

const cell = ({ text, aside, bar: drawn, flagged, prose }: ViewCell) =>
  markup`<td class="${prose ? 'prose' : 'figure'}">${drawn && bar(drawn)}${flagged ? markup`<mark>${text}</mark>` : text}${aside && markup` <small>${aside}</small>`}</td>`;

const table = ({ title, note, columns, rows }: TableView) => markup`
<h3>${title}</h3>${note && markup`<p class="note">${note}</p>`}
<table><thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>
${rows.map(({ heading, cells }) => markup`<tr><th scope="row">${heading}</th>${cells.map(cell)}</tr>\n`)}</tbody></table>`;

function matrixTable(matrix: Matrix): Markup {
  const { headings, cells } = matrix;
  const shade = shadingOf(matrix);
  const row = (heading: string, at: number) =>
    markup`<tr><th scope="row">${heading}</th>${cells[at].map(
      (cell, column) =>
        markup`<td class="${column === at ? 'same' : 'apart'}" style="--fill:${shade(cell).toFixed(2)}">${cell.count || ''}</td>`,
    )}</tr>\n`;
  return markup`
<h3>Confusion matrix</h3><p class="note">${describeMatrix(matrix)}</p>
<table class="matrix"><thead><tr><td></td>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead><tbody>
${headings.map(row)}</tbody></table>`;
}

const findingList = (findings: Finding[]) =>
  markup`<ul class="findings">${findings.map(({ tone, text, advice }) => markup`<li class="tone-${tone}">${text}${advice && markup` <span class="note">${advice}</span>`}</li>\n`)}</ul>`;

function traitSection({ trait, parts, leftOut, waiting }: ReportInput['traits'][number]): Markup {
  const sections = parts.map((part, at) => {
    const details = part.overall.essays.length > 0 && [
      table(statisticsView(part.overall)),
      matrixTable(part.matrix),
      table(readersView(part)),
      tellingBreakdowns(part.by).map((breakdown) =>
        table(breakdownView(part.by, breakdown, ['exact', 'mae', 'qwk'])),
      ),
    ];
    return markup`
<h2>${partTitle(trait, part, parts.length)}</h2>${findingList([...part.findings, ...(at === 0 ? waiting : [])])}
${at === 0 && markup`<p class="note">${describeLeftOut(leftOut)}</p>`}${details}`;
  });
  return markup`${sections}`;
}

const labelSection = (labels: LabelResult) => markup`
<h2>${capitalised(labels.kind)} labels</h2>${findingList(labels.findings)}
<p class="note">${describeLabelsLeftOut(labels)}</p>
${table(statisticsView(labels.overall))}${table(labelsView(labels))}${matrixTable(labels.matrix)}
${tellingBreakdowns(labels.by).map((breakdown) => table(breakdownView(labels.by, breakdown, ['exact', 'kappa'])))}`;

export function reportHtml({ project, notice, time, traits, labels }: ReportInput): string {
  const results = [
    ...traits.flatMap(({ trait, parts }) => parts.map((part) => scoreMethods(trait, part))),
    ...labels.map(labelMethods),
  ].filter(Boolean);
  const date = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' }).format(time);
  return render(markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${project}: agreement report</title><style>${new Markup(REPORT_STYLE)}</style></head><body><main>
<h1>${project}: agreement report</h1>
<p class="note">Made with Halfpoint on ${date}. It names readers, and holds no essay or student's name.${notice && ` ${notice}`}</p>
${results.length > 0 && markup`<h2>Methods</h2><p class="methods">${[...results, INTERVAL_METHODS].join(' ')}</p>`}
${traits.map(traitSection)}${labels.filter(({ overall }) => overall.units > 0).map(labelSection)}
</main></body></html>
`);
}
