import type { Assignment } from '#shared/api/team';
import { count } from '#shared/domain/words';

export function handedOver({ reads, unfilled }: Assignment): string {
  const lost = unfilled
    ? ` Nobody could take ${count(unfilled, 'more', 'more')}: assign again to fill the gap.`
    : '';
  return `${count(reads, 'read')} went to other readers.${lost}`;
}
