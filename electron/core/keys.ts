import { customAlphabet } from 'nanoid';

/** An opaque key for a row, a writer or a document; safe in file names on every system. */
export const newKey: () => string = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 12);
