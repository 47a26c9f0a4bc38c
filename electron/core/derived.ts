/**
 * What is made from a project's essays, in memory and in documents. None of it may outlive an
 * essay that is erased, whether by this process or by another on the same database.
 */
import { UserError } from '#shared/domain/errors';
import { erasedBy } from '#shared/log/erasure';
import { sumBy } from 'es-toolkit';
import type { Project } from './project';

/** Rises as an erasure begins, and again as it ends: until then its documents can still be read. */
const erasureSteps = ({ state }: Project): number =>
  sumBy([...state.erasures.values()], ({ isSwept }) => (isSwept ? 2 : 1));

/** Runs `make` once for an open project, and anew after an essay is erased. */
export function perProject<Rest extends unknown[], Value>(
  make: (project: Project, ...rest: Rest) => Value,
): (project: Project, ...rest: Rest) => Value {
  const made = new WeakMap<Project, { steps: number; value: Value }>();
  return (project, ...rest) => {
    const steps = erasureSteps(project);
    if (made.get(project)?.steps !== steps)
      made.set(project, { steps, value: make(project, ...rest) });
    return made.get(project)!.value;
  };
}

/** The essays that other processes have erased, and that the state does not yet know of. */
export async function erasedElsewhere({ store, head }: Project): Promise<string[]> {
  return store.watch ? erasedBy((await store.readEvents(head))?.events ?? []) : [];
}

export function namesAny(document: unknown, essays: readonly string[]): boolean {
  const json = JSON.stringify(document ?? '');
  return essays.some((essay) => json.includes(essay));
}

/** Stores a document that names, by their keys, the essays that it was made from. */
export async function keepDerived(project: Project, name: string, value: unknown): Promise<void> {
  await project.store.writeDocument(name, value);
  // In this order, either the erasure's sweep finds the document, or this finds the erasure.
  const erased = [...(await erasedElsewhere(project)), ...project.state.erasures.keys()];
  if (!erased.length || !namesAny(value, erased)) return;
  await project.store.removeDocument(name);
  throw new UserError('One of the essays was erased meanwhile. Try again.', 'conflict');
}
