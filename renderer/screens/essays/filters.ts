import type { EssaySort } from '#shared/api/essays';
import type { EssayUse } from '#shared/domain/rows';
import type { EssayStatus } from '#shared/domain/status';

export interface Filters {
  search: string;
  trait?: string;
  status?: EssayStatus;
  set?: string;
  use?: EssayUse;
  reader?: string;
  score?: number;
  column?: { name: string; value: string };
  flagged?: boolean;
}

export interface Listing {
  filters: Filters;
  sort: EssaySort;
  descending: boolean;
  offset: number;
  reveal: boolean;
}

export const USE_NAMES: Record<EssayUse, string> = {
  corpus: 'Ordinary essay',
  anchor: 'Anchor',
  practice: 'Practice',
  check: 'Check',
};
