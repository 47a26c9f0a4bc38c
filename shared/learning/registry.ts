import { STYLE_LOADERS } from './style/loaders';
import { ORGANIZATION_SYSTEMS } from './organization/variants';
import type { System } from './system';

/** Every system's code, loaded when it is first used. catalogue.ts describes them to users. */
const LOADERS: Record<string, () => Promise<System>> = {
  Avg: async () => (await import('./baselines')).average,
  ...STYLE_LOADERS,
  combined: async () => (await import('./combined/system')).combined,
  Length: async () => (await import('./baselines')).length,
  ...Object.fromEntries(
    ORGANIZATION_SYSTEMS.map((info) => [
      info.name,
      async () =>
        'kernels' in info
          ? (await import('./organization/regression')).regression(info.kernels, info.groups)
          : (await import('./organization/heuristics')).heuristic(info.kind, info.variant),
    ]),
  ),
};

export const loadSystem = (name: string): Promise<System> => LOADERS[name]();
