/** What screens often ask about the open project. */
import type { UnitKind } from '#shared/domain/layout';
import { activeLabels, labelById } from '#shared/domain/scheme';
import { session } from './session.svelte';

export const labelsFor = (kind: UnitKind) => activeLabels(session.overview.schemes[kind]);

/** What this id reads as today. */
export const labelOf = (kind: UnitKind, id: string) =>
  labelById(session.overview.schemes[kind], id);

export const labelTyped = (kind: UnitKind, key: string) =>
  labelsFor(kind).find(({ letter }) => letter === key.toUpperCase());

export const traitOf = (key?: string) => session.overview.traits.find((trait) => trait.key === key);

/** The trait that is meant where none is chosen. */
export const mainTrait = () => session.overview.traits.find(({ asked }) => asked);

export const isRunning = (kind: string): boolean => session.jobs.some((job) => job.kind === kind);
