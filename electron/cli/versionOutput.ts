import type { Overview } from '#shared/api/projects';
import type { Differences, StudyView, VersionView } from '#shared/api/versions';
import { labelById } from '#shared/domain/scheme';
import { figure } from '#shared/learning/evaluation/report';
import { describeDifferences, readingOf, studyTable } from '#shared/versions/words';
import { note, print, printJson, printTable } from './output';

export function showVersions(versions: VersionView[], json?: boolean): void {
  const records = versions.map(({ name, time, scores, labels }) => {
    return { name, frozen: new Date(time).toISOString(), scores, labels };
  });
  if (json) printJson({ versions: records });
  else if (records.length) printTable([Object.keys(records[0]), ...records.map(Object.values)]);
  else note('No version has been frozen. Freeze one with --freeze NAME.');
}

const studyRecord = ({ system, seed, rows }: StudyView) => ({ system, seed, rows });

export function showStudy(study: StudyView, json?: boolean): void {
  if (json) return printJson(studyRecord(study));
  const [heading, ...rows] = studyTable(study);
  const FIRST_FIGURE = 3;
  print(`${study.title}, with ${study.system}`);
  printTable([
    heading as string[],
    ...rows.map((row) =>
      row.map((cell, at) => (at < FIRST_FIGURE ? cell! : figure(cell as number | undefined))),
    ),
  ]);
  print(readingOf(study));
}

export function showComparison(
  differences: Differences,
  study: StudyView | undefined,
  schemes: Overview['schemes'],
  json?: boolean,
): void {
  const scores = differences.scores.map(({ id, before, after, advised }) => {
    return { id, before, after, advised };
  });
  const labels = differences.labels.map(({ kind, before, after, count }) => {
    const letter = (id?: string) => id && labelById(schemes[kind], id).letter;
    return { unit: kind, before: letter(before), after: letter(after), count };
  });
  if (json) {
    const { unchanged } = differences;
    return printJson({ unchanged, scores, labels, retrained: study && studyRecord(study) });
  }
  print(describeDifferences(differences));
  for (const records of [scores, labels].filter(({ length }) => length)) {
    const rows = records.map((record) => Object.values(record).map((cell) => String(cell ?? '–')));
    print('');
    printTable([Object.keys(records[0]), ...rows]);
  }
  if (!study) return;
  print('');
  showStudy(study);
}
