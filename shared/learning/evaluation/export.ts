import { csvFile } from '../../formats/write';
import { ERRORS, MEASURES } from './figures';
import { describeMarks, referenceOf, tableRows, tableText, type TableRow } from './report';
import type { Results } from './results';

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

function markdown([heading, ...rows]: string[][], note: string): string {
  const escaped = (text: string) => oneLine(text).replace(/[\\`*_[\]<>|&~$]/g, '\\$&');
  const line = (cells: string[]) => `| ${cells.join(' | ')} |\n`;
  const rule = heading.map((_, at) => (at ? '---:' : '---'));
  return `${line(heading)}${line(rule)}${rows.map((row) => line(row.map(escaped))).join('')}\n${escaped(note)}\n`;
}

const LATEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '$<$',
  '>': '$>$',
  '|': '$|$',
  '†': '\\dag{}',
  '−': '$-$',
  '–': '--',
};

function latex([heading, ...rows]: string[][], note: string): string {
  const escaped = (text: string) =>
    oneLine(text).replace(/[\\~^<>|†−–&%$#_{}]/g, (found) => LATEX[found] ?? `\\${found}`);
  const line = (cells: string[]) => `${cells.map(escaped).join(' & ')} \\\\`;
  return [
    '\\begin{table}',
    '\\centering\\scriptsize',
    `\\begin{tabular}{l${'r'.repeat(heading.length - 1)}}`,
    '\\hline',
    line(heading),
    '\\hline',
    ...rows.map(line),
    '\\hline',
    '\\end{tabular}',
    `\\caption{${escaped(note)}}`,
    '\\end{table}\n',
  ].join('\n');
}

function csv(rows: TableRow[], reference: string): string {
  const heading = [
    ...['system', 'set', 'n', ...MEASURES],
    ...MEASURES.flatMap((measure) => [`${measure}_low`, `${measure}_high`]),
    ...ERRORS.map((error) => `${error}_p_against_${reference}`),
  ];
  const lines = rows.flatMap((row) => [
    [
      ...[row.name, undefined, row.n, ...MEASURES.map((measure) => row[measure] ?? undefined)],
      ...MEASURES.flatMap((measure) => [row.intervals[measure]?.low, row.intervals[measure]?.high]),
      ...ERRORS.map((error) => row.tests?.[error].p),
    ],
    ...(row.sets ?? []).map((set) => [
      ...[row.name, set.set ?? '(none)', set.n],
      ...MEASURES.map((measure) => set[measure] ?? undefined),
    ]),
  ]);
  return csvFile([heading, ...lines.map((line) => heading.map((_, at) => line[at]))]);
}

/** Every system of the run, variants included. */
export function exportTable(results: Results, format: 'csv' | 'markdown' | 'latex'): string {
  const systems = results.systems.map(({ system }) => system);
  const reference = referenceOf(systems);
  const rows = tableRows(results, systems, reference);
  if (format === 'csv') return csv(rows, reference);
  const note = `Out-of-fold figures with 95% intervals. ${describeMarks(reference)}`;
  return (format === 'markdown' ? markdown : latex)(tableText(rows), note);
}
