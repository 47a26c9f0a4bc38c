/** The two steps of every handler that shows judgments or a model's scores. */
import { UserError } from '#shared/domain/errors';
import { requireEssay } from '#shared/domain/lookup';
import type { Sighting } from '#shared/domain/rows';
import { mayYetRead, sightings, withholding } from '#shared/workflow/blindness';
import type { PersonContext } from '../context';

export function requireVisible({ state, person }: PersonContext, essay: string): void {
  requireEssay(state, essay);
  if (withholding(state, person)(essay))
    throw new UserError('This essay is yours to read first. Submit it in Annotate.', 'forbidden');
}

/** Call before replying, so that nothing is shown that is not on record. */
export const recordSeen = (
  { person, commit }: PersonContext,
  essays: readonly string[],
  what: keyof Sighting = 'judgments',
): Promise<void> => commit((state) => sightings(state, person, essays, what));

/** A file can hold every essay, so only those that the caller may yet read are recorded. */
export function recordSaved(
  context: PersonContext,
  essays: readonly string[],
  what?: keyof Sighting,
): Promise<void> {
  const unread = essays.filter((essay) => mayYetRead(context.state, context.person, essay));
  return recordSeen(context, unread, what);
}
