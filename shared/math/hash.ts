/** Saved models and labellers hold these hashes in place of text, so changing them needs new versions of both. */

export const extend = (hash: number, next: number): number => {
  const mixed = Math.imul(hash ^ next, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
};

export function hashOf(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = extend(hash, text.charCodeAt(at));
  // Thirty bits stay a small integer in every V8, and zero is kept to mean “none”.
  return hash >>> 2 || 1;
}
