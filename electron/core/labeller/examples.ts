/** The essays that the labeller learns from. */
import { marksOfRead, suggestedLabelling } from '#shared/domain/goldLabels';
import { labelsOf, UNIT_KINDS, type UnitKind } from '#shared/domain/layout';
import { countedReads } from '#shared/domain/lookup';
import type { Read } from '#shared/domain/rows';
import type { Example } from '#shared/labelling/learned/trial';
import { labelledEssay } from '#shared/labelling/project';
import { perEssay } from '#shared/log/memo';
import type { State } from '#shared/log/state';
import { sortBy, uniqBy } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { perProject } from '../derived';
import { inSlices } from '../jobs/slices';
import type { Project } from '../project';

/** Past this, more essays cost time and teach little. The latest are kept. */
const MAX_EXAMPLES = 2000;

const hasMarks = (read: Read, kind: UnitKind) => Object.keys(read.marks[kind]).length > 0;

/** When its labels were last submitted, or nothing if it has none. */
const labelledAt = perEssay((state, key): number | undefined => {
  const times = countedReads(state, key)
    .filter((read) => UNIT_KINDS.some((kind) => hasMarks(read, kind)))
    .map((read) => read.submittedAt ?? 0);
  return times.length || state.labelDecisions.has(key) ? Math.max(0, ...times) : undefined;
});

/** The essays that someone has labelled, those read last first. */
export async function labelledKeys(state: State): Promise<string[]> {
  const essays: { key: string; age: number; fingerprint: string; id: string }[] = [];
  await inSlices(state.essays, ([key, { fingerprint, id }]) => {
    const time = labelledAt(state, key);
    if (time !== undefined) essays.push({ key, age: -time, fingerprint, id });
  });
  return sortBy(essays, ['age', 'fingerprint', 'id'])
    .map(({ key }) => key)
    .filter((key) => state.essays.has(key));
}

function passedOver(state: State, key: string, kind: UnitKind, { gold }: Example) {
  const suggested = labelsOf(suggestedLabelling(state, state.essays.get(key)!), kind);
  const reads = countedReads(state, key).filter((read) => read.labeller && hasMarks(read, kind));
  const marks = reads.map((read) => marksOfRead(state, read, kind));
  return gold[kind].map((label, unit) =>
    !label && marks.length && !marks.some((row) => row[unit]) ? suggested[unit] : undefined,
  );
}

const exampleMaker = perProject((project: Project) =>
  perEssay((state, key) => {
    const essay = labelledEssay({ state, textOf: project.textOf }, key);
    const passed = {
      sentence: passedOver(state, key, 'sentence', essay),
      paragraph: passedOver(state, key, 'paragraph', essay),
    };
    const example: Example = { ...essay, passed };
    const digest = createHash('sha256').update(JSON.stringify(example)).digest('base64');
    return { key, example, digest, fingerprint: state.essays.get(key)!.fingerprint };
  }),
);

/** Each text once, so that no copy of a held-out essay is learned from, in an order of content. */
export async function examplesOf(project: Project) {
  const printOf = (key: string) => project.state.essays.get(key)?.fingerprint;
  const keys = uniqBy(await labelledKeys(project.state), printOf).slice(0, MAX_EXAMPLES);
  const found: ReturnType<ReturnType<typeof exampleMaker>>[] = [];
  await inSlices(keys, (key) => {
    if (project.state.essays.has(key)) found.push(exampleMaker(project)(project.state, key));
  });
  return sortBy(found, ['fingerprint']);
}
