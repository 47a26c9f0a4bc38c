import { escapeRegExp } from 'es-toolkit';
import type { Essay } from './rows';

const MASK = '•';

/** The text as readers get it: the student's name is blotted out, and every offset still holds. */
export function maskedText(essay: Essay, text: string): string {
  const parts = essay.student?.match(/[\p{L}\p{N}]{2,}/gu);
  if (!parts) return text;
  const names = new RegExp(
    `(?<![\\p{L}\\p{N}])(?:${parts.map(escapeRegExp).join('|')})(?![\\p{L}\\p{N}])`,
    'giu',
  );
  return text.replace(names, (name) => MASK.repeat(name.length));
}
