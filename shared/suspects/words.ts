/** A batch's result in words, for the screen and the terminal. */
import type { Group } from '../domain/curation';
import { count, percent } from '../domain/words';
import type { BatchResult, Rate } from './rereading';

export const GROUP_NAMES: Record<Group, string> = {
  suspect: 'Suspects',
  control: 'Random controls',
};

export const rateText = (rate?: Rate): string =>
  rate ? `${percent(rate.value)} (${percent(rate.low)} to ${percent(rate.high)})` : '–';

const points = (share: number) => String(Math.round(share * 100) || 0).replace('-', '−');

export function batchReading({ groups, difference }: BatchResult): string {
  const waiting = groups.suspect.waiting + groups.control.waiting;
  const rest = waiting ? ` Still to be read: ${count(waiting, 'essay')}.` : '';
  if (!difference) return `The rates can be compared once both groups have been read.${rest}`;
  const { value, low, high } = difference;
  const gap = `The gap is ${points(value)} percentage points (${points(low)} to ${points(high)}).`;
  if (low > 0)
    return `Suspects are overturned more often than controls, so the list finds real errors. ${gap}${rest}`;
  if (high < 0) return `Suspects are overturned less often than controls. ${gap}${rest}`;
  return `So far suspects and controls differ by no more than chance. ${gap}${rest}`;
}
