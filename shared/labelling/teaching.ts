import { UNIT_KINDS } from '../domain/layout';
import { countedReads } from '../domain/lookup';
import type { Teaching } from '../learning/evaluation/dataset';
import type { Source } from '../learning/goldData';
import { groundworkOf, labelledEssay } from './project';

/** Every essay with a gold label, in an order that does not depend on the order of import. */
export function teachingOf(source: Source) {
  const { state } = source;
  const essays = [...state.essays]
    .filter(([key]) => state.labelDecisions.has(key) || countedReads(state, key).length > 0)
    .map(([key, { fingerprint }]) => ({ ...labelledEssay(source, key), key, fingerprint }))
    .filter(({ gold }) => UNIT_KINDS.some((kind) => gold[kind].some(Boolean)))
    .sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
  return { ground: groundworkOf(state), essays } satisfies Teaching;
}
