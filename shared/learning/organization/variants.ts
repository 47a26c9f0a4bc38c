/** The systems of Persing, Davis and Ng (2010), by name. Any screen may import this file. */
import type { UnitKind } from '../../domain/layout';
import type { SystemInfo } from '../catalogue';
import { AVERAGES } from './averages';

/** Hs's variants average first over a paragraph's neighbours and then over the paragraphs. */
export const VARIANTS: Record<UnitKind, string[]> = {
  paragraph: [...AVERAGES],
  sentence: AVERAGES.flatMap((first) => AVERAGES.map((second) => `${first}-${second}`)),
};

export const FEATURE_GROUPS: Record<string, string> = {
  n: 'nearest neighbours',
  p: 'paragraph subsequences',
  s: 'sentence subsequences',
};

/** `Rl` has all three feature groups, and `Rl-np` two of them. */
export const linearSystemName = (groups: string): string =>
  groups === 'nps' ? 'Rl' : `Rl-${groups}`;

export const GROUP_CHOICES = ['nps', 'np', 'ns', 'ps', 'n', 'p', 's'];

export type OrganizationSystem = SystemInfo &
  ({ kind: UnitKind; variant?: string } | { kernels: string; groups?: string });

const common = { family: 'organization', needs: 20 } as const;

function heuristics(name: string, kind: UnitKind, summary: string): OrganizationSystem[] {
  const variants = VARIANTS[kind].map((variant) => ({
    name: `${name}-${variant}`,
    summary: `${name} by the ${variant.replace('-', ' of the neighbours, then the ')}.`,
    variantOf: name,
    variant,
  }));
  return [{ name, summary }, ...variants].map((system) => ({ ...common, kind, ...system }));
}

const regression = (kernels: string, summary: string): OrganizationSystem => ({
  ...common,
  name: `R${kernels}`,
  summary,
  kernels,
});

export const ORGANIZATION_SYSTEMS: OrganizationSystem[] = [
  ...heuristics('Hp', 'paragraph', 'The scores of the essays with the most similar outlines.'),
  ...heuristics('Hs', 'sentence', 'The scores of the essays with the most similar paragraphs.'),
  regression('l', 'Linear kernel: neighbours’ scores and telling runs of labels.'),
  ...GROUP_CHOICES.slice(1).map((groups) => ({
    ...regression(
      'l',
      `Rl on ${[...groups].map((group) => FEATURE_GROUPS[group]).join(' and ')} alone.`,
    ),
    name: linearSystemName(groups),
    variantOf: 'Rl',
    groups,
  })),
  regression('s', 'String kernel: patterns of three paragraphs that outlines share.'),
  regression('a', 'Alignment kernel: how well whole outlines line up.'),
  regression('ls', 'The linear and string kernels together.'),
  regression('la', 'The linear and alignment kernels together.'),
  regression('sa', 'The string and alignment kernels together.'),
  regression('lsa', 'All three kernels: the full system of the 2010 paper.'),
];
