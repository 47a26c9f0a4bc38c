/** What `agreement` prints. docs/agreement.md lists the fields that scripts may rely on. */
import type { Breakdowns } from '#shared/agreement/comparisons';
import { allUndefined, SCORE_STATISTICS, type Figures } from '#shared/agreement/figures';
import type { Finding } from '#shared/agreement/findings';
import type { LabelResult } from '#shared/agreement/labels';
import type { Matrix } from '#shared/agreement/matrix';
import { describeLabelsLeftOut, describeLeftOut } from '#shared/agreement/selection';
import {
  breakdownView,
  labelsView,
  partTitle,
  readersView,
  statisticsView,
  type TableView,
} from '#shared/agreement/views';
import type { ScoresReply } from '#shared/api/agreement';
import { capitalised } from '#shared/domain/words';
import { mapValues, omit, sumBy } from 'es-toolkit';
import { print, printTable } from './output';

const counted = <Row extends { essays: string[] }>(row: Row) => ({
  ...row,
  essays: row.essays.length,
});

const breakdownsJson = (by: Breakdowns<Figures<never>>) =>
  mapValues(by, (rows) => rows.map(counted));

const matrixJson = ({ cells, ...matrix }: Matrix) => ({
  ...matrix,
  counts: cells.map((row) => row.map(({ count }) => count)),
});

const findingsJson = (findings: Finding[]) => findings.map((finding) => omit(finding, ['essays']));

const partJson = (part: ScoresReply['parts'][number]) => ({
  scale: part.scale,
  ...counted(part.overall),
  firstReads: part.firstReads && counted(part.firstReads),
  raters: part.profiles.map(({ reader, severity, drift, checks, ...profile }) => ({
    rater: reader,
    severity: severity.value,
    ...omit(severity, ['value']),
    ...omit(profile, ['used']),
    drift: drift && omit(drift, ['runs']),
    checks: checks && counted(checks),
  })),
  networks: part.networks,
  matrix: matrixJson(part.matrix),
  by: breakdownsJson(part.by),
  findings: findingsJson(part.findings),
});

export function agreementJson(
  { trait, parts, leftOut, waiting }: ScoresReply,
  labels: LabelResult[],
) {
  const scales = parts.map(partJson);
  const reason =
    'The sets have different scales, which cannot be pooled. See “sets”, or choose one with --set.';
  const whole =
    scales.length === 1
      ? scales[0]
      : {
          essays: sumBy(scales, ({ essays }) => essays),
          statistics: allUndefined(SCORE_STATISTICS, reason),
          raters: [],
          scales,
        };
  return {
    trait,
    ...whole,
    leftOut: leftOut.essays,
    leftOutReasons: leftOut.reasons,
    sets: scales.flatMap(({ by }) => by.sets),
    findings: [...scales.flatMap(({ findings }) => findings), ...findingsJson(waiting)],
    labels: Object.fromEntries(
      labels.map((result) => [
        result.kind,
        {
          ...counted(result.overall),
          leftOut: result.leftOut.essays,
          unitsLeftOut: result.unitsLeftOut,
          f1: Object.fromEntries(result.labels.map(({ letter, f1 }) => [letter, f1])),
          matrix: matrixJson(result.matrix),
          by: breakdownsJson(result.by),
          findings: findingsJson(result.findings),
        },
      ]),
    ),
  };
}

/** Sentences would make a terminal's rows wrap, so their columns are left out. */
function printView({ columns, rows }: TableView): void {
  const isShown = (_: unknown, at: number) => !rows[0]?.cells[at - 1]?.prose;
  print('');
  const lines = rows.map(({ heading, cells }) => [
    heading,
    ...cells.map(({ text, aside }) => (aside ? `${text} (${aside})` : text)),
  ]);
  printTable([columns, ...lines].map((line) => line.filter(isShown)));
}

function printFindings(title: string, findings: Finding[]): void {
  print(
    [title, ...findings.map(({ text, advice }) => `- ${text}${advice ? ` ${advice}` : ''}`)].join(
      '\n',
    ),
  );
}

export function printAgreement(
  { trait, parts, leftOut, waiting }: ScoresReply,
  labels: LabelResult[],
): void {
  parts.forEach((part, at) => {
    if (at > 0) print('');
    printFindings(partTitle(trait, part, parts.length), [...part.findings, ...(at ? [] : waiting)]);
    if (at === 0) print(describeLeftOut(leftOut));
    if (part.overall.essays.length === 0) return;
    printView(statisticsView(part.overall));
    const reasons = Object.values(part.overall.statistics).flatMap(({ reason }) => reason ?? []);
    for (const reason of new Set(reasons)) print(`– Undefined: ${reason}`);
    printView(readersView(part));
    if (part.by.sets.length > 1) printView(breakdownView(part.by, 'sets', ['exact', 'qwk']));
  });
  for (const result of labels) {
    print('');
    printFindings(`${capitalised(result.kind)} labels`, result.findings);
    print(describeLabelsLeftOut(result));
    printView(statisticsView(result.overall));
    printView(labelsView(result));
  }
}
