/** A project's gold data as the worker threads take it. */
import { UserError } from '#shared/domain/errors';
import { goldIds } from '#shared/domain/goldLabels';
import { UNIT_KINDS } from '#shared/domain/layout';
import { requireTrait } from '#shared/domain/lookup';
import type { Provenance } from '#shared/domain/modelRows';
import { finalScale } from '#shared/domain/traitScales';
import { groundworkOf } from '#shared/labelling/project';
import { systemNamed, type SystemInfo } from '#shared/learning/catalogue';
import type { Arm, Part, Teaching } from '#shared/learning/evaluation/dataset';
import {
  essayToScore,
  goldData,
  labelsFor,
  partOfEssay,
  ratingsOf,
  scoredEssay,
  trainableGroups,
} from '#shared/learning/goldData';
import { perEssay, perRevision } from '#shared/log/memo';
import type { State } from '#shared/log/state';
import { DEFAULT_SEED } from '#shared/math/random';
import { maxBy, sumBy } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { byKey, fromEssays, fromItems } from '../jobs/slices';
import { examplesOf } from '../labeller/examples';
import { projectNorms } from '../norms';
import type { Project } from '../project';

const humanLabels = perEssay((state, key): string => {
  const gold = goldIds(state, key);
  return UNIT_KINDS.map((kind) => gold[kind].map((label) => label ?? '.').join('')).join(' ');
});

/** An essay gets fresh suggestions when it is first opened, which is no change to the gold data. */
function stampedLabels(project: Project, key: string, arm: Arm): string {
  if (arm !== 'rules') return humanLabels(project.state, key);
  const { outline, sentences } = labelsFor(project, key, arm);
  return `${outline} ${sentences}`;
}

async function freshStamp(project: Project, trait: string, arm: Arm): Promise<string> {
  const row = project.state.traits.get(trait)!;
  const { scored } = goldData(project.state, trait);
  const lines = await fromItems(project, scored, byKey, (_, { key, essay, gold }) => {
    const { min, max, step } = finalScale(row, essay.set);
    const labels = stampedLabels(project, key, arm);
    return [essay.fingerprint, gold, `${min}:${max}:${step}`, labels].join(' ');
  });
  return createHash('sha256').update(lines.sort().join('\n')).digest('hex').slice(0, 16);
}

const stamps = perRevision(() => new Map<string, Promise<string>>());

/** Changes whenever the gold data that a model learns from does. */
function stampOf(project: Project, trait: string, arm: Arm): Promise<string> {
  const [known, name] = [stamps(project.state), `${trait} ${arm}`];
  if (!known.has(name)) known.set(name, freshStamp(project, trait, arm));
  return known.get(name)!;
}

export const isStale = async (project: Project, { trait, arm, data }: Provenance) =>
  !project.state.traits.has(trait) || data !== (await stampOf(project, trait, arm));

/** What the project's own labeller learns from. */
async function teachingOf(project: Project): Promise<Teaching> {
  const found = await examplesOf(project);
  if (found.length === 0)
    throw new UserError(
      'The learned arm needs essays that people have labelled. There are none yet.',
    );
  const essays = found.map(({ example, fingerprint }) => ({ ...example, fingerprint }));
  return { ground: groundworkOf(project.state), essays };
}

/** The essays to learn from, for systems of which `neediest` needs the most. */
export async function partsOf(
  project: Project,
  { trait, arm, perSet }: Pick<Provenance, 'trait' | 'arm' | 'perSet'>,
  neediest: SystemInfo,
): Promise<{ parts: Part[]; leftOut: Provenance['leftOut'] }> {
  const { groups, leftOut } = trainableGroups(project.state, trait, perSet, neediest);
  const { unscored } = goldData(project.state, trait);
  const teaching = arm === 'learned' ? await teachingOf(project) : undefined;
  const parts: Part[] = [];
  for (const { set, scale, members } of groups) {
    const essays = await fromItems(project, members, byKey, (_, each) =>
      scoredEssay(project, trait, each, arm),
    );
    parts.push({ set, scale, teaching, essays });
  }
  const setAside = (state: State, key: string) => {
    const ratings = ratingsOf(state, trait, key);
    const part = ratings.length > 1 && partOfEssay(state, trait, parts, key);
    if (part) (part.unsettled ??= []).push({ set: state.essays.get(key)!.set, ratings });
  };
  await fromEssays(project, setAside, unscored);
  return { parts, leftOut };
}

/** Those of these essays that one of the parts can score. */
export const scorable = (
  project: Project,
  { trait, arm }: Pick<Provenance, 'trait' | 'arm'>,
  parts: readonly Pick<Part, 'set' | 'scale'>[],
  keys: readonly string[],
) =>
  fromEssays(
    project,
    (state, key) =>
      partOfEssay(state, trait, parts, key) && { key, essay: essayToScore(project, key, arm) },
    keys,
  );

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
  // The stamp comes first, so that a change in between shows the result as out of date.
  const data = await stampOf(project, trait, arm);
  const { parts, leftOut } = await partsOf(project, { trait, arm, perSet }, neediest);
  const essays = sumBy(parts, (part) => part.essays.length);
  const provenance: Provenance = {
    trait,
    time: Date.now(),
    arm,
    perSet,
    seed,
    data,
    essays,
    leftOut,
  };
  return { parts, provenance, choices: { seed, aboutOrder, norms } };
}
