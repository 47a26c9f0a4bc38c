/** Apart from variants.ts, or the window's bundle would hold the word table too. */
import { STYLE_VARIANTS } from './variants';

export const STYLE_LOADERS = Object.fromEntries(
  STYLE_VARIANTS.map(({ name, learner, features }) => [
    name,
    async () => (await import('./systems')).styleSystem(learner, features),
  ]),
);
