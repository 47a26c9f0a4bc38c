import { STYLE_LOADERS } from './style/variants';
import type { System } from './system';

/** Every system's code, loaded when it is first used. catalogue.ts describes them to users. */
const LOADERS: Record<string, () => Promise<System>> = {
  Avg: async () => (await import('./baselines')).average,
  ...STYLE_LOADERS,
};

export const loadSystem = (name: string): Promise<System> => LOADERS[name]();
