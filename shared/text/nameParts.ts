export const NAME_PART = /[\p{L}\p{M}\p{N}]+/gu;

/** In small letters and without accents, as people and platforms variously write a name. */
export const folded = (word: string): string =>
  /^\w*$/.test(word)
    ? word.toLowerCase()
    : word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const nameParts = (name: string): string[] => (name.match(NAME_PART) ?? []).map(folded);
