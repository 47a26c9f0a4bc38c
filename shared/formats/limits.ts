/** How much an import takes. Each is far above what a school or a corpus brings; see docs/formats.md. */
import { UserError } from '../domain/errors';
import { count } from '../domain/words';

const MB = 1024 * 1024;

export const LIMITS = {
  /** A zip, a table or a file of records. */
  fileBytes: 500 * MB,
  /** One essay's own file, pictures included. */
  documentBytes: 50 * MB,
  /** All that the zips of one import hold. */
  unpackedBytes: 1024 * MB,
  /** The files that the window sends at once. */
  windowBytes: 250 * MB,
  entries: 50_000,
  zipDepth: 3,
  essays: 200_000,
  essayCharacters: 200_000,
  pdfPages: 200,
  markupDepth: 1000,
  columns: 1000,
  /** A packet or a return, zipped and unpacked alike; see docs/packets.md. */
  packetBytes: 250 * MB,
  packetEntries: 20,
};

export const megabytes = (bytes: number): string =>
  `${Math.ceil(bytes / MB).toLocaleString('en-US')} MB`;

export const tooLarge = (name: string, bytes: number, limit: number) =>
  new UserError(
    `${name} holds ${megabytes(bytes)}, and the limit is ${megabytes(limit)}. Split it, or save it without its pictures.`,
  );

export const tooLong = (name: string) =>
  new UserError(
    `${name} is longer than an essay may be (${count(LIMITS.essayCharacters, 'character')}). If it holds several, split it.`,
  );

export const tooManyFiles = (name: string) =>
  new UserError(`${name} holds more than ${count(LIMITS.entries, 'file')}. Import it in parts.`);
