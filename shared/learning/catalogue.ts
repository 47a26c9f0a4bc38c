import { UserError } from '../domain/errors';
import { count, listOf, nameKey } from '../domain/words';
import { STYLE_SYSTEMS } from './style/variants';
import { ORGANIZATION_SYSTEMS } from './organization/variants';

export interface SystemInfo {
  name: string;
  family: 'baseline' | 'organization' | 'style' | 'combined';
  /** One line for people who have not read the papers. */
  summary: string;
  /** The fewest scored essays that it is trained on. */
  needs: number;
  /** Set on a variant that menus show only on request. */
  variantOf?: string;
}

/** In the order of result tables. Each has its loader in registry.ts. */
export const SYSTEMS: readonly SystemInfo[] = [
  { name: 'Avg', family: 'baseline', summary: 'Gives every essay the average score.', needs: 5 },
  { name: 'Length', family: 'baseline', summary: 'Goes by the number of words alone.', needs: 10 },
  ...ORGANIZATION_SYSTEMS,
  ...STYLE_SYSTEMS,
  {
    name: 'combined',
    family: 'combined',
    summary:
      'Weighs wording, grammar, length, labels and order together. Usually the most accurate.',
    needs: 10,
  },
];

/** What `train` and `evaluate` use unless they are told otherwise. */
export const DEFAULT_SYSTEM = 'combined';

export const MAIN_SYSTEMS = SYSTEMS.filter((system) => !system.variantOf);

const ofFamily = (family: SystemInfo['family']) =>
  MAIN_SYSTEMS.filter((system) => system.family === family).map(({ name }) => name);

/** Names that stand for several systems. */
export const LINEUPS: Record<string, string[]> = {
  table6: ['Avg', ...ofFamily('organization')],
  style: ofFamily('style'),
  all: MAIN_SYSTEMS.map(({ name }) => name),
};

export function systemNamed(name: string): SystemInfo {
  const found = SYSTEMS.find((system) => nameKey(system.name) === nameKey(name));
  if (found) return found;
  const names = LINEUPS.all;
  throw new UserError(`There is no system “${name}”. The systems are ${listOf(names)}.`);
}

/** How many more scores a system needs, if it does. */
export const shortfall = ({ name, needs }: SystemInfo, trainable: number): string | undefined =>
  trainable >= needs
    ? undefined
    : `The system ${name} needs ${count(needs - trainable, 'more scored essay')}: ${needs} on one scale, and there ${trainable === 1 ? 'is' : 'are'} ${trainable}.`;
