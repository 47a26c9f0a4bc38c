import type { Token } from './tokens';

const setOf = (words: string) => new Set(words.split(' '));

const SINGULAR_SUBJECTS = setOf('he she it everyone everybody someone this');
const PLURAL_SUBJECTS = setOf('i we you they people students');
const SINGULAR_VERBS = setOf("is has does doesn't");
const PLURAL_VERBS = setOf("are have do don't");
const SINGULAR_DETERMINERS = setOf('a an this every each another');
const PLURAL_DETERMINERS = setOf('many these those several');
const NEVER_AFTER_MODAL = setOf('to is are has was');

/** Whether two neighbouring words are most likely a slip, such as “he go” or “can to”. */
export function isSlip(first: Token, second: Token): boolean {
  if (!first.isWord || !second.isWord) return false;
  if (first.id === second.id) return !first.text.startsWith('@');
  const { ending, lower } = second;
  const isVerb = second.class === 'verb';
  if (first.class === 'modal')
    return (
      NEVER_AFTER_MODAL.has(lower) || (ending !== '' && (isVerb || second.class === 'nounOrVerb'))
    );
  if (first.class === 'to' || first.lower === "don't" || first.lower === "didn't")
    return isVerb && (ending === 's' || ending === 'ed');
  if (first.lower === 'a' && /^[aeio]/.test(lower) && lower !== 'one') return true;
  if (second.class === 'noun')
    return ending === 's'
      ? SINGULAR_DETERMINERS.has(first.lower)
      : !ending && lower !== 'people' && PLURAL_DETERMINERS.has(first.lower);
  if (isVerb ? !ending : PLURAL_VERBS.has(lower)) return SINGULAR_SUBJECTS.has(first.lower);
  if (isVerb ? ending === 's' : SINGULAR_VERBS.has(lower)) return PLURAL_SUBJECTS.has(first.lower);
  return false;
}
