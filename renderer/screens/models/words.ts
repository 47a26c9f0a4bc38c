import type { RunListing } from '#shared/api/runs';
import { count, listOf } from '#shared/domain/words';

export const runTitle = ({ name, systems }: RunListing): string =>
  name ??
  (systems.length > 4
    ? count(systems.length, 'system')
    : listOf(systems.map(({ system }) => system)));

/** `offPrompt` as “off prompt”. */
export const flagWords = (flag: string): string =>
  flag.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
