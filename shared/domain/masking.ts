import type { Essay } from './rows';

const MASK = '•';

/** The text as readers get it: names are blotted out, and every offset still holds. */
export function maskedText({ masked }: Pick<Essay, 'masked'>, text: string): string {
  let [shown, reached] = ['', 0];
  for (const [start, end] of masked ?? []) {
    shown += text.slice(reached, start) + MASK.repeat(end - start);
    reached = end;
  }
  return shown + text.slice(reached);
}
