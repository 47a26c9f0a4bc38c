/** The essays that the labeller learns from. */
import {
  goldIds,
  hasGoldLabels,
  labelsOfRead,
  suggestedLabelling,
} from '#shared/domain/goldLabels';
import { labelsOf, type UnitKind } from '#shared/domain/layout';
import { countedReads } from '#shared/domain/lookup';
import { NO_LABEL } from '#shared/domain/marks';
import { MAX_LESSONS } from '#shared/labelling/learned/labeller';
import type { Example } from '#shared/labelling/learned/trial';
import { labelledEssay } from '#shared/labelling/project';
import { essaysUsedAs } from '#shared/workflow/calibration';
import { perEssay } from '#shared/log/memo';
import type { State } from '#shared/log/state';
import { sortBy } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { perProject } from '../derived';
import { fromEssays } from '../jobs/slices';
import type { Project } from '../project';

const labelled = perEssay((state, key) => {
  if (!hasGoldLabels(state, key)) return undefined;
  const time = Math.max(0, ...countedReads(state, key).map((read) => read.submittedAt ?? 0));
  const { fingerprint, id } = state.essays.get(key)!;
  return { key, time, fingerprint, order: `${fingerprint} ${id}` };
});

/** The essays that have gold labels, those read last first. */
export const labelledEssays = async (project: Project) =>
  (await fromEssays(project, labelled)).sort(
    (a, b) => b.time - a.time || (a.order < b.order ? -1 : 1),
  );

function passedOver(state: State, key: string, kind: UnitKind) {
  const suggested = labelsOf(suggestedLabelling(state, state.essays.get(key)!), kind);
  const rows = countedReads(state, key)
    .filter((read) => read.labeller)
    .map((read) => labelsOfRead(state, read, kind))
    .filter((row) => row.trim());
  return goldIds(state, key)[kind].map((label, unit) =>
    !label && rows.length && rows.every((row) => row[unit] === NO_LABEL)
      ? suggested[unit]
      : undefined,
  );
}

const exampleMaker = perProject((project: Project) =>
  perEssay((state, key) => {
    const example: Example = {
      ...labelledEssay({ state, textOf: project.textOf }, key),
      passed: {
        sentence: passedOver(state, key, 'sentence'),
        paragraph: passedOver(state, key, 'paragraph'),
      },
    };
    const digest = createHash('sha256').update(JSON.stringify(example)).digest('base64');
    return { key, example, digest, fingerprint: state.essays.get(key)!.fingerprint };
  }),
);

/**
 * The latest, in an order of content. Each text comes once, so that no copy of a held-out essay is
 * learned from. Check essays stay out: they must get the same kind of suggestions as any other.
 */
export async function examplesOf(project: Project) {
  const all = await labelledEssays(project);
  const { state } = project;
  const taken = new Set(
    essaysUsedAs(state, 'check').map((key) => state.essays.get(key)!.fingerprint),
  );
  const keys: string[] = [];
  for (const { key, fingerprint } of all) {
    if (!taken.has(fingerprint) && keys.push(key) === MAX_LESSONS) break;
    taken.add(fingerprint);
  }
  return sortBy(await fromEssays(project, exampleMaker(project), keys), ['fingerprint']);
}
