/** A project's gold data as the worker threads take it. */
import { goldLabels } from '#shared/domain/goldLabels';
import { UNIT_KINDS } from '#shared/domain/layout';
import { requireTrait } from '#shared/domain/lookup';
import type { Provenance } from '#shared/domain/modelRows';
import { finalScale } from '#shared/domain/traitScales';
import { systemNamed } from '#shared/learning/catalogue';
import type { Arm } from '#shared/learning/evaluation/dataset';
import { goldData, labelsFor, partsOf } from '#shared/learning/goldData';
import { perEssay, perRevision } from '#shared/log/memo';
import { DEFAULT_SEED } from '#shared/math/random';
import { maxBy, sumBy } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { inSlices } from '../jobs/slices';
import { projectNorms } from '../norms';
import type { Project } from '../project';

const stamps = perRevision(() => new Map<string, string>());

const humanLabels = perEssay((state, key): string =>
  UNIT_KINDS.map((kind) =>
    goldLabels(state, key, kind)
      .map(({ label }) => label ?? '.')
      .join(''),
  ).join(' '),
);

/** An essay gets fresh suggestions when it is first opened, which is no change to the gold data. */
function stampedLabels(project: Project, key: string, arm: Arm): string {
  if (arm !== 'rules') return humanLabels(project.state, key);
  const { outline, sentences } = labelsFor(project, key, arm);
  return `${outline} ${sentences}`;
}

/** Changes whenever the gold data that a model learns from does. */
function stampOf(project: Project, trait: string, arm: Arm): string {
  const { state } = project;
  const known = stamps(state);
  const name = `${trait} ${arm}`;
  if (!known.has(name)) {
    const lines = goldData(state, trait).scored.map(({ key, essay, gold }) => {
      const { min, max, step } = finalScale(state.traits.get(trait)!, essay.set);
      return `${essay.fingerprint} ${gold} ${min}:${max}:${step} ${stampedLabels(project, key, arm)}`;
    });
    known.set(
      name,
      createHash('sha256').update(lines.sort().join('\n')).digest('hex').slice(0, 16),
    );
  }
  return known.get(name)!;
}

export const isStale = (project: Project, { trait, arm, data }: Provenance): boolean =>
  !project.state.traits.has(trait) || data !== stampOf(project, trait, arm);

/** In a large project this takes seconds the first time, which readers' saves must not wait for. */
export const workOutLabels = (project: Project, arm: Arm): Promise<void> =>
  inSlices(project.state.essays.keys(), (key) => {
    labelsFor(project, key, arm);
    stampedLabels(project, key, arm);
  });

export interface DataChoices {
  trait?: string;
  arm: Arm;
  perSet: boolean;
  seed?: number;
}

export async function learningData(
  project: Project,
  input: DataChoices,
  systems: readonly string[],
) {
  const infos = systems.map(systemNamed);
  const usesNorms = infos.some(({ family }) => family === 'style');
  const norms = usesNorms ? await projectNorms(project) : {};
  const { arm, perSet, seed = DEFAULT_SEED } = input;
  const [trait, { aboutOrder }] = requireTrait(project.state, input.trait);
  const neediest = maxBy(infos, ({ needs }) => needs)!;
  await workOutLabels(project, arm);
  const { parts, leftOut } = partsOf(project, { trait, arm, perSet }, neediest);
  const provenance: Provenance = {
    trait,
    time: Date.now(),
    arm,
    perSet,
    seed,
    data: stampOf(project, trait, arm),
    essays: sumBy(parts, ({ essays }) => essays.length),
    leftOut,
  };
  return { parts, provenance, choices: { seed, aboutOrder, norms } };
}
